import { ecb } from '@noble/ciphers/aes.js';
import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { decryptXxtea, encryptXxtea } from '../../core/quick/xxtea.ts';
import { fromBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { readFile } from './files.ts';

const AES_KEY_BYTES = 32;

type Cipher = (data: Uint8Array, key: Uint8Array) => Uint8Array | undefined;

function aesKey(given: Uint8Array): Uint8Array {
  const key = new Uint8Array(AES_KEY_BYTES);
  key.set(given.subarray(0, AES_KEY_BYTES));
  return key;
}

const encryptAes: Cipher = (data, key) => ecb(aesKey(key)).encrypt(data);

const decryptAes: Cipher = (data, key) => {
  try {
    return ecb(aesKey(key)).decrypt(data);
  } catch {
    return undefined;
  }
};

/** As in quick, an empty result is nil. */
const withLengths =
  (cipher: Cipher) =>
  (_: Binder, data: Uint8Array, length: number, key: Uint8Array, keyLength: number): Uint8Array | undefined => {
    const result = cipher(data.subarray(0, length), key.subarray(0, keyLength));
    return result?.length ? result : undefined;
  };

/** Reads up to the first character that is not of Base64. One left over at the end holds no whole byte. */
function decodeBase64(_: Binder, text: ByteString): ByteString | undefined {
  const end = text.search(/[^A-Za-z\d+/]|$/);
  return atob(text.slice(0, end % 4 === 1 ? end - 1 : end)) || undefined;
}

const cipherArgs = [t.bytes, t.integer, t.bytes, t.integer] as const;
const maybeBytes = t.optional(t.bytes);
const maybeText = t.optional(t.byteString);

export const crypto = defineNamespace(
  'cc.Crypto',
  "quick's ciphers and hashes. A cipher takes data and a key, each with its length.",
)
  .static('getAES256KeyLength', 'In bytes.', [], t.integer, () => AES_KEY_BYTES)
  .pure()
  .static('encryptAES256', 'In ECB mode, with the padding of PKCS #7.', cipherArgs, maybeBytes, withLengths(encryptAes))
  .pure()
  .static('decryptAES256', 'Undoes that; nil for damaged data.', cipherArgs, maybeBytes, withLengths(decryptAes))
  .pure()
  .static('encryptXXTEA', 'Uses the first 16 bytes of the key.', cipherArgs, maybeBytes, withLengths(encryptXxtea))
  .pure()
  .static('decryptXXTEA', 'Undoes that; nil for a wrong key.', cipherArgs, maybeBytes, withLengths(decryptXxtea))
  .pure()
  .static(
    'encodeBase64',
    'Encodes so many bytes.',
    [t.byteString, t.optional(t.integer)],
    maybeText,
    (_, data, length) => btoa(data.slice(0, length)) || undefined,
  )
  .pure()
  .static('decodeBase64', 'Decodes as far as the text is Base64.', [t.byteString], maybeText, decodeBase64)
  .pure()
  .static(
    'MD5',
    'The hash in hexadecimal, or as 16 bytes if true follows.',
    [t.bytes, t.optional(t.boolean)],
    t.byteString,
    (_, data, raw) => (raw ? fromBytes : bytesToHex)(md5(data)),
  )
  .pure()
  .static(
    'MD5File',
    "A file's hash in hexadecimal; empty when there is no such file.",
    [t.string],
    t.byteString,
    (lua, name) => {
      const bytes = readFile(lua, name);
      return bytes ? bytesToHex(md5(bytes)) : '';
    },
  )
  .pure();
