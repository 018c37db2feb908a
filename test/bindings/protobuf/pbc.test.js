// The bytes of players and patterns are those of pbc itself.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../../support/game.js';
import { encoded, inLua, open, scalars, tree } from './support.js';

/** Makes the calls that a game's protobuf.lua makes. */
const LUA_HALF = `
  c = require "protobuf.c"
  P = c._env_new()
  c._env_register(P, DESCRIPTORS)
  local WRITERS = { "integer", "real", "integer", "string", "string", nil, "int64", "int32", "string", "int52", "uint52" }
  local function write(message, typeName, fields)
    for key, value in pairs(fields) do
      local code, inner = c._env_type(P, typeName, key)
      for _, each in ipairs(code > 128 and value or { value }) do
        if code % 128 == 6 then write(c._wmessage_message(message, key), inner, each)
        elseif code % 128 == 3 then c._wmessage_integer(message, key, each and 1 or 0)
        else c["_wmessage_" .. WRITERS[code % 128]](message, key, each) end
      end
    end
    return message
  end
  function encode(typeName, fields)
    return hex(c._wmessage_buffer_string(write(c._wmessage_new(P, typeName), typeName, fields)))
  end
  local function inner(typeName, bytes)
    local fields = {}
    return c._decode(P, inner, fields, typeName, bytes, nil) and fields or error(c._last_error(P), 0)
  end
  function decode(typeName, text) return inner(typeName, unhex(text)) end`;

test('a message is written in the order of pbc, less the optional fields that have their defaults', async () => {
  const game = await open(LUA_HALF);
  const encode = (fields) => String(game.get(`encode("game.Player", ${fields})`));
  const bytes = encode('{ bag = { { id = 0 }, { id = 7, name = "axe" } }, path = { 1, -1 }, name = "Ada" }');
  expect(bytes).toBe('12034164613a0202012a0208002a0708071203617865');
  expect(game.get(`decode("game.Player", "${bytes}")`)).toEqual({
    name: 'Ada',
    path: [1, -1],
    bag: [{ id: 0 }, { id: 7, name: 'axe' }],
  });
  expect(encode('{ id = "0", name = "", job = "MAGE", level = 1, online = false, titles = {} }')).toBe('');
  expect([encode('{ level = 0 }'), encode('{ job = "KNIGHT" }'), encode('{ weapon = {} }')]).toEqual([
    '2000',
    '1801',
    '3200',
  ]);
  expect(game.get(`decode("game.Player", "${encode('{ ["game.rank"] = 3, job = "EXILE" }')}")`)).toEqual({
    'game.rank': 3,
    job: 'EXILE',
  });
});

test('every scalar survives a round trip, 64-bit ids included', async () => {
  const game = await open(`${LUA_HALF}
    function again(text)
      local fields, parts = decode("game.Scalars", text), {}
      for name in ("double float int64 uint64 int32 fixed64 fixed32 bool string bytes uint32 sfixed32 sfixed64 sint32 sint64"):gmatch("%w+") do
        parts[#parts + 1] = encode("game.Scalars", { ["f_" .. name] = fields["f_" .. name] })
      end
      return { table.concat(parts), fields.f_int64, fields.f_uint64, fields.f_sint64, hex(fields.f_fixed64), fields.f_sfixed32 }
    end`);
  const check = (fields) => {
    const bytes = encoded('game.Scalars', fields);
    const fixed = Buffer.from(BigUint64Array.of(fields.fFixed64).buffer).toString('hex');
    const ids = [fields.fInt64, fields.fUint64, fields.fSint64].map(inLua);
    expect(game.get(`again("${bytes}")`)).toEqual([bytes, ...ids, fixed, fields.fSfixed32]);
  };
  fc.assert(fc.property(scalars, check), { seed: 1, numRuns: 40 });
});

test('types, defaults and enums can be asked for', async () => {
  const game = await open(`${LUA_HALF} empty = c._rmessage_new(P, "game.Player", "")`);
  expect(game.get('{ c._env_type(P, "game.Player", "bag") }')).toEqual([134, 'game.Item']);
  expect(
    game.get('{ c._env_type(P, "game.Player", "no"), c._env_type(P, "game.Item"), c._env_type(P, "no") }'),
  ).toEqual([0, true, false]);
  expect(game.get('c._env_enum_id(P, "game.Job", "MAGE")')).toBe(2);
  expect(
    game.get(`{ c._rmessage_string(empty, "job", 0), c._rmessage_integer(empty, "level", 0), c._rmessage_integer(empty, "online", 0),
      c._rmessage_size(empty, "bag"), c._rmessage_string(c._rmessage_message(empty, "weapon", 0), "name", 0) }`),
  ).toEqual(['MAGE', 1, 0, 0, 'stone']);
});

