import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { play } from '../../support/game.js';
import { playModules } from './support.js';

const HERO = `local Hero = class("Hero")
  function Hero:ctor(name) self.name = name end
  function Hero:greet() return "hello " .. self.name end
  function Hero:wave() return "wave" end
  return Hero`;

test("a held module, a live instance and a subclass's instance run the new code and keep their fields", async () => {
  const game = await playModules(
    { hero: HERO, knight: 'return class("Knight", require("hero"))' },
    'Hero = require("hero") ann = Hero.new("Ann") bo = require("knight").new("Bo")',
  );
  const report = game.edit('hero', 'hello', 'hail', 'function Hero:wave()', 'function Hero:bow()', '"wave"', '"bow"');
  expect(game.get('{ ann:greet(), bo:greet(), Hero.new("Cy"):greet(), bo:bow() }')).toEqual([
    'hail Ann',
    'hail Bo',
    'hail Cy',
    'bow',
  ]);
  expect(game.get('require("hero") == Hero and getmetatable(Hero.new("x")) == Hero and bo.wave == nil')).toBe(true);
  expect(report).toEqual({
    modules: ['hero'],
    changed: ['hero: Hero.greet'],
    added: ['hero: Hero.bow'],
    removed: ['hero: Hero.wave'],
    kept: [],
    pending: [],
    stale: [],
    needsRestart: [],
  });
});

test('a node of a reloaded class, and a singleton node, run the new code', async () => {
  const game = await playModules(
    {
      view: 'local V = class("V", cc.Node) function V:say() return 1 .. self.n end return V',
      hud: 'local H = class("H", cc.Node) function H:say() return "a" end local h = H.new() h:retain() return h',
    },
    'view = require("view").new() scene:addChild(view) view.n = "!" hud = require("hud")',
  );
  game.step();
  const before = game.runtime.stats().nodes;
  game.edit('view', 'return 1 ', 'return 2 ');
  game.edit('hud', '"a" end', '"b" end function H:more() return "c" end');
  game.step();
  expect(game.get('view:say() .. hud:say() .. hud:more()')).toBe('2!bc');
  expect(game.runtime.stats().nodes).toBe(before);
});

test('a module that returns a function is still the same function, with the new body', async () => {
  const game = await playModules({ f: 'local n = 0 return function() n = n + 1 return n end' }, 'f = require("f") f()');
  game.edit('f', 'n + 1', 'n + 10');
  expect(game.get('{ f(), f == require("f") }')).toEqual([11, true]);
});

test('a method registered earlier as a button, timer or event callback runs its new body', async () => {
  const panel = `local Panel = {}
    function Panel:onTap() print("tap 1") end
    function Panel:onTick() ticked = "tick 1" end
    local function onEvent() print("event 1") end
    function Panel.open()
      local button = ccui.Widget:create():setContentSize(100, 100):setTouchEnabled(true)
      button:addClickEventListener(handler(Panel, Panel.onTap))
      scene:addChild(button)
      director:getScheduler():scheduleScriptFunc(Panel.onTick, 0, false)
      director:getEventDispatcher():addCustomEventListener("e", onEvent)
    end
    return Panel`;
  const game = await playModules({ panel }, 'require("panel").open()');
  game.edit('panel', 'tap 1', 'tap 2', 'tick 1', 'tick 2', 'event 1', 'event 2');
  await game.drive('driver.tap(10, 10)');
  game.fire('e');
  expect([...game.printed, game.get('ticked')]).toEqual(['tap 2', 'event 2', 'tick 2']);
});

