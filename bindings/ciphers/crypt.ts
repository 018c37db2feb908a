import { hmac } from '@noble/hashes/hmac.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import DES from 'des.js/lib/des/des.js';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Codec, MISMATCH } from '../tolua/codec.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { hashKey, hmac64, hmac64Md5, publicKey, randomKey, sharedSecret } from './handshake.ts';
import { xor } from './xor.ts';

const BLOCK = 8;

const key: Codec<Uint8Array> = {
  ...t.bytes,
  read: (value, lua) => (typeof value === 'string' && value.length === BLOCK ? t.bytes.read(value, lua) : MISMATCH),
  explain: (value) => (typeof value === 'string' ? { expected: '8 bytes', got: `${value.length}` } : undefined),
};

type Padding = 'iso7816_4' | 'pkcs7';
const desArguments = [
  key,
  t.bytes,
  t.optional(t.enumeration<Padding>('padding', ['iso7816_4', 'pkcs7']), 'iso7816_4'),
] as const;

function paddingOf(length: number, mode: Padding): Uint8Array {
  const bytes = new Uint8Array(length);
  return mode === 'pkcs7' ? bytes.fill(length) : bytes.fill(0x80, 0, 1);
}

function des(type: 'encrypt' | 'decrypt', secret: Uint8Array, blocks: Uint8Array): Uint8Array {
  const cipher = DES.create({ type, key: secret, padding: false });
  return Uint8Array.from(cipher.update(blocks).concat(cipher.final()));
}

function desEncode(_: Binder, secret: Uint8Array, text: Uint8Array, mode: Padding): Uint8Array {
  return des('encrypt', secret, concatBytes(text, paddingOf(BLOCK - (text.length % BLOCK), mode)));
}

function desDecode(_: Binder, secret: Uint8Array, data: Uint8Array, mode: Padding): Uint8Array {
  if (data.length === 0 || data.length % BLOCK) throw new Error(`Invalid des crypt text length ${data.length}`);
  const text = des('decrypt', secret, data);
  for (let length = 1; length <= BLOCK; length++) {
    const end = text.length - length;
    if (paddingOf(length, mode).every((byte, i) => byte === text[end + i])) return text.subarray(0, end);
  }
  throw new Error('Invalid des crypt text');
}

/** Whatever is not a digit is passed over. Padded texts may have been joined, and the last may lack its padding. */
function base64Decode(_: Binder, text: ByteString): ByteString {
  try {
    const parts = text.replace(/[^A-Za-z\d+/=]/g, '').split(/(?<==)(?!=)/);
    return parts.map((part) => atob(part.padEnd(Math.ceil(part.length / 4) * 4, '='))).join('');
  } catch (cause) {
    throw new Error('Invalid base64 text', { cause });
  }
}

function hexDecode(_: Binder, text: ByteString): Uint8Array {
  if (text.length % 2) throw new Error(`Invalid hex text size ${text.length}`);
  if (/[^\da-f]/i.test(text)) throw new Error('Invalid hex text');
  return hexToBytes(text);
}

const library = defineNamespace('crypt', "The hashes, cipher and key exchange of skynet's login.")
  .constants({ padding: { iso7816_4: 0, pkcs7: 1 } })
  .func('randomkey', 'Eight random bytes, which no seed repeats.', [], t.bytes, randomKey)
  .pure()
  .func('hashkey', 'Eight bytes made from a text.', [t.bytes], t.bytes, (_, text) => hashKey(text))
  .pure()
  .func('dhexchange', 'The public key of a secret one.', [key], t.bytes, (_, secret) => publicKey(secret))
  .pure()
  .func('dhsecret', "The secret from the other side's public key and one's own.", [key, key], t.bytes, (_, a, b) =>
    sharedSecret(a, b),
  )
  .pure()
  .func('hmac64', 'Signs a challenge with a secret.', [key, key], t.bytes, (_, x, y) => hmac64(x, y))
  .pure()
  .func('hmac64_md5', 'The same, by standard MD5.', [key, key], t.bytes, (_, x, y) => hmac64Md5(x, y))
  .pure()
  .func('hmac_hash', 'Signs the `hashkey` of a text with a secret.', [key, t.bytes], t.bytes, (_, secret, text) =>
    hmac64(hashKey(text), secret),
  )
  .pure()
  .func('desencode', 'Encrypts a text with a key, by DES in ECB mode.', desArguments, t.bytes, desEncode)
  .pure()
  .func('desdecode', 'The text that `desencode` was given.', desArguments, t.bytes, desDecode)
  .pure()
  .func('sha1', 'The hash, as 20 bytes.', [t.bytes], t.bytes, (_, text) => sha1(text))
  .pure()
  .func('hmac_sha1', 'The HMAC of a key and a text.', [t.bytes, t.bytes], t.bytes, (_, secret, text) =>
    hmac(sha1, secret, text),
  )
  .pure()
  .func('hexencode', 'Bytes as hexadecimal digits.', [t.bytes], t.byteString, (_, data) => bytesToHex(data))
  .pure()
  .func('hexdecode', 'The bytes of hexadecimal digits.', [t.byteString], t.bytes, hexDecode)
  .pure()
  .func('base64encode', 'Bytes as base64.', [t.byteString], t.byteString, (_, data) => btoa(data))
  .pure()
  .func('base64decode', 'The bytes of base64.', [t.byteString], t.byteString, base64Decode)
  .pure()
  .func('xor_str', 'The exclusive or of a text and a repeated key.', [t.bytes, t.bytes], t.bytes, (_, text, mask) => {
    if (mask.length === 0) throw new Error("Can't xor empty string");
    return xor(text, mask);
  })
  .pure();

const open = (lua: Binder): LuaValue => register(lua, 'crypt', library);

export const content: ExtensionContent = { modules: { crypt: open, 'client.crypt': open, 'skynet.crypt': open } };
