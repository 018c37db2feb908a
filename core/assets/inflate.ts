import CRC32 from 'crc-32';
import { Gunzip, Unzlib } from 'fflate';
import { messageOf } from '../errors.ts';
import { hasSignature, joinBytes, need, viewOf } from './bytes.ts';
import { MAX_INFLATED_BYTES, formatSize } from './limits.ts';

/** Deflate expands at most 1032 times, so a step overshoots a limit by 16 MiB at worst. */
const STEP = 16384;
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

/** Padding may follow the checksum, so it is looked for near the end. */
function endsWithChecksum(bytes: Uint8Array, inflated: Uint8Array): boolean {
  const [view, gzip] = [viewOf(bytes), isGzip(bytes)];
  const checksum = gzip ? CRC32.buf(inflated) : adler32(inflated);
  for (let at = bytes.length - (gzip ? 8 : 4); at >= Math.max(0, bytes.length - 1024); at--) {
    if (view.getInt32(at, gzip) === checksum) return true;
  }
  return false;
}

/** Unpacks gzip or zlib data, going by signature. Throws when it is damaged, or once it passes `limit` bytes. */
export function inflate(bytes: Uint8Array, limit = MAX_INFLATED_BYTES): Uint8Array {
  need(bytes, 8);
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new (isGzip(bytes) ? Gunzip : Unzlib)((part: Uint8Array) => {
    parts.push(part);
    length += part.length;
  });
  try {
    for (let at = 0; at < bytes.length && length <= limit; at += STEP) {
      stream.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
    }
  } catch (cause) {
    throw new Error(`its compressed data is truncated or damaged (${messageOf(cause)})`, { cause });
  }
  if (length > limit) throw new Error(`it unpacks to more than the limit of ${formatSize(limit)}`);
  const inflated = joinBytes(parts);
  if (!endsWithChecksum(bytes, inflated)) throw new Error('its compressed data is truncated or damaged (bad checksum)');
  return inflated;
}