test("proto3's packed lists are read, and unknown fields are skipped", async () => {
  const game = await open(LUA_HALF);
  const unknown = 'f80101' + 'fd0101020304' + 'fa0102aabb' + 'fb010801fc01';
  expect(game.get(`decode("modern.Room", "${unknown}${encoded('modern.Room', { seats: [1, -2] })}")`)).toEqual({
    seats: [1, -2],
  });
  expect(game.get('encode("modern.Room", { min_level = 0 })')).toBe('4800');
});

test('a pattern packs and unpacks chosen fields', async () => {
  const game = await open(`${LUA_HALF}
    pattern = c._pattern_new(P, "game.Player", "@weapon %s name %s job %d path %a level %d")
    bytes = c._pattern_pack(pattern, "msiIi", 0, "\\8\\7", "Ada", 1, { 2, 3 }, 1)`);
  expect(game.get('hex(bytes)')).toBe('12034164611801320208073a020406');
  expect(game.get('{ c._pattern_unpack(pattern, "msiIi", 0, bytes) }')).toEqual([['\b\x07', 2], 'Ada', 1, [2, 3], 1]);
  expect(game.get('select("#", c._pattern_unpack(pattern, "msiIi", 0, bytes:sub(1, -2)))')).toBe(0);
});

test('descriptors can be encoded and registered, as parser.lua does', async () => {
  const game = await open(`${LUA_HALF}
    function add(file) c._env_register(P, unhex(encode("google.protobuf.FileDescriptorSet", { file = { file } }))) end
    add({ name = "late.proto", message_type = { { name = "Late", field = {
      { name = "hp", number = 3, label = "LABEL_OPTIONAL", type = "TYPE_SINT32" } } } } })`);
  expect(game.get('encode("Late", { hp = -2 })')).toBe('1803');
  expect(game.get('failure(add, { name = "b.proto", dependency = { "a.proto" } })')).toContain(
    'b.proto imports a.proto',
  );
  expect(game.get('failure(c._env_register, P, "message A {}")')).toContain(
    'register fail: not the output of protoc -o',
  );
});

test('a message that is cut short, or nests too deep, is refused with the reason', async () => {
  const game = await open(LUA_HALF);
  const failure = (type, bytes) => game.lua('return failure(decode, ...)', type, bytes);
  const whole = encoded('game.Player', { weapon: { id: 300, name: 'bow' } });
  for (let end = 2; end < whole.length; end += 2)
    expect(failure('game.Player', whole.slice(0, end))).toMatch(/at offset/);
  expect(failure('game.Scalars', '090102')).toBe('invalid fixed64 value at offset 2');
  expect(failure('game.Player', '1001')).toContain("type mismatch for field 'name'");
  expect(failure('game.Nobody', '')).toBe('Proto not found: game.Nobody');
  expect(failure('game.Tree', tree(100))).toBe(false);
  expect(failure('game.Tree', tree(101))).toContain('too many levels');
  expect(failure('game.Tree', tree(5000))).toContain('too many levels');
  expect(game.lua('local t = {} t.child = t return failure(encode, "game.Tree", t)')).toContain('too many levels');
});

test('a wrong value names its field', async () => {
  const game = await open(LUA_HALF);
  const failure = (fields) => game.get(`failure(encode, "game.Player", ${fields})`);
  expect(failure('{ job = "BARD" }')).toContain("field 'job': game.Job has no value 'BARD'");
  expect(failure('{ id = -1 }')).toContain("field 'id': negative number -1 passed to unsigned field");
  expect(failure('{ level = {} }')).toContain("field 'level': number expected, got table");
});

test("it loads for a protobuf.lua in quick's framework, which no script of the game need name", async () => {
  const game = await play('half = require "framework.protobuf"', {
    'src/framework/cocos2dx.lua': '',
    'src/framework/protobuf.lua': 'return require "protobuf.c"',
  });
  expect(game.get('half == protobuf.c and type(half._decode)')).toBe('function');
});
