/** The Kepler project's md5 library. */

import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, randomBytes } from '@noble/hashes/utils.js';
import { ArgumentError } from '../../vm/errors.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { xor } from './xor.ts';

const BLOCK = 16;
const MAX_KEY = 256;
const SEED = 8;

/** Cipher feedback mode: each block is masked by the hash of the encrypted block before it and the key. */
function feedback(input: Uint8Array, key: Uint8Array, seed: Uint8Array, encrypts: boolean): Uint8Array {
  if (key.length > MAX_KEY) throw new Error(`key too long (> ${MAX_KEY})`);
  const [output, state] = [new Uint8Array(input.length), concatBytes(new Uint8Array(BLOCK), key)];
  state.set(seed);
  for (let at = 0; at < input.length; at += BLOCK) {
    output.set(xor(input.subarray(at, at + BLOCK), md5(state)), at);
    state.set((encrypts ? output : input).subarray(at, at + BLOCK));
  }
  return output;
}

function encrypt(_: Binder, message: Uint8Array, key: Uint8Array, seed: Uint8Array = randomBytes(SEED)): Uint8Array {
  if (seed.length > BLOCK) throw new Error(`seed too long (> ${BLOCK})`);
  return concatBytes(Uint8Array.of(seed.length), seed, feedback(message, key, seed, true));
}

function decrypt(_: Binder, data: Uint8Array, key: Uint8Array): Uint8Array {
  const start = (data[0] ?? 0) + 1;
  if (start > data.length || start > BLOCK + 1) throw new ArgumentError(1, 'invalid cyphered string');
  return feedback(data.subarray(start), key, data.subarray(1, start), false);
}

const library = defineNamespace('md5', 'The MD5 hash, and a cipher that is built on it.')
  .constants({ _VERSION: 'MD5 1.2' })
  .func('sum', 'The hash, as 16 bytes.', [t.bytes], t.bytes, (_, data) => md5(data))
  .pure()
  .func('sumhexa', 'The hash, as 32 hexadecimal digits.', [t.bytes], t.byteString, (_, data) => bytesToHex(md5(data)))
  .pure()
  .func('exor', 'The exclusive or of two strings of one length.', [t.bytes, t.bytes], t.bytes, (_, a, b) => {
    if (a.length !== b.length) throw new ArgumentError(2, 'lengths must be equal');
    return xor(a, b);
  })
  .pure()
  .func('crypt', 'Encrypts a message with a key and a seed.', [t.bytes, t.bytes, t.optional(t.bytes)], t.bytes, encrypt)
  .pure()
  .func('decrypt', 'The message that `crypt` was given.', [t.bytes, t.bytes], t.bytes, decrypt)
  .pure();

const open = (lua: Binder): LuaValue => register(lua, 'md5', library);

export const content: ExtensionContent = { modules: { md5: open, 'md5.core': open } };
