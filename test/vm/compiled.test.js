import { decode } from '@jridgewell/sourcemap-codec';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sourceMapComment } from '../../vm/compiled/codegen/source-map.ts';
import { createCompiledVm } from '../../vm/compiled/index.ts';
import { play } from '../support/game.js';
import { createLua } from './helpers.js';

const run = (source) => createLua({}, {}, 'compiled').run(source);

/** Expects the output on fengari too, and inside a coroutine, where the compiled runtime runs other code. */
function expectEverywhere(source, output) {
  expect(createLua({}, {}, 'fengari').run(source)).toBe(output);
  expect(run(source)).toBe(output);
  expect(run(`coroutine.wrap(function(...) ${source}\nend)()`)).toBe(output);
}

test.each([
  [
    'tail calls do not grow the stack',
    `local odd local function even(n, ...) if n == 0 then return "done", ... end return odd(n - 1, ...) end
    local function same(n) return tonumber(n) end local function via(n) return same(n) end
    function odd(n, ...) return even(via(n) - 1, ...) end print(even(3e5, 1, nil))`,
    'done\t1\tnil',
  ],
  [
    "tail calls through a table's __call do not grow the stack",
    `local count = setmetatable({}, { __call = function(self, n, ...) if n == 0 then return ... end return self(n - 1, ...) end })
    local native = setmetatable({}, { __call = type })
    print(count(5e4, 1, nil)) print((function() return native() end)())`,
    '1\tnil\ntable',
  ],
  [
    'recursion goes deeper than the stack of JavaScript, with errors, handlers and yields',
    `local function dive(n, last) if n == 0 then return last() end return 1 + dive(n - 1, last) end
    print(dive(12000, function() return select(2, pcall(dive, 500, function() return 0 end)) end))
    print(pcall(dive, 12000, function() error("deep") end))
    print(xpcall(dive, function(message) return dive(9, function() return #message end) end, math.huge))
    local co = coroutine.wrap(dive) print(co(12000, function() return coroutine.yield("down") end), co(5))`,
    '12500\nfalse\ttest:3: deep\nfalse\t31\ndown\t12005',
  ],
  [
    'a global that is read often follows every way of changing it',
    `space = { f = function() return 1 end } local function read() local v for _ = 1, 600 do v = space.f() end return v end
    local seen = { read() } local function note() seen[#seen + 1] = read() end
    local function giving(n) return function() return n end end
    space.f = giving(2) note() rawset(space, "f", giving(3)) note() for _ = 1, 70 do space.f = giving(4) end note()
    setmetatable(space, { __index = { f = giving(5) } }).f = nil note() _G["sp" .. "ace"] = { f = giving(6) } note()
    setfenv(read, { space = { f = giving(7) } }) note() print(table.concat(seen))`,
    '1234567',
  ],
  [
    'a global that busy code both reads and assigns keeps every change',
    `total = 0 local function add() total = total + 1 end
    for _ = 1, 999 do add() end print(total)`,
    '999',
  ],
  [
    'select is the function of that name, whatever that is',
    `local function pick(n, ...) return { select("#", ...), (select(n, ...)), select(n, ...) } end
    for _, n in ipairs({ 2, -1, 1.5, "3" }) do print(unpack(pick(n, "a", "b", "c"))) end
    print(#pick(9), (pcall(pick, 0, 1))) select = type print(unpack(pick(1)))`,
    '3\tb\tb\tc\n3\tc\tc\n3\ta\ta\tb\tc\n3\tc\tc\n1\tfalse\nstring\tnumber\tnumber',
  ],
  [
    'what a table inherits follows every change to its classes, however often it is read',
    `local Root, Other = { n = 1 }, { n = 5 } local Base = setmetatable({}, { __index = Root })
    local Class = setmetatable({}, { __index = Base }) local object = setmetatable({}, { __index = Class })
    local seen = {} local function note() local v for _ = 1, 140 do v = object.n end seen[#seen + 1] = v or 0 end
    note() Root.n = 2 note() rawset(Base, "n", 3) note() Base.n, Root.n = nil note() setmetatable(Root, { __index = { n = 4 } }) note()
    getmetatable(Base).__index = Other note() getmetatable(Class).__index = function() return 6 end note()
    getmetatable(object).__index = Root note() print(table.concat(seen))`,
    '12304564',
  ],
  [
    'pairs follows the keys of a large table from one traversal to the next',
    `local t = { [""] = 1 } for i = 2, 40 do t["k" .. i] = 1 end
    local function sum() local n = 0 for _, v in pairs(t) do n = n + v end return n end
    local function add(v) t.added = v end local seen = { sum() }
    for _ = 1, 70 do add(nil) sum() add(2) end seen[2] = sum() t.k2 = 5 seen[3] = sum() t.k3 = nil seen[4] = sum()
    rawset(t, "more", 10) print(sum(), unpack(seen))`,
    '55\t40\t42\t46\t45',
  ],
  [
    'pairs visits each key of a large table once, while it is cleared and after it is refilled',
    `local t = {} for round = 1, 4 do
      for i = 1, 30 * round do t[i % 2 == 0 and "k" .. i or tostring(i)] = i end
      local n = 0 for k, v in pairs(t) do n = n + 1 if v % round == 0 then t[k] = nil end end io.write(n, " ")
    end print(next(t) ~= nil)`,
    '30 60 90 120 true',
  ],
  [
    'long lists of numbers sort, and take an item in the middle',
    `local t = {} for i = 1, 30 do t[i] = i * 7 % 31 - 2.5 end table.sort(t) table.insert(t, 2, "x")
    print(#t, t[1], t[2], t[3], t[31], (pcall(table.sort, t)))`,
    '31\t-1.5\tx\t-0.5\t27.5\tfalse',
  ],
  [
    'keys that JavaScript knows are ordinary, also on values that are not tables',
    `for _ = 1, 70 do local t = { __proto__ = 1 } t.constructor, t["0"], t[0] = 2, 3, 4
      result = { t.__proto__, t.constructor, t["0"], t[0], t.toString or 5, ("abc").length or 6, ("abc")["0"] or 7 }
    end print(table.concat(result), (pcall(function() return print.name end)), (pcall(function() return (1).toFixed end)))`,
    '1234567\tfalse\tfalse',
  ],
  [
    'fields may be cleared during pairs and next',
    `for _, step in ipairs({ next, function(t, k) return next(t, k) end }) do
      local t, n = { 1, 2, 3, a = 1, b = 2, [0.5] = 1, [true] = 1 }, 0
      for k in step, t do t[k] = nil n = n + 1 assert(next(t) ~= k) end
      print(n, next(t))
    end`,
    '7\tnil\n7\tnil',
  ],
  [
    'next sees keys added since an earlier traversal, and drains a large table',
    `local t, n = { a = 1, b = 1 }, 0 t[next(t)] = nil next(t) t.a, t.b, t.c = 1, 1, 1
    local k = next(t) while k do n = n + 1 k = next(t, k) end
    for i = 1, 30000 do t["k" .. i] = i end
    while next(t) do t[next(t)] = nil n = n + 1 end print(n)`,
    '30006',
  ],
  [
    'each turn of a loop has its own locals',
    `local made = {} for i = 1, 2 do local n = 0 made[i] = function() n = n + i return n end end
    print(made[1](), made[2](), made[2](), made[1]())`,
    '1\t2\t4\t2',
  ],
  [
    'a queue that has run for long still holds its items',
    'local q = {} for i = 1, 5000 do q[i] = i q[i - 3] = nil end local n = 0 for k, v in pairs(q) do n = n + v - k + 1 end print(n, q[4998])',
    '3\t4998',
  ],
  [
    'a table of constants is new each time its chunk runs',
    'local f = loadstring("return { 1, { a = 2 }, [3] = -4 }") f()[2].a = 9 f()[1] = 9 local t = f() print(t[1], t[2].a, #t, t[3])',
    '1\t2\t3\t-4',
  ],
  [
    'error levels count native and Lua frames',
    `local function check() error("no", 2) end
    local function use() check() end
    print(pcall(use)) print(pcall(check)) print(xpcall(use, function() return debug.getinfo(4, "l").currentline end))`,
    'false\ttest:2: no\nfalse\tno\nfalse\t2',
  ],
  [
    "an iterator that cannot be called is blamed on its expression's line",
    'print(select(2, pcall(function() for _ in\n3 do end end)):match("^test:%d+"))',
    'test:2',
  ],
  [
    'coroutines keep their own frames',
    `local function worker(name) return coroutine.wrap(function()
      local function deep() coroutine.yield() error(name, 2) end
      deep()
    end) end
    local a, b = worker("a"), worker("b") a() b() print(pcall(a)) print(pcall(b))`,
    'false\ttest:3: a\nfalse\ttest:3: b',
  ],
  [
    'long chains compile',
    `local x = 2999 print(x == 0${Array.from({ length: 3000 }, (_, i) => ` or x == ${i}`).join('')})
    if x < 0 then ${Array.from({ length: 3000 }, (_, i) => `elseif x == ${i} then print(${i})`).join(' ')} end`,
    'true\n2999',
  ],
])('%s', (_, source, output) => expectEverywhere(source, output));

