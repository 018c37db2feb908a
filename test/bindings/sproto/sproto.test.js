// The expected bytes are those of sproto's C library.

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playWithHex } from '../../support/hex.js';

const open = (main = '') =>
  playWithHex(
    `core = require "sproto.core"
    schema = core.newproto(cc.FileUtils:getInstance():getDataFromFile("game.spb"))
    Player = core.querytype(schema, "Player")
    function encode(fields) return hex(core.encode(Player, fields)) end
    function decode(text) return (core.decode(Player, unhex(text))) end ${main}`,
    { 'res/game.spb': readFileSync(new URL('fixtures/game.spb', import.meta.url)) },
  );

const PLAYERS = [
  ['{ id = 7, name = "Ada", online = true }', '030010000000040003000000416461'],
  [
    '{ id = 32767, gold = -1.25, speed = 0.5 }',
    '0400000007000000000004000000ff7f00000400000083ffffff08000000000000000000e03f',
  ],
  ['{ id = -2^40, friend = { online = false } }', '030000000b000000080000000000000000ffffff06000000020003000200'],
  [
    '{ path = { 1, -1 }, flags = { true, false }, titles = { "a", "" } }',
    '04000f00000000000000090000000401000000ffffffff02000000010009000000010000006100000000',
  ],
  ['{ path = { 1, 2^32 }, titles = {} }', '04000f0000000100000011000000080100000000000000000000000100000000000000'],
  [
    '{ bag = { [3] = { id = 3, name = "axe" } }, scores = { Ada = 9 } }',
    '0300150000000000110000000d00000002000800000003000000617865110000000d00000002000000140003000000416461',
  ],
];
const PACKED = '51080302ff01313233343536373831323334353600000131';

test('each kind of field is written and read as in C', async () => {
  const game = await open();
  for (const [fields, bytes] of PLAYERS) {
    expect(game.get(`encode(${fields})`)).toBe(bytes);
    expect(game.get(`decode("${bytes}")`)).toEqual(game.get(fields));
  }
});

test('a 64-bit id survives a round trip, alone, in a list and as a key', async () => {
  const game = await open(`function again(id)
    local player = decode(encode({ id = id, path = { 1, id }, bag = { { id = id } } }))
    return { player.id, player.path[2], (next(player.bag)) }
  end`);
  for (const id of ['9007199254740993', '-9223372036854775808', 2 ** 53, -5])
    expect(game.lua('return again(...)', id)).toEqual([id, id, id]);
  expect(game.get('encode({ id = "7" })')).toBe(game.get('encode({ id = 7 })'));
});

test('decode fills a given table, gives the size, and skips the fields that its type lacks', async () => {
  const game = await open(`header = {}
    filled, size = core.decode(core.querytype(schema, "Item"), core.encode(Player, { id = 1, titles = { "x" } }) .. "body", header)`);
  expect(game.get('{ filled == header, header, size }')).toEqual([true, { id: 1 }, 17]);
});

test('metamethods supply fields and entries, and may encode another message', async () => {
  const game = await open(`
    local entries = setmetatable({}, { __pairs = function() return next, { Ada = 9 } end })
    proxy = setmetatable({ id = 1 }, { __index = function(_, key) return ({ name = encode({}), scores = entries })[key] end })`);
  expect(game.get('decode(encode(proxy))')).toEqual({ id: 1, name: '0000', scores: { Ada: 9 } });
});

test('protocols, defaults and saved schemas can be asked for', async () => {
  const game = await open('tag, request, response = core.protocol(schema, "login") default = core.default(Player)');
  expect(game.get('{ tag, (core.protocol(schema, 2)), select("#", core.protocol(schema, "no")) }')).toEqual([
    1,
    'ping',
    0,
  ]);
  expect(
    game.get(
      '{ hex(core.encode(request, { id = 0 })), core.encode(response), select("#", core.decode(response, "")) }',
    ),
  ).toEqual(['01000200', '', 0]);
  expect(
    game.get(
      '{ default.id, default.name, default.online, default.friend, default.bag.__array, next(default.bag) == nil }',
    ),
  ).toEqual([0, '', false, { __type: 'Player' }, 'Item', true]);
  expect(game.get('failure(core.loadproto, 1)')).toContain('nil sproto at index 1');
  game.lua('core.saveproto(schema, 1) require("sprotocore").dumpproto(core.loadproto(1))');
  expect(game.printed.join('\n')).toMatch(/\tbag \(11\) \*Item\n[^]*\tlogin \(1\) request:Player/);
});

test('pack leaves zeros out, and unpack puts them back', async () => {
  const game = await open();
  expect(game.get('hex(core.pack(unhex("0800000003000200") .. "12345678123456\\0\\0" .. "1\\0\\0"))')).toBe(PACKED);
  const run = fc.tuple(fc.constantFrom('00', '61', '0061', '61626364656667'), fc.nat(700));
  const check = (runs) => {
    const bytes = runs.map(([unit, count]) => unit.repeat(count)).join('');
    const padded = bytes.padEnd(16 * Math.ceil(bytes.length / 16), '0');
    expect(game.lua('local a, b = ... return core.unpack(core.pack(unhex(a))) == unhex(b)', bytes, padded)).toBe(true);
  };
  fc.assert(fc.property(fc.array(run, { maxLength: 4 }), check), { seed: 1, numRuns: 25 });
});

test('data that is cut short, too deep or too large is an error', async () => {
  const game = await open(`
    function nested(levels) return levels == 1 and { id = 1 } or { friend = nested(levels - 1) } end
    function wrapped(text) return "02000d000000" .. hex(string.char(#text / 2 % 256, math.floor(#text / 512), 0, 0)) .. text end`);
  for (const [, bytes] of PLAYERS) {
    for (let end = 0; end < bytes.length; end += 2)
      expect(game.lua('return failure(decode, ...)', bytes.slice(0, end))).toMatch(/decode error: .* is cut short/);
  }
  expect(game.get('failure(decode, wrapped(encode(nested(63))))')).toBe(false);
  expect(game.get('failure(decode, wrapped(encode(nested(64))))')).toContain('too deep');
  expect(game.get('failure(encode, nested(65))')).toContain('too deep');
  expect(game.get('failure(decode, "030005000000" .. "0000" .. "0100000000")')).toContain('decode error');
  for (const bytes of ['ff', 'ff0161', '0361'])
    expect(game.get(`failure(core.unpack, unhex("${bytes}"))`)).toContain('Invalid unpack stream');
  expect(game.get('failure(core.unpack, ("\\0"):rep(2 ^ 21 + 1))')).toContain('object is too large');
  expect(game.get('select(2, core.newproto(".Item {}"))')).toContain('not a compiled sproto schema');
});

test('a wrong value names its field', async () => {
  const game = await open();
  expect(game.get('failure(encode, { path = { 1, {} } })')).toContain('Player.path[2] is not an integer (Is a table)');
  expect(game.get('failure(encode, { friend = { name = 5 } })')).toContain(
    'Player.name[0] is not a string (Is a number)',
  );
  expect(game.get('failure(encode, { flags = true })')).toContain('Player.flags[0] is not a table');
  expect(game.get('failure(encode, nil)')).toContain('table expected, got nil');
});
