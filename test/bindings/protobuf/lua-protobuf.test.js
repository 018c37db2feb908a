import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encoded, inLua, open as openGame, scalars, tree } from './support.js';

const open = (main = '') =>
  openGame(`pb = require "pb" assert(pb.load(DESCRIPTORS))
    function encode(name, fields) return hex(pb.encode(name, fields)) end
    function decode(name, text) return pb.decode(name, unhex(text)) end ${main}`);

test('every scalar survives a round trip, 64-bit ids included', async () => {
  const game = await open(`pb.option "encode_order"
    function again(text)
      local fields = decode("game.Scalars", text)
      return { encode(".game.Scalars", fields), fields.f_int64, fields.f_uint64, fields.f_fixed64, fields.f_sint64, fields.f_string }
    end`);
  const check = (fields) => {
    const bytes = encoded('game.Scalars', fields);
    const ids = [fields.fInt64, fields.fUint64, fields.fFixed64, fields.fSint64].map(inLua);
    expect(game.get(`again("${bytes}")`)).toEqual([bytes, ...ids, fields.fString]);
  };
  fc.assert(fc.property(scalars, check), { seed: 1, numRuns: 40 });
});

test('proto3 has packed lists, maps and oneofs, leaves zeros out and puts them back', async () => {
  const game = await open('pb.option "encode_order"');
  const room = { seats: [1, -2], scores: { Ada: 3 }, prizes: { 4: { id: 9 } }, access: { case: 'minLevel', value: 0 } };
  const bytes = encoded('modern.Room', room);
  expect(
    game.get(`encode("modern.Room", { id = 0, name = "", state = "IDLE", seats = { 1, -2 }, scores = { Ada = 3 },
      prizes = { [4] = { id = 9 } }, min_level = 0, other = 1 })`),
  ).toBe(bytes);
  game.lua(`room = decode("modern.Room", "${bytes}")`);
  expect(
    game.get(
      '{ room.id, room.name, room.state, room.seats, room.scores, room.prizes[4], room.access, room.stake == nil }',
    ),
  ).toEqual([0, '', 'IDLE', [1, -2], { Ada: 3 }, { id: 9 }, 'min_level', true]);
  expect(game.get('decode("modern.Room", "20012002" .. "2a00").scores')).toEqual({ '': 0 });
});

test('options choose how enums, 64-bit integers and defaults are given', async () => {
  const game = await open('function with(option, text) pb.option(option) return decode("game.Player", text) end');
  const bytes = encoded('game.Player', { id: 2n ** 40n, job: 1 });
  expect(game.get(`with("enum_as_value", "${bytes}")`)).toEqual({ id: 2 ** 40, job: 1 });
  expect(game.get(`with("int64_as_string", "${bytes}").id`)).toBe('#1099511627776');
  expect(game.get(`with("int64_as_hexstring", "${bytes}").id`)).toBe('#0x10000000000');
  expect(
    game.get('encode("game.Player", { id = "#0x10000000000" }) .. encode("game.Player", { job = "KNIGHT" })'),
  ).toBe(bytes);
  expect(game.get('with("use_default_values", "")')).toEqual({ job: 2, level: 1 });
  expect(game.lua('local p = with("use_default_metatable", "") return { p.level, next(p) == nil }')).toEqual([1, true]);
  expect(game.get('#with("decode_default_array", "").bag')).toBe(0);
  expect(game.get('with("decode_default_message", "").weapon.name')).toBe('stone');
  expect(game.get('failure(decode, "game.Tree", "")')).toContain('too many levels');
  expect(game.get('failure(pb.option, "fast")')).toContain("invalid option 'fast'");
});

test('hooks replace values, and may use the library themselves', async () => {
  const game = await open(`pb.option "enable_hooks" pb.option "enable_enchooks"
    pb.hook("game.Item", function(item) return decode("game.Tree", "") and "item " .. item.id end)
    pb.encode_hook("game.Item", function(id) return { id = id + #pb.encode("game.Tree", { child = {} }) } end)`);
  expect(game.get('decode("game.Player", encode("game.Player", { bag = { 1, 2 } }))')).toEqual({
    bag: ['item 3', 'item 4'],
  });
  expect(game.get('{ type(pb.hook("game.Item", nil)), pb.hook("game.Item") == nil }')).toEqual(['function', true]);
});

