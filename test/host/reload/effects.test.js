import { expect, test } from 'vitest';
import { playModules } from './support.js';

const WIRED = `local M = {}
  local dispatcher = director:getEventDispatcher()
  local function onPing() print("ping 0") end
  dispatcher:addCustomEventListener("ping", onPing)
  dispatcher:addEventListenerWithFixedPriority(cc.EventListenerCustom:create("pong", function() print("pong 0") end), 1)
  local timer = director:getScheduler():scheduleScriptFunc(function() ticks = (ticks or 0) + 1 end, 0, false)
  local badge = cc.Node:create()
  scene:addChild(badge)
  loads = (loads or 0) + 1
  function M.stop() director:getScheduler():unscheduleScriptEntry(timer) return badge:getParent() == scene end
  return M`;

const BUS = `local Bus = { listeners = {}, set = {} }
  function Bus.on(name, f) Bus.listeners[name] = Bus.listeners[name] or {} table.insert(Bus.listeners[name], f) end
  function Bus.join(f) Bus.set[f] = true end
  function Bus.emit(name) for _, f in ipairs(Bus.listeners[name]) do f() end for f in pairs(Bus.set) do f() end end
  return Bus`;

const counts = ({ runtime }) => [runtime.stats().nodes, runtime.stats().handlers];

test('three reloads leave one listener, one timer and one node, which run the newest code', async () => {
  const game = await playModules({ wired: WIRED }, 'M = require("wired")');
  game.step(2);
  const before = counts(game);
  for (const n of [1, 2, 3]) game.edit('wired', `ping ${n - 1}`, `ping ${n}`, `pong ${n - 1}`, `pong ${n}`);
  game.fire('ping');
  game.fire('pong');
  game.step();
  expect([game.printed, counts(game)]).toEqual([['ping 3', 'pong 3'], before]);
  expect(game.get('M.stop()')).toBe(true);
  game.step();
  expect(game.get('{ ticks, loads }')).toEqual([2, 1]);
});

test("three reloads leave one entry in a Lua module's list or set of listeners", async () => {
  const user =
    'require("bus").on("e", function() print("list 0") end) require("bus").join(function() print("set 0") end)';
  const game = await playModules({ bus: BUS, user }, 'require("user")');
  for (const n of [1, 2, 3]) game.edit('user', `list ${n - 1}`, `list ${n}`, `set ${n - 1}`, `set ${n}`);
  game.edit('bus', 'return Bus', 'Bus.more = 1 return Bus');
  game.lua('require("bus").emit("e")');
  expect(game.printed).toEqual(['list 3', 'set 3']);
});

test('a patch that throws halfway changes nothing', async () => {
  const other = 'local n = 0 return { field = 1, count = function() n = n + 1 return n end }';
  const game = await playModules(
    { wired: WIRED, other, fresh: 'FRESH = true' },
    'M = require("wired") O = require("other")',
  );
  game.step();
  const before = counts(game);
  const harm = `function M.added() end NEW_GLOBAL = 1 O.field = 2 O.count() setmetatable(O, {}) require("fresh")
    scene:setTag(9) scene:addChild(cc.Node:create():retain()) scene:removeAllChildren()
    dispatcher:addCustomEventListener("ping", function() print("extra") end)
    cc.UserDefault:getInstance():setIntegerForKey("gold", 1)
    local file = io.open(cc.FileUtils:getInstance():getWritablePath() .. "f", "w") file:write("x") file:close()
    error("halfway") return M`;
  const result = game.tryEdit('wired', 'ping 0', 'ping 1', 'return M', harm);
  expect(result).toMatchObject({
    ok: false,
    restart: false,
    message: expect.stringContaining('src/wired.lua:16: halfway'),
  });
  game.fire('ping');
  game.step();
  expect([game.printed, counts(game)]).toEqual([['ping 0'], before]);
  expect(game.get('M.added or NEW_GLOBAL or FRESH or package.loaded.fresh or getmetatable(O)')).toBeUndefined();
  expect(game.get('{ O.field, O.count(), scene:getTag(), loads }')).toEqual([1, 1, -1, 1]);
  expect([...game.runtime.engine.files.saves.paths()]).toEqual([]);
});