test.each([
  ['globals', 'Shop = {} Shop.sold = 0 function Shop.buy() Shop.sold = Shop.sold + 1 return Shop.sold end'],
  [
    'a guarded global',
    'Shop = Shop or {} Shop.sold = 0 function Shop.buy() Shop.sold = Shop.sold + 1 return Shop.sold end',
  ],
  ['module()', 'module("Shop", package.seeall) sold = 0 function buy() sold = sold + 1 return sold end'],
  ['setfenv', 'Shop = {} setfenv(1, Shop) sold = 0 function buy() sold = sold + 1 return sold end'],
  ['a constructor', 'local sold = 0 Shop = { buy = function() sold = sold + 1 return sold end }'],
  [
    'a factory',
    'local function make() local sold = 0 return function() sold = sold + 1 return sold end end Shop = { buy = make() }',
  ],
  [
    'a block',
    'Shop = {} do local n = 9 function Shop.x() return n end end do local n = 0 function Shop.buy() n = n + 1 return n end end',
  ],
])('a module written with %s keeps its state through two reloads', async (_, shop) => {
  const game = await playModules({ shop }, 'require("shop") held, buy = Shop, Shop.buy buy()');
  game.edit('shop', '+ 1', '+ 10');
  expect(game.get('buy()')).toBe(11);
  game.edit('shop', '+ 10', '+ 100');
  expect(game.get('{ Shop.buy(), buy(), held == Shop }')).toEqual([111, 211, true]);
});

test('a deleted global function goes, and so does one that was added to an engine class', async () => {
  const extras = 'function gone() end function cc.Node:gone() end function cc.Node:twice() return 1 end';
  const game = await playModules({ extras }, 'require("extras")');
  game.edit('extras', 'function gone() end function cc.Node:gone() end', '', 'return 1', 'return 2');
  expect(game.get('{ gone == nil, scene.gone == nil, scene:twice() }')).toEqual([true, true, 2]);
});

test('a wrapper that the game put around a function stays, and calls the new body', async () => {
  const game = await playModules(
    { m: 'local M = {} function M.f() return "old" end return M' },
    'M = require("m") local f = M.f M.f = function() return f() .. "!" end',
  );
  expect(game.edit('m', 'old', 'new').kept).toEqual(['m: f']);
  expect(game.get('M.f()')).toBe('new!');
});

test('a closure made during play takes its new body, and shares locals and functions with the new code', async () => {
  const m = `local M, n = {}, 0
    local function step() return 1 end
    function M.make() return function() n = n + step() return "old " .. n end end
    return M`;
  const game = await playModules({ m }, 'M = require("m") early = M.make() early()');
  game.edit('m', 'return 1', 'return 10', '"old "', '"new "');
  expect(game.get('{ early(), M.make()() }')).toEqual(['new 11', 'new 21']);
});

test('a paused coroutine ends its call in the old body, and its later calls run the new code', async () => {
  const m = `local M, total = {}, 0
    function M.name() return "old" end
    function M.walk() local word = "first" coroutine.yield() total = total + 1 return word .. " 1 " .. M.name() end
    return M`;
  const game = await playModules({ m }, 'M = require("m") walk = coroutine.wrap(M.walk) walk()');
  game.edit('m', '"old"', '"new"', 'local word = "first"', 'local a, word = M, "second"', '" 1 "', '" 2 "');
  game.lua('later = coroutine.wrap(M.walk) later()');
  game.edit('m', '" 2 "', '" 3 "', 'local a,', 'print(0.5, total) local a,');
  expect(game.get('{ walk(), later() }')).toEqual(['first 1 new', 'second 2 new']);
});

test('a function that reloads its own module ends in its old body', async () => {
  const m = 'local M = {} function M.run(source) local ok = driver.reload("m", source) return ok, "old" end return M';
  const game = await playModules({ m }, '');
  await game.drive(`print(require("m").run('local M = {} function M.run() return 1, 2, "new" end return M'))
    print(require("m").run())`);
  expect(game.printed).toEqual(['true\told', '1\t2\tnew']);
});

test('an error in reloaded code names its new line', async () => {
  const game = await playModules({ m: 'local M = {} function M.f() end return M' }, 'M = require("m")');
  game.edit('m', 'M.f() end', 'M.f()\n\nerror("here") end');
  expect(() => game.lua('M.f()')).toThrow('src/m.lua:3: here');
});

