import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const failure = (game, call) => game.lua(`return select(2, pcall(function() return ${call} end))`);

test('json and cjson are globals and modules', async () => {
  const game = await play();
  expect(game.get('{ require "json" == json, require "cjson" == cjson }')).toEqual([true, true]);
});

test("a project's own json.lua is the one that require finds", async () => {
  const game = await play('', { 'src/json.lua': 'return { own = true }' });
  expect(game.get('require("json").own')).toBe(true);
});

test('json reads null as nil and writes an empty table as a list; cjson has a null and writes an object', async () => {
  const game = await play();
  expect(game.get(`{ json.decode('{"a":null}').a == nil, json.encode({}), json.encode({ json.null }) }`)).toEqual([
    true,
    '[]',
    '[null]',
  ]);
  expect(
    game.get(`{ cjson.decode('[null]')[1] == cjson.null, cjson.encode({}), cjson.encode({ a = cjson.null }) }`),
  ).toEqual([true, '{}', '{"a":null}']);
  expect(game.get(`json.decode('[1,null,3]')[3]`)).toBe(3);
});

test('large amounts and timestamps keep every digit', async () => {
  const game = await play();
  expect(game.get('cjson.encode({ 3000000000, 1735689600123456, 0.1 })')).toBe('[3000000000,1735689600123456,0.1]');
});

test('escapes become UTF-8, and bytes that are not UTF-8 survive', async () => {
  const game = await play();
  expect(game.lua('return json.decode(...)', '"\\u00e9\\ud83c\\udf19 月"')).toBe('é🌙 月');
  expect(game.get('json.decode(json.encode("\\214\\208\\0\\255")) == "\\214\\208\\0\\255"')).toBe(true);
});

test('a file with a byte order mark, CRLF, or a raw line end in a string is read', async () => {
  const game = await play();
  expect(game.lua('return json.decode(...)', '\ufeff{\r\n"a": "x\ty\nz"\r\n}\r\n')).toEqual({ a: 'x\ty\nz' });
});

test('cjson reads the numbers, the control characters and the closing NUL that lua-cjson reads', async () => {
  const game = await play();
  const numbers = '[007, +1, 0x1F, -0X1p4, 1., -.5, Infinity, -inf, NaN]';
  expect(game.lua('return cjson.decode(...)', numbers)).toEqual([7, 1, 31, -16, 1, -0.5, Infinity, -Infinity, NaN]);
  expect(game.lua('return cjson.decode(...)', '{"a":"\x01"}\0 rest')).toEqual({ a: '\x01' });
  game.lua('cjson.decode_invalid_numbers("off")');
  for (const number of ['007', '+1', '0x1F', 'NaN', '-Infinity']) {
    expect(failure(game, `cjson.decode("[${number}]")`)).toMatch(/found invalid (number|token) at character 2/);
  }
});

test("cjson's options report and check their values, and null can decode to nil", async () => {
  const game = await play();
  const options = 'decode_invalid_numbers encode_keep_buffer decode_lua_nil encode_number_precision'.split(' ');
  expect(options.map((name) => game.get(`cjson.${name}()`))).toEqual([true, true, false, 14]);
  expect(game.get(`{ cjson.decode_lua_nil("on"), next(cjson.decode('{"a":null}')) == nil }`)).toEqual([true, true]);
  expect(game.get('cjson.new().decode("[null]")[1] == nil')).toBe(true);
  expect(game.get('cjson.encode_number_precision(3) and cjson.encode({ 12345, 1e-7 })')).toBe('[1.23e+04,1e-07]');
  expect(failure(game, 'cjson.encode_number_precision(0)')).toContain('integer between 1 and 16');
  expect(failure(game, 'cjson.encode_max_depth(0)')).toContain('integer between 1 and');
});

test('any JSON value comes back the same', async () => {
  const game = await play();
  const again = (text) => JSON.parse(game.lua('return cjson.encode(cjson.decode(...))', text));
  const tidy = (text) => JSON.parse(text, (_, value) => (Array.isArray(value) && value.length === 0 ? {} : value));
  const same = (text) => {
    expect(again(text)).toEqual(tidy(text));
  };
  fc.assert(fc.property(fc.json({ stringUnit: 'binary' }), same), { seed: 3, numRuns: 200 });
});

test.each([
  ['json.decode("{")', 'cannot decode JSON'],
  ['json.decode("")', 'cannot decode JSON'],
  [`cjson.decode('{"a" 1}')`, 'Expected colon but found T_NUMBER at character 6'],
  [`cjson.decode('[1,]')`, 'Expected value but found T_ARR_END at character 4'],
  [`cjson.decode([["\\ud800"]])`, 'Expected value but found invalid unicode escape code at character 2'],
  ['json.decode(nil)', "bad argument #1 to 'decode' (string expected, got nil)"],
  ['json.decode(("["):rep(5000) .. ("]"):rep(5000))', 'nested more than 1000 deep'],
  ['cjson.encode({ f = print })', 'cannot encode a function'],
  ['cjson.encode({ [true] = 1 })', 'cannot encode a boolean as a JSON key'],
  ['cjson.encode(0/0)', 'nan or inf'],
  ['cjson.encode({ [1e9] = 1 })', 'excessively sparse'],
  ['(function() local t = {} t.t = t return json.encode(t) end)()', 'contains itself'],
])('%s is an error that names its cause', async (call, cause) => {
  expect(failure(await play(), call)).toContain(cause);
});

test('json leaves functions out of an object, and writes a far index as a key', async () => {
  const game = await play();
  expect(game.get('{ json.encode({ a = 1, f = print }), json.encode({ [100001] = 1 }) }')).toEqual([
    '{"a":1}',
    '{"100001":1}',
  ]);
});

test("cjson's settings work, and each cjson.new has its own", async () => {
  const game = await play(`
    own = cjson.new()
    own.encode_sparse_array(true) own.encode_empty_table_as_object(false) own.encode_number_precision(3)`);
  expect(game.get('{ own.encode({ { [50] = 1 }, {}, math.pi }), cjson.encode({ {}, "a/b" }) }')).toEqual([
    '[{"50":1},[],3.14]',
    '[{},"a\\/b"]',
  ]);
});

test('cjson.safe gives nil and a message', async () => {
  const game = await play('value, problem = require("cjson.safe").decode("{")');
  expect([game.get('value'), game.get('problem')]).toEqual([undefined, expect.stringContaining('cannot decode')]);
});

test('the JSON of dialog messages replaces bytes that are not UTF-8', async () => {
  const game = await play('');
  expect(game.get(String.raw`require("moonstage.json").encode("a\255") == '"a\239\191\189"'`)).toBe(true);
});
