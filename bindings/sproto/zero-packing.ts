/**
 * sproto's compression. Each group of eight bytes becomes a mask of those that are not zero, and then those. A mask of
 * 0xff starts a run of groups that are kept whole, and is followed by their number, less one.
 */

import type { ByteString } from '../../vm/vm.ts';
import type { Output } from './output.ts';

const GROUP = 8;
const RUN = 0xff;
const MAX_RUN = 256;
/** A group with this many bytes that are not zero costs no more in a run than after it. */
const MIN_IN_RUN = 6;

export function pack(data: ByteString, output: Output): void {
  /** The offset of the open run's count. */
  let run = -1;
  for (let from = 0; from < data.length; from += GROUP) {
    const start = output.extend(1 + GROUP);
    const { bytes } = output;
    const size = Math.min(GROUP, data.length - from);
    let mask = 0;
    let count = 0;
    for (let i = 0; i < size; i++) {
      const byte = data.charCodeAt(from + i);
      if (byte === 0) continue;
      mask |= 1 << i;
      bytes[start + ++count] = byte;
    }
    if (count < (run < 0 ? GROUP : MIN_IN_RUN)) {
      bytes[start] = mask;
      output.length = start + 1 + count;
      run = -1;
      continue;
    }
    if (run < 0) {
      bytes[start] = RUN;
      bytes[(run = start + 1)] = 0;
      output.length = start + 2;
    } else {
      output.length = start;
      if (++bytes[run] === MAX_RUN - 1) run = -1;
    }
    output.addString(data, from, GROUP);
  }
}

export function unpack(data: ByteString, output: Output): void {
  for (let at = 0; at < data.length;) {
    const mask = data.charCodeAt(at++);
    if (mask === RUN) {
      const size = ((data.charCodeAt(at++) || 0) + 1) * GROUP;
      if (at + size <= data.length) output.addString(data, at, size);
      at += size;
    } else {
      const start = output.extend(GROUP);
      const { bytes } = output;
      for (let i = 0; i < GROUP; i++) bytes[start + i] = mask & (1 << i) ? data.charCodeAt(at++) : 0;
    }
    if (at > data.length) throw new Error('Invalid unpack stream: it is cut short');
  }
}
