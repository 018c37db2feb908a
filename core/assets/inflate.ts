import CRC32 from 'crc-32';
import { Inflate } from 'fflate';
import { messageOf } from '../errors.ts';
import { hasSignature, joinBytes, checkLength, viewOf } from './bytes.ts';
import { MAX_INFLATED_BYTES, formatSize } from './limits.ts';

/** Deflate expands at most 1032 times, so a step overshoots a limit by 16 MiB at worst. */
const STEP = 16384;
const MAX_PADDING = 4096;
const DEFLATE = 8;
const GZIP = { headerSum: 2, extra: 4, name: 8, comment: 16 };
const ADLER_MODULUS = 65521;
/** The sums stay exact small integers for this many bytes. */
const ADLER_RUN = 2048;

export function isGzip(bytes: Uint8Array): boolean {
  return hasSignature(bytes, '\x1f\x8b');
}

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; low %= ADLER_MODULUS, high %= ADLER_MODULUS) {
    for (const end = Math.min(at + ADLER_RUN, bytes.length); at < end; at++) high += low += bytes[at];
  }
  return (high << 16) | low;
}

/** The length of a gzip or zlib header. fflate's own readers of them check no sum, and refuse padding at the end. */
function headerLength(bytes: Uint8Array): number {
  if (!isGzip(bytes)) {
    if ((bytes[0] & 15) === DEFLATE && viewOf(bytes).getUint16(0) % 31 === 0) return 2;
    throw new Error('its compressed data is damaged or encrypted: it is neither gzip nor zlib');
  }
  const flags = bytes[3];
  let length = flags & GZIP.extra ? 12 + bytes[10] + 256 * bytes[11] : 10;
  for (const text of [GZIP.name, GZIP.comment]) if (flags & text) length = bytes.indexOf(0, length) + 1 || Infinity;
  return length + (flags & GZIP.headerSum ? 2 : 0);
}

/** Padding may follow the checksum, so it is looked for near the end. */
function endsWithChecksum(body: Uint8Array, inflated: Uint8Array, gzip: boolean): boolean {
  const view = viewOf(body);
  const checksum = gzip ? CRC32.buf(inflated) : adler32(inflated);
  for (let at = body.length - (gzip ? 8 : 4); at > Math.max(0, body.length - MAX_PADDING); at--) {
    if (view.getInt32(at, gzip) === checksum && (!gzip || view.getUint32(at + 4, true) === inflated.length))
      return true;
  }
  return false;
}

/** Unpacks gzip or zlib data, by its signature. Throws when it is damaged, or once it passes `limit` bytes. */
export function inflate(bytes: Uint8Array, limit = MAX_INFLATED_BYTES): Uint8Array {
  checkLength(bytes, 8);
  const body = bytes.subarray(headerLength(bytes));
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new Inflate((part) => {
    parts.push(part);
    length += part.length;
  });
  try {
    for (let at = 0; at < body.length && length <= limit; at += STEP) {
      stream.push(body.subarray(at, at + STEP), at + STEP >= body.length);
    }
  } catch (cause) {
    throw new Error(`its compressed data is truncated or damaged (${messageOf(cause)})`, { cause });
  }
  if (length > limit) throw new Error(`it unpacks to more than the limit of ${formatSize(limit)}`);
  const inflated = joinBytes(parts);
  if (!endsWithChecksum(body, inflated, isGzip(bytes)))
    throw new Error('its compressed data is truncated or damaged (bad checksum)');
  return inflated;
}
