import { readFileSync } from 'node:fs';
import { create, createFileRegistry, fromBinary, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import fc from 'fast-check';
import { playWithHex } from '../../support/hex.js';

export const DESCRIPTORS = readFileSync(new URL('fixtures/game.pb', import.meta.url));
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, DESCRIPTORS));

/** A game whose global `DESCRIPTORS` holds the fixtures' types. */
export const open = (main, files) =>
  playWithHex(`DESCRIPTORS = cc.FileUtils:getInstance():getDataFromFile("game.pb") ${main}`, {
    'res/game.pb': DESCRIPTORS,
    ...files,
  });

/** A message in hexadecimal, by another encoder than ours. */
export function encoded(type, fields) {
  const schema = registry.getMessage(type);
  return Buffer.from(toBinary(schema, create(schema, fields))).toString('hex');
}

/** `game.Tree` with this many levels, in hexadecimal. */
export function tree(levels) {
  const headers = [];
  for (let length = 0; headers.length < levels - 1; length += headers.at(-1).length) {
    const header = [0x0a];
    for (let left = length; header.length === 1 || left > 0; left >>= 7)
      header.push((left & 127) | (left > 127 ? 128 : 0));
    headers.push(header);
  }
  return Buffer.from(headers.reverse().flat()).toString('hex');
}

const [signed, unsigned] = [fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.bigInt(0n, 2n ** 64n - 1n)];
const uint32 = fc.integer({ min: 0, max: 2 ** 32 - 1 });

/** Random fields of `game.Scalars`. */
export const scalars = fc.record({
  fDouble: fc.double({ noNaN: true }),
  fFloat: fc.float({ noNaN: true }),
  fInt64: signed,
  fUint64: unsigned,
  fInt32: fc.integer(),
  fFixed64: unsigned,
  fFixed32: uint32,
  fBool: fc.boolean(),
  fString: fc.string({ unit: 'grapheme', maxLength: 60 }),
  fBytes: fc.uint8Array({ maxLength: 300, size: 'max' }),
  fUint32: uint32,
  fSfixed32: fc.integer(),
  fSfixed64: signed,
  fSint32: fc.integer(),
  fSint64: signed,
});

/** A 64-bit integer as Lua gets it. */
export const inLua = (value) => (value >= -(2n ** 53n) && value <= 2n ** 53n ? Number(value) : String(value));