test('types can be listed, cleared and kept apart in states', async () => {
  const game = await open(
    'function names(...) local all = {} for name in ... do all[#all + 1] = name end return all end',
  );
  expect(game.get('{ pb.type "game.Job" }')).toEqual(['.game.Job', 'Job', 'enum']);
  expect(game.get('{ pb.field("game.Player", 3) }')).toEqual(['job', 3, '.game.Job', 'MAGE', 'optional']);
  expect(game.get('{ select(5, pb.field("modern.Room", "password")) }')).toEqual(['optional', 'access', 0]);
  expect(game.get('{ pb.enum("game.Job", "EXILE"), pb.enum("game.Job", 2), pb.typefmt "sint32" }')).toEqual([
    -1,
    'MAGE',
    'j',
    0,
  ]);
  expect(game.get('names(pb.types())')).toContain('.modern.Room.ScoresEntry');
  expect(game.lua('pb.clear("game.Item", "id") return names(pb.fields "game.Item")')).toEqual(['name']);
  game.lua('first = pb.state(nil)');
  expect(game.get('failure(encode, "game.Item", {})')).toContain("type 'game.Item' does not exists");
  expect(game.lua('first:setdefault() return encode("game.Item", { name = "a" })')).toBe('120161');
  expect(game.lua('pb.clear() return pb.types()() == nil and not pb.load("message A {}")')).toBe(true);
});

test('buffers, slices and conversions handle single values', async () => {
  const game = await open('buffer, slice, conv = require "pb.buffer", require "pb.slice", require "pb.conv"');
  game.lua('b = pb.encode("game.Item", { id = 300 }, buffer()):pack("v(jc)f", 18, -2, "hi", 0.5) s = slice(b)');
  expect(game.get('{ #b, b:tohex(), pb.fromhex "68 69" }')).toEqual([12, '08 AC 02 12 03 03 68 69 00 00 00 3F', 'hi']);
  expect(game.get('{ s:unpack("vi@v") }')).toEqual([8, 300, 4, 18]);
  expect(game.get('{ s:enter():level(), s:unpack("jc", 2) }')).toEqual([2, -2, 'hi']);
  expect(game.get('{ s:leave():unpack("f*v", 1) }')).toEqual([0.5, 8]);
  expect(game.get('failure(slice.unpack, "\\5ab", "s")')).toContain('unfinished bytes');
  expect(
    game.get(
      '{ conv.encode_sint32(-2), conv.decode_sint64(3), conv.decode_double(conv.encode_double(0.1)), conv.encode_float(1) }',
    ),
  ).toEqual([3, -2, 0.1, 0x3f800000]);
  expect(game.get('{ pb.unpack("game.Item", pb.pack("game.Item", 5, "axe")) }')).toEqual([5, 'axe']);
});

test('types load from files and pointers', async () => {
  const game = await open(`local io, unsafe = require "pb.io", require "pb.unsafe"
    path = cc.FileUtils:getInstance():getWritablePath() .. "copy.pb"
    pb.clear() assert(io.dump(path, io.read "res/game.pb")) assert(pb.loadfile(path))
    item = unsafe.decode("game.Item", (unsafe.touserdata "\\8\\7\\8\\9"), 2)`);
  expect(game.get('item')).toEqual({ id: 7 });
  expect(game.get('select(2, pb.loadfile "none.pb")')).toBe('none.pb: No such file or directory');
});

test('a message that is cut short or too deep, and a wrong value, are errors', async () => {
  const game = await open();
  const failure = (type, bytes) => game.lua('return failure(decode, ...)', type, bytes);
  const whole = encoded('modern.Room', { prizes: { 300: { id: 1, name: 'bow' } } });
  for (let end = 2; end < whole.length; end += 2)
    expect(failure('modern.Room', whole.slice(0, end))).toMatch(/at offset/);
  expect(failure('game.Player', '32010801')).toContain('invalid varint value at offset 4');
  expect(failure('game.Player', 'fa0105')).toContain('unfinished bytes');
  expect(failure('game.Player', '1001')).toContain("type mismatch for field 'name'");
  expect(failure('game.Tree', tree(100))).toBe(false);
  expect(failure('game.Tree', tree(101))).toContain('too many levels');
  expect(failure('game.Tree', '13'.repeat(5000))).toContain('too many levels');
  // A group ends inside its message, and a length or a tag has 32 bits.
  expect(failure('game.Tree', '0a0113' + '14')).toContain('invalid tag at offset 4');
  expect(failure('game.Tree', '13' + '1c')).toContain('invalid wire type 4 at offset 2');
  expect(failure('game.Player', '12' + '8180808010' + '61')).toContain('invalid bytes length at offset 2');
  expect(failure('game.Player', '888080808001' + '01')).toContain('invalid tag at offset 1');
  expect(failure('game.Player', '12' + '818080808000' + '61')).toBe(false);
  expect(game.lua('local t = {} t.child = t return failure(encode, "game.Tree", t)')).toContain('too many levels');
  expect(game.get('failure(encode, "game.Player", { job = "BARD" })')).toContain("unknown enum 'BARD' at field 'job'");
  expect(game.get('failure(encode, "game.Player", { bag = { { id = "x" } } })')).toContain(
    "expected for field 'id', got string",
  );
  for (const id of ['1 / 0', '2 ^ 64', '"18446744073709551616"', '"-9223372036854775809"'])
    expect(game.get(`failure(encode, "game.Player", { id = ${id} })`)).toContain('no integer representation');
});
