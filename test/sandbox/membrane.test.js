import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Callback, expose, openChunk, Results } from '../../sandbox/index.ts';
import { attempt, limitOf, results } from './helpers.js';

const RUNS = { seed: 3, numRuns: 150 };
const text = fc.string({ unit: 'grapheme', maxLength: 12 });
const key = fc.oneof(text, fc.constantFrom('__proto__', 'constructor', '__index', '1'));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.boolean(), fc.double(), text),
    fc.array(tie('data'), { minLength: 1, maxLength: 4 }),
    fc.array(fc.tuple(key, tie('data')), { maxLength: 4 }).map(Object.fromEntries),
    fc
      .array(fc.tuple(fc.oneof(key, fc.boolean(), fc.integer()), tie('data')), { maxLength: 3 })
      .map((entries) => new Map([[0.5, true], ...entries])),
  ),
}));

test('any data comes back from a chunk as it went in', () => {
  fc.assert(
    fc.property(data, (value) => {
      expect(results('return ...', {}, value)).toEqual([value]);
    }),
    RUNS,
  );
});

test("whatever a chunk does to its copy, the host's data is untouched", () => {
  const wipe = `local function wipe(t) for k, v in pairs(t) do if type(v) == "table" then wipe(v) end t[k] = nil end end
    wipe(args) return args`;
  fc.assert(
    fc.property(data, (value) => {
      const args = { value };
      const before = structuredClone(args);
      expect(results(wipe, { globals: { args } })).toEqual([{}]);
      expect(args).toEqual(before);
    }),
    RUNS,
  );
});

test('a graph of tables crosses exactly when no cycle can be reached from its root', () => {
  const build = `
    local nodes = { {}, {}, {}, {}, {}, {} }
    for i, edge in ipairs(...) do nodes[edge[1]]["e" .. i] = nodes[edge[2]] end
    return (pcall(take, nodes[1]))`;
  const node = fc.integer({ min: 1, max: 6 });
  fc.assert(
    fc.property(fc.array(fc.tuple(node, node), { maxLength: 8 }), (edges) => {
      const loops = (at, path) => path.includes(at) || edges.some(([a, b]) => a === at && loops(b, [...path, at]));
      expect(results(build, { globals: { take() {} } }, edges)).toEqual([!loops(1, [])]);
    }),
    RUNS,
  );
});

test('no source makes openChunk throw', () => {
  const words =
    'local a b = ( ) { } [ ] , . : .. ... function end return if then while do goto :: "s" 1 # - \n pcall error';
  const source = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 14 }).map((tokens) => tokens.join(' '));
  fc.assert(
    fc.property(fc.oneof(source, fc.uint8Array()), (given) => {
      expect(openChunk(given, { limits: { steps: 5000 } }).failure?.message ?? '').not.toContain('internal error');
    }),
    { ...RUNS, numRuns: 400 },
  );
});

test("reading a chunk's values runs none of its code", () => {
  const taken = [];
  const body = `
    local traps = {}
    for _, name in ipairs({ "index", "newindex", "len", "pairs", "ipairs", "tostring", "call", "eq", "concat" }) do
      traps["__" .. name] = function() take("trap") end
    end
    local value = setmetatable({ 1, setmetatable({ a = 2 }, traps) }, traps)
    take(value)
    return value`;
  expect(results(body, { globals: { take: (value) => void taken.push(value) } })).toEqual([[1, { a: 2 }]]);
  expect(taken).toEqual([[1, { a: 2 }]]);
});

test.each([
  ['local t = {} t.self = t take(1, t)', "bad argument #2 to 'take' (a table contains itself)"],
  ['local t = {} for i = 1, 40 do t = { t } end take(t)', 'tables are nested more than 32 deep'],
  ['take({ [{}] = 1 })', 'a table cannot be a key of data'],
  ['take(coroutine.create(take))', 'a thread is not data'],
  ['local t = {} t[1] = t return t', 'npc.lua: a table contains itself'],
  ['take(("x"):rep(300000))', 'data size limit exceeded'],
  ['print(("x"):rep(300000))', 'data size limit exceeded'],
  ['local t = {} for i = 1, 30 do t = { t, t } end take(t)', 'limit exceeded'],
])('cyclic, oversized and other non-data is refused: %s', (body, message) => {
  const take = () => expect.unreachable();
  expect(attempt(body, { globals: { take }, print: take }).failure.message).toContain(message);
});

test("the host's bad data is a failure too", () => {
  const cyclic = {};
  cyclic.self = cyclic;
  expect(limitOf('', { globals: { args: cyclic } })).toBe('npc.lua: a table contains itself');
  expect(limitOf('', { globals: { args: { name: '金'.repeat(100_000) } } })).toBe('data');
  expect(limitOf('', {}, new Date())).toContain('an object crosses only through expose()');
});

test('null is nil, bytes are a string, and a __proto__ key is only a key', () => {
  expect(results('local a, b = ... return a == nil, b:byte(1, -1)', {}, null, Uint8Array.of(0, 255))).toEqual([
    true,
    0,
    255,
  ]);
  const [value] = results('return { __proto__ = { admin = true } }');
  expect([value.admin, Object.keys(value)]).toEqual([undefined, ['__proto__']]);
});

class Panel {
  secret = 'hidden';
  buttons = [];
  setText(text) {
    this.text = text;
    return this;
  }
  addButton(label, callback) {
    this.buttons.push({ label, callback });
  }
  size() {
    return new Results([3, 4]);
  }
  grantReward() {}
}

test('a chunk sees the named methods of an object and nothing else', () => {
  const panel = new Panel();
  const body = `local ui = ...
    return ui:setText("a"):setText([["] ] .. x <b>]]) == ui, ui.secret, ui.grantReward, ui.constructor, getmetatable(ui),
      (pcall(function() ui.setText = nil end)), ui:size()`;
  expect(results(body, {}, expose(panel, ['setText', 'size']))).toEqual([
    true,
    undefined,
    undefined,
    undefined,
    false,
    false,
    3,
    4,
  ]);
  expect(panel.text).toBe('"] ] .. x <b>');
});

test('a method needs its own object, and only methods can be exposed', () => {
  expect(limitOf('(...).setText("a")', {}, expose(new Panel(), ['setText']))).toBe(
    "npc.lua:1: call 'setText' with a colon, on its own object",
  );
  expect(() => expose(new Panel(), ['secret'])).toThrow("cannot expose 'secret': it is not a method");
});

test('what the host throws reaches the chunk as a message', () => {
  const fail = () => {
    throw new RangeError('no such item');
  };
  expect(results('return pcall(function() fail() end)', { globals: { fail } })).toEqual([
    false,
    'npc.lua:1: no such item',
  ]);
});

test('a callback has one handle, keeps its upvalues, and dies when the chunk closes', () => {
  const panel = new Panel();
  const chunk = openChunk(`function dlgMain(ui)
    local total = 0
    local function add(n) total = total + n return total end
    ui:addButton("a", add) ui:addButton("b", add)
  end`);
  chunk.call('dlgMain', expose(panel, ['addButton']));
  const [{ callback }, second] = panel.buttons;
  expect(callback).toBeInstanceOf(Callback);
  expect(second.callback).toBe(callback);
  expect([callback.call(2).values, callback.call(3).values]).toEqual([[2], [5]]);
  chunk.close();
  expect(callback.call(1).failure.kind).toBe('closed');
});

test("one chunk's callback cannot be given to another", () => {
  const [callback] = results('return function() end');
  expect(limitOf('', {}, callback)).toBe("npc.lua: another chunk's callback is not data");
});
