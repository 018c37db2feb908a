import { fromBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';

const MAX_BYTES = 1 << 24;
const INITIAL_BYTES = 1 << 12;
/** A buffer of up to this size is used again. */
const MAX_KEPT_BYTES = 1 << 16;

/** Little-endian bytes that are being written. */
export class Output {
  bytes = new Uint8Array(INITIAL_BYTES);
  view = new DataView(this.bytes.buffer);
  length = 0;

  /** Adds this many bytes, of any value, and gives the offset of the first. It may replace `bytes` and `view`. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length <= this.bytes.length) return start;
    if (this.length > MAX_BYTES) throw new Error(`object is too large (>${MAX_BYTES})`);
    const kept = this.bytes;
    this.allocate(Math.min(MAX_BYTES, 2 * this.length));
    this.bytes.set(kept);
    return start;
  }

  addByte(value: number): void {
    const at = this.extend(1);
    this.bytes[at] = value;
  }

  addInt32(value: number): void {
    const at = this.extend(4);
    this.view.setInt32(at, value, true);
  }

  addInt64(value: bigint): void {
    const at = this.extend(8);
    this.view.setBigInt64(at, value, true);
  }

  addDouble(value: number): void {
    const at = this.extend(8);
    this.view.setFloat64(at, value, true);
  }

  /** What lies past the end of `data` counts as zeros. */
  addString(data: ByteString, from = 0, count = data.length): void {
    const at = this.extend(count);
    const { bytes } = this;
    const known = Math.min(count, data.length - from);
    for (let i = 0; i < known; i++) bytes[at + i] = data.charCodeAt(from + i);
    for (let i = known; i < count; i++) bytes[at + i] = 0;
  }

  /** Gives what it holds, and is then empty. */
  take(): ByteString {
    const data = fromBytes(this.bytes.subarray(0, this.length));
    this.length = 0;
    if (this.bytes.length > MAX_KEPT_BYTES) this.allocate(INITIAL_BYTES);
    return data;
  }

  private allocate(size: number): void {
    this.bytes = new Uint8Array(size);
    this.view = new DataView(this.bytes.buffer);
  }
}
