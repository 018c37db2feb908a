import { expect, test } from 'vitest';
import { play } from '../../support/game.js';
import { open as openGame } from './support.js';

const open = () =>
  openGame(`require "pb"
    function written(encoder, ...) local bytes encoder(function(each) bytes = each end, ...) return hex(bytes) end`);

test('varints and zigzags are exact to 64 bits', async () => {
  const game = await open();
  const cases = [
    ['varint', 5, '05'],
    ['varint', 300, 'ac02'],
    ['varint', '18446744073709551615', 'ffffffffffffffffff01'],
    ['signed_varint', -2, 'feffffffffffffffff01'],
    ['signed_varint', '9007199254740993', '8180808080808010'],
  ];
  for (const [kind, value, bytes] of cases) {
    expect(game.lua(`return written(pb.${kind}_encoder, ...)`, value)).toBe(bytes);
    expect(game.get(`{ pb.${kind}_decoder(unhex("ff${bytes}ff"), 1) }`)).toEqual([value, 1 + bytes.length / 2]);
  }
  expect(game.get('{ pb.read_tag("a\\250\\1b", 1) }')[1]).toBe(3);
  expect(game.get('{ pb.zig_zag_encode32(-2 ^ 31), pb.zig_zag_decode32(2 ^ 32 - 1) }')).toEqual([
    2 ** 32 - 1,
    -(2 ** 31),
  ]);
  expect(game.get('pb.zig_zag_encode64("-9007199254740993")')).toBe('18014398509481985');
  expect(game.get('pb.zig_zag_decode64("18014398509481985")')).toBe('-9007199254740993');
});

test('numbers of a fixed size are packed by a letter', async () => {
  const game = await open();
  const cases = {
    i: [-2, 'feffffff'],
    I: [2 ** 32 - 2, 'feffffff'],
    q: [-2, 'feffffffffffffff'],
    Q: ['18446744073709551614', 'feffffffffffffff'],
    f: [0.5, '0000003f'],
    d: [0.5, '000000000000e03f'],
  };
  for (const [letter, [value, bytes]] of Object.entries(cases)) {
    expect(game.lua('return written(pb.struct_pack, ...)', letter.charCodeAt(0), value)).toBe(bytes);
    expect(game.get(`pb.struct_unpack(${letter.charCodeAt(0)}, unhex("00${bytes}"), 1)`)).toBe(value);
  }
});

test('nothing is read past the data', async () => {
  const game = await open();
  expect(game.get('failure(pb.varint_decoder, "\\1\\128", 1)')).toContain('invalid varint value at offset 2');
  expect(game.get('failure(pb.read_tag, "\\1", 7)')).toContain('invalid varint value at offset 8');
  expect(game.get('failure(pb.struct_unpack, ("d"):byte(), "1234567", 0)')).toContain('invalid fixed64 value');
  expect(game.get('failure(pb.varint_decoder, "\\1", -1)')).toContain('before the data');
});

test('an iostring grows', async () => {
  const game = await open();
  game.lua('text = pb.new_iostring() text:write("moon") text:write("stage")');
  expect(game.get('{ #text, tostring(text), text:sub(2, 5) }')).toEqual([9, 'moonstage', 'oons']);
  expect(game.get('failure(text.sub, text, 2, 10)')).toContain('Out of range');
  expect(game.lua('text:clear() return #text')).toBe(0);
});

test("it loads for a generated file, and leaves a game's own pb.encode alone", async () => {
  const game = await play('pb = { encode = "mine" } library = require "framework.protobuf.wire"', {
    'src/login_pb.lua': '',
    'src/framework/cocos2dx.lua': '',
    'src/framework/protobuf/wire.lua': 'return require "pb"',
  });
  expect(game.get('{ pb.encode, type(pb.read_tag), type(library.read_tag), type(library.encode) }')).toEqual([
    'mine',
    'function',
    'function',
    'function',
  ]);
});