test.each([
  ['never ends', 'while true do pcall(error) end', /endless loop/],
  ['calls the engine wrongly', 'dispatcher:addCustomEventListener("x")', /wired\.lua:11: bad argument #2/],
  ['ends the game', 'os.exit(0)', /cannot end the game/],
])('a patch that %s is refused, and the game goes on', async (_, fault, message) => {
  const game = await playModules({ wired: WIRED }, 'require("wired")');
  expect(game.tryEdit('wired', 'ping 0', 'ping 1', 'return M', `${fault} return M`).message).toMatch(message);
  game.step(3);
  game.fire('ping');
  expect([game.printed, game.get('ticks')]).toEqual([['ping 0'], 2]);
});

test('a listener, a timer and a node that an edit adds are added once, and can be reloaded and removed', async () => {
  const game = await playModules({ wired: WIRED }, 'M = require("wired")');
  const more = `dispatcher:addEventListenerWithFixedPriority(cc.EventListenerCustom:create("again", onPing), 1)
    local slow = director:getScheduler():scheduleScriptFunc(function() print("slow") end, 0, false)
    local mark = cc.Node:create():setTag(7) scene:addChild(mark)
    function M.undo() director:getScheduler():unscheduleScriptEntry(slow) mark:removeFromParent() end
    local function onPing2() end`;
  game.edit('wired', 'local timer', `${more} local timer`);
  game.edit('wired', 'ping 0', 'ping 1');
  game.step(2);
  game.fire('again');
  expect([game.printed, game.get('scene:getChildrenCount()')]).toEqual([['slow', 'ping 1'], 2]);
  game.lua('M.undo()');
  game.step();
  expect([game.printed.length, game.get('scene:getChildByTag(7)'), game.get('ticks')]).toEqual([2, undefined, 2]);
});

test('a module that an edit requires for the first time is loaded whole', async () => {
  const game = await playModules({ m: 'return {}', wired: WIRED, bus: BUS }, 'M = require("m")');
  game.edit('m', 'return {}', 'require("bus").on("e", print) return { wired = require("wired") }');
  game.edit('wired', 'ping 0', 'ping 1');
  game.fire('ping');
  game.step(2);
  expect([game.printed, game.get('M.wired.stop()'), game.get('#require("bus").listeners.e')]).toEqual([
    ['ping 1'],
    true,
    1,
  ]);
  game.step();
  expect(game.get('ticks')).toBe(1);
});

test('an edited or deleted call is reported as pending, and is not made a second time', async () => {
  const game = await playModules({ wired: WIRED }, 'require("wired")');
  const report = game.edit(
    'wired',
    'end, 0, false',
    'end, 0.001, false',
    'dispatcher:addCustomEventListener("ping", onPing)',
    '',
  );
  expect(report.pending).toEqual(['wired: scheduleScriptFunc()', 'wired: addCustomEventListener("ping")']);
  game.step(2);
  expect(game.get('ticks')).toBe(1);
});

test.each([
  [
    'computes with the result of a call that is held back',
    'M.next = timer + 1',
    /uses the result of scheduleScriptFunc/,
  ],
  [
    'starts to keep a result that the old code dropped',
    'local function f() return dropped end',
    /now keeps the result/,
  ],
  ['adds a numbered listener', 'require("ids").on(print)', /numbered by 'last'/],
])('an edit that %s needs a restart', async (_, addition, message) => {
  const ids = 'local last, all = 0, {} return { on = function(f) last = last + 1 all[last] = f end }';
  const wired = WIRED.replace('return M', 'local dropped = cc.Node:create() require("ids").on(onPing) return M');
  const game = await playModules({ wired, ids }, 'require("wired")');
  const result = game.tryEdit('wired', 'return M', `${addition} return M`);
  expect(result).toEqual({ ok: false, restart: true, message: expect.stringMatching(message) });
});

test('a top level that refuses to run twice needs a restart, unless it asks isReloading', async () => {
  const once = 'assert(not ONCE, "twice") ONCE = true return { n = 1 }';
  const asks = 'assert(require("moonstage.reload").isReloading() or not ASKS) ASKS = true return { n = 1 }';
  const game = await playModules({ once, asks }, 'require("once") require("asks")');
  expect(game.tryEdit('once', 'n = 1', 'n = 2')).toMatchObject({
    restart: true,
    message: expect.stringContaining('twice'),
  });
  expect(game.edit('asks', 'n = 1', 'n = 2').changed).toEqual(['asks: n']);
});

test('a hundred reloads leave the counts of nodes and callbacks where they were', async () => {
  const game = await playModules({ wired: WIRED }, 'require("wired")');
  game.step();
  const before = counts(game);
  for (let n = 0; n < 100; n++) game.edit('wired', `pong ${n}`, `pong ${n + 1}`);
  game.step();
  expect(counts(game)).toEqual(before);
});

test('of nodes that are made alike, only the one that an edit adds is added', async () => {
  const node = (tag) => `scene:addChild(cc.Node:create():setTag(${tag})) `;
  const game = await playModules({ m: node(1) + node(2) }, 'require("m")');
  game.edit('m', node(1), node(3) + node(1));
  game.lua('for _, child in ipairs(scene:getChildren()) do print(child:getTag()) end');
  expect(game.printed).toEqual(['1', '2', '3']);
});