test('no string, key, name or chunk name becomes JavaScript', () => {
  const { vm } = createLua({}, {}, 'compiled');
  const pieces = [
    '"',
    "'",
    '`',
    '${',
    '\\',
    '\n',
    '\r',
    '*/',
    '//',
    ');throw 1;(',
    '\0',
    '\xe2\x80\xa8',
    '$',
    '\xce\x94meta',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(''));
  const survives = (bytes) => {
    const quoted = `"${Array.from(bytes, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, '0')}`).join('')}"`;
    const source = `local function \xe4\xb8\xad(this, new) return { [${quoted}] = ${quoted} } end
      local value for _ = 1, 70 do value = setmetatable({}, { __index = \xe4\xb8\xad() })[${quoted}] end return value`;
    expect(vm.call(vm.load(source, `@${bytes}`))).toEqual([bytes]);
  };
  fc.assert(fc.property(text, survives), { seed: 1 });
});

test('a source map leads from each line of JavaScript to its line of Lua', () => {
  const evaluate = vi.spyOn(globalThis, 'eval');
  onTestFinished(() => evaluate.mockRestore());
  const source = 'local a = 1\n\nlocal b = 4242\nreturn a';
  createCompiledVm({}, { sourceMap: sourceMapComment }).load(source, '@src/my shop.lua');
  const lines = evaluate.mock.calls
    .flat()
    .find((code) => code.includes('4242'))
    .split('\n');
  const map = JSON.parse(atob(lines.at(-1).split('base64,')[1]));
  expect([map.sources, map.sourcesContent]).toEqual([['lua:///src/my%20shop.lua'], [source]]);
  expect(decode(map.mappings)[lines.findIndex((line) => line.includes('4242'))]).toEqual([[0, 0, 2, 0]]);
});

test("an engine object's fields and methods are right once their lookups are hot", async () => {
  const game = await play(
    `local Hero = class("Hero", cc.Node) function Hero:ctor() self.steps = 0 end
    function Hero:walk() self.steps, self.seen = self.steps + 1, self.absent return self:setPositionX(self.steps) end
    hero = Hero.new() for i = 1, 300 do hero:walk() if i == 200 then function hero.setPositionX() end end end`,
    {},
    { vm: 'compiled' },
  );
  expect(game.get('{ hero.steps, hero:getPositionX(), hero.seen }')).toEqual([300, 200]);
});