test('the word function in strings and comments, a BOM and CRLF do not confuse the names', async () => {
  const m = `\ufeff-- function a() end\r\nlocal M = { s = "function \\" end", t = [==[ function ]] ]==] } --[[ function
    ]]\r\nfunction M.f() return 1 end\r\nM.g = function() return 'function' end return M`;
  const game = await playModules({ m }, 'M = require("m")');
  expect(game.edit('m', 'return 1', 'return 2 -- end\n', "'function'", '3').changed).toEqual(['m: M.f', 'm: M.g']);
  expect(game.edit('m', 'return 2', '\n  return --[[same]] 2').changed).toEqual([]);
});

test('driver.reload gives true and a report, or false and a message', async () => {
  const game = await play('M = require("a.m")', { 'src/a/m.lua': 'return { n = 1 }', 'src/late.lua': 'return 1' });
  await game.drive(`
    local ok, report = driver.reload("a.m", "return { n = 2 }")
    print(ok, report.changed[1], M.n)
    print(driver.reload("a/m", "return { n = }"))
    print(driver.reload("absent", "return {}"))
    print(driver.reload("main", "print(1)"))
    print((driver.reload("late", "return 2")), require("late"))`);
  expect(game.printed).toEqual([
    'true\ta.m: n\t2',
    "false\tsrc/a/m.lua:1: unexpected symbol near '}'",
    "false\tmodule 'absent' not found",
    'false\tsrc/main.lua has changed, which needs a restart',
    'true\t2',
  ]);
});

test('a module that failed to load can be mended', async () => {
  const game = await playModules({ m: 'error("no") return 1' }, 'pcall(require, "m")');
  game.edit('m', 'error("no")', '');
  expect(game.get('require("m")')).toBe(1);
});

test('a module that failed because of one that it requires loads when that one is mended', async () => {
  const game = await playModules({ outer: 'return require("m") + 1', m: 'return = 1' }, 'pcall(require, "outer")');
  game.edit('m', '=', '');
  expect(game.get('require("outer")')).toBe(2);
});

test("the chunk's caller has the module's name as its first local, where Cocos's import looks for it", async () => {
  const m = 'local _, name = debug.getlocal(2, 1) return { seen = name, n = 1 }';
  const game = await playModules({ m }, 'M = require("m")');
  game.edit('m', 'n = 1', 'n = name');
  expect(game.get('M.n')).toBe('m');
});

test('every module of the demo reloads in the middle of play, with nothing changed but what was edited', async () => {
  const game = await play('', {}, { project: 'scripts/game', allowHosts: [] });
  game.step(5);
  const before = game.runtime.stats().nodes;
  const names = game.lua(
    'local all = {} for name in pairs(package.loaded) do all[#all + 1] = name:match("^game%..*") end return all',
  );
  expect(names).toContain('game.game');
  for (const name of names) {
    const source = readFileSync(`scripts/game/src/${name.replaceAll('.', '/')}.lua`, 'utf8');
    const { report } = game.runtime.reload(name, `-- a new first line\n${source}`);
    expect(report).toMatchObject({ modules: [name], changed: [], added: [], removed: [], pending: [] });
  }
  game.step();
  expect(game.runtime.stats().nodes).toBe(before);
});

test('a module that loaded before new globals were forbidden may add one, and a later module may not', async () => {
  const guard = 'setmetatable(_G, { __newindex = function(_, name) error("new global " .. name, 2) end })';
  const game = await playModules({ early: 'A = 1', late: 'local b = 1' }, `require("early") ${guard} require("late")`);
  game.edit('early', 'A = 1', 'A = 1 B = 2');
  expect([game.get('B'), game.tryEdit('late', 'local b', 'C').message]).toEqual([
    2,
    expect.stringContaining('new global C'),
  ]);
});

test('a function that is defined twice is not reported as having come and gone', async () => {
  const game = await playModules({ m: 'function F() return 1 end function F() return 2 end' }, 'require("m")');
  expect(game.edit('m', 'return 2', 'return 3')).toMatchObject({ changed: ['m: F'], added: [], removed: [] });
  expect(game.get('F()')).toBe(3);
});
