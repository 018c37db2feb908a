import type { ByteString } from './vm.ts';

const NON_ASCII = /[\u0080-\uffff]/;
/** Keeps a spread of bytes within every engine's limit on arguments. */
const CHUNK = 8192;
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
