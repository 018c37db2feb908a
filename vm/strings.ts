import type { ByteString } from './vm.ts';

const NON_ASCII = /[\u0080-\uffff]/;
/** Keeps a spread of bytes within every engine's limit on arguments. */
const CHUNK = 8192;
/** V8 copies a shorter slice by itself. A longer one points into the string that it was cut from. */
const MIN_SHARED = 13;
/** To hold a shorter string than this costs less than to copy out of it. */
const MIN_DETACHED = 256;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function fromBytes(bytes: Uint8Array): ByteString {
  let result = '';
  for (let start = 0; start < bytes.length; start += CHUNK) {
    const part = bytes.length <= CHUNK ? bytes : bytes.subarray(start, start + CHUNK);
    result += String.fromCharCode.apply(null, part as unknown as number[]);
  }
  return result;
}

export function toBytes(string: ByteString): Uint8Array {
  const bytes = new Uint8Array(string.length);
  for (let i = 0; i < string.length; i++) bytes[i] = string.charCodeAt(i);
  return bytes;
}

/** Text as UTF-8. */
export function encodeText(text: string): ByteString {
  return NON_ASCII.test(text) ? fromBytes(encoder.encode(text)) : text;
}

/** UTF-8 as text. A broken sequence becomes U+FFFD. */
export function decodeText(string: ByteString): string {
  return NON_ASCII.test(string) ? decoder.decode(toBytes(string)) : string;
}

/** A copy that shares no memory with a longer string. To slice a concatenation, the engine first copies it into one. */
export function copyOf(string: ByteString): ByteString {
  return string.length < MIN_SHARED ? string : (' ' + string).slice(1);
}

/**
 * Keeps a part that was cut from a string from holding the whole in memory. It is copied only when its length falls
 * below a power of two, so it never holds much over twice its size, and to cut a buffer down piece by piece stays linear.
 */
export function detach(part: ByteString, whole: ByteString): ByteString {
  return whole.length >= MIN_DETACHED && Math.clz32(part.length) > Math.clz32(whole.length) ? copyOf(part) : part;
}
