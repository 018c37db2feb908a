import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDebugger } from '../../support/debugger.js';
import { folder } from '../../support/files.js';

const MAIN = 'src/main.lua';
const debug = (source, files) => startDebugger(folder({ [MAIN]: source, ...files }));

test('steps go in, over and out, through loops, branches and tail calls, and pass over the engine', async () => {
  const game = await debug(`
    local function double(n)
      return n * 2 -- @double
    end
    local function quadruple(n)
      local twice = double(n) -- @twice
      return double(twice) -- @tail
    end
    local Hero = class("Hero") -- @start
    local sum = quadruple(1) + quadruple(2) -- @sum
    for i = 1, 2 do -- @for
      if i == 2 then -- @if
        sum = sum + 1 -- @then
      elseif i == 1 then -- @elseif
        goto continue -- @goto
      end
      ::continue::
    end
    print(sum) -- @print`);
  await game.breakAt(MAIN, 'start');
  await game.launch('run', { args: ['--frames', '1'] });
  expect(await game.stop()).toBe('breakpoint @start');
  expect(await game.go('stepIn', 'stepIn', 'stepIn')).toBe('step @sum, step @twice, step @double');
  expect(game.stack()).toEqual(['double @double', 'quadruple @twice', '(main chunk) @sum']);
  expect(await game.go('stepOut', 'next')).toBe('step @tail, step @for');
  expect((await game.go(...Array(8).fill('next'))).replaceAll('step ', '')).toBe(
    '@if, @elseif, @goto, @for, @if, @then, @for, @print',
  );
  expect([await game.go('continue'), game.output]).toEqual(['exited 0', '13\n']);
});

test('a breakpoint moves to its statement, and may have a condition, a count or a message', async () => {
  const game = await debug(`local seen = {}
    for i = 1, 5 do
      -- A comment. @comment
      seen[i] = string.format( -- @format
        "%d",
        math.abs(i) -- @inside
      )
      seen.last = i -- @count
      seen.first = 1 -- @log
    end
    for _ = 1, 2 do seen.first = 2 end -- @oneline
    -- @after`);
  const placed = await game.breakAt(
    MAIN,
    { line: 'comment', condition: 'i == 2' },
    { line: 'inside', condition: 'i == 5 and seen.none.x' },
    { line: 'count', hitCondition: '5' },
    { line: 'log', logMessage: 'i is {i}, {seen[i]} of {#{1, 2}} {nope.x}', condition: 'i < 2' },
    'oneline',
    'after',
    { line: 1, hitCondition: 'often' },
  );
  expect(placed.map(({ line, verified, message }) => (verified ? line : message))).toEqual([
    4,
    4,
    8,
    9,
    11,
    'there is no code on or after this line',
    'a hit count is a whole number',
  ]);
  await game.launch('run', { args: ['--frames', '1'] });
  expect([await game.stop(), await game.evaluate('i')]).toEqual(['breakpoint @format', '2']);
  expect(game.output).toBe("i is 1, 1 of 2 <debugger:1: attempt to index global 'nope' (a nil value)>\n");
  expect([await game.go('continue'), await game.evaluate('i')]).toEqual(['breakpoint @format', '5']);
  expect(game.output).toContain(`condition "i == 5 and seen.none.x" failed: debugger:1: attempt to index field 'none'`);
  expect(await game.go('continue', 'continue', 'continue')).toBe(
    'breakpoint @count, breakpoint @oneline, breakpoint @oneline',
  );
  await game.breakAt(MAIN);
  expect(await game.go('continue')).toBe('exited 0');
});

test('a step stays in its coroutine across a yield, and the stack shows who resumed it', async () => {
  const game = await debug(`
    local walk = coroutine.wrap(function(from)
      local to = coroutine.yield(from) -- @yield
      print(from, to) -- @resumed
    end) -- @end
    local frame = 0
    cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()
      frame = frame + 1 -- @tick
      if frame <= 2 then walk(frame) end -- @resume
    end, 0, false) -- @tickend`);
  await game.breakAt(MAIN, 'yield');
  await game.launch('run', { args: ['--frames', '5'] });
  expect(await game.stop()).toBe('breakpoint @yield');
  expect(game.stack()).toEqual(['(anonymous) @yield', '(anonymous) @resume']);
  expect(await game.go('next')).toBe('step @resumed');
  expect([await game.variables(['Locals']), await game.variables(['Upvalues'], 1)]).toMatchObject([
    { from: '1', to: '2' },
    { frame: '2' },
  ]);
  expect(await game.go('next', 'next', 'next')).toBe('step @end, step @tickend, step @tick');
});

test('an error stops where it is raised, with its locals, unless pcall catches it', async () => {
  const game = await debug(
    `
    local function hit(target)
      local damage = 7
      return target.hp - damage -- @hit
    end
    pcall(hit, {})
    pcall(require, "broken")
    xpcall(function() hit({ name = "first" }) end, print) -- @xpcall
    coroutine.resume(coroutine.create(hit), { name = "second" }) -- @resume
    local node = cc.Node:create()
    node:registerScriptHandler(function() hit({ name = "third" }) end)
    pcall(node.cleanup, node)
    pcall(function() node:setScale("big") end) -- @scale
    require("failing")`,
    { 'src/broken.lua': 'error("caught")', 'src/failing.lua': 'local code = 4\nerror({ code = code }) -- @table' },
  );
  await game.launch('run', { args: ['--frames', '1'] });
  expect([await game.stop(), await game.variables(['Locals'])]).toEqual([
    'exception @hit',
    { target: '{name = "first"}', damage: '7' },
  ]);
  expect((await game.ask('exceptionInfo')).description).toMatch(/^src\/main.lua:4: attempt to perform arithmetic/);
  expect([await game.go('continue'), game.stack()]).toEqual(['exception @hit', ['hit @hit', '(main chunk) @resume']]);
  expect([await game.go('continue'), await game.evaluate('target.name')]).toEqual(['exception @hit', '"third"']);
  await game.ask('setExceptionBreakpoints', { filters: ['uncaught', 'caught'] });
  expect(await game.go('continue', 'continue')).toBe('exception @scale, exception @table');
  expect((await game.ask('exceptionInfo')).description).toBe('{code = 4}');
  expect(await game.go('continue')).toBe('exited 1');
});

test('a breakpoint finds its file through links, whatever its name and however it was saved', async () => {
  const root = folder({
    [MAIN]: 'require("商店 a") require("shared.one") require("shared.two")',
    'src/商店 a.lua': '\uFEFF-- Saved on Windows.\r\nlocal n = 0 -- @named\r\n',
    'common/one.lua': 'local n = 1 -- @linked',
    'common/two.lua': 'local n = 2 -- @real',
  });
  symlinkSync(join(root, 'common'), join(root, 'src/shared'), 'junction');
  const game = await startDebugger(root);
  await game.breakAt('src/商店 a.lua', 'named');
  await game.breakAt('src/shared/one.lua', 'linked');
  await game.breakAt('common/two.lua', 'real');
  await game.launch('run', { args: ['--frames', '1'] });
  expect(await game.stop()).toBe('breakpoint @named');
  expect(await game.go('continue', 'continue')).toBe('breakpoint @linked, breakpoint @real');
  expect(game.frames[0].source.path).toBe(join(root, 'common/two.lua'));
});

test('an error stops inside a metamethod or a finalizer, and a stack overflow at its deepest call', async () => {
  const game = await debug(`
    local strict = setmetatable({}, { __index = function(_, key) error(key) end }) -- @index
    xpcall(function() return strict.gold end, tostring)
    local function endless(n) return 1 + endless(n + 1) end -- @endless
    xpcall(endless, tostring, 1)
    getmetatable(newproxy(true)).__gc = function() error("late") end -- @gc
    collectgarbage()`);
  await game.launch('run', { args: ['--frames', '1'] });
  expect([await game.stop(), await game.evaluate('key')]).toEqual(['exception @index', '"gold"']);
  await game.ask('continue');
  expect((await game.nextEvent()).body.text).toBe('src/main.lua:4: stack overflow');
  const { stackFrames, totalFrames } = await game.ask('stackTrace', { levels: 1 });
  game.frames = stackFrames;
  expect(Number(await game.evaluate('n'))).toBe(totalFrames - 2);
  expect(await game.go('continue', 'continue')).toBe('exception @gc, exited 1');
});

test('a reload does not stop in its dry runs, and its closures stop in their new bodies', async () => {
  const shop = (price) => `local shop = { price = ${price} } -- @top
    function shop.till(count)
      return function()
        return count * ${price} -- @pay
      end
    end
    return shop`;
  const game = await debug('pay = require("shop").till(2)', {
    'src/shop.lua': shop(5),
    'driver.lua': `local driver = require("moonstage.driver")
      print((driver.reload("shop", "error('in a dry run')")), (driver.reload("shop", [[${shop(7)}]])))
      pay()`,
  });
  await game.breakAt('src/shop.lua', 'top', 'pay');
  await game.launch('run', { args: ['--driver', 'driver.lua'] });
  expect([await game.stop(), await game.go('continue')]).toEqual(['breakpoint @top', 'breakpoint <src/shop.lua>:4']);
  expect([game.output, await game.variables(['Upvalues'])]).toEqual(['false\ttrue\n', { count: '2' }]);
  expect((await game.ask('source', game.frames[0].source)).content).toContain('count * 7');
});

test('a game can be paused in an endless loop, and when none of its Lua runs', async () => {
  const game = await debug('done = false -- @entry\nrepeat until done -- @loop\nscore = 3');
  await game.launch('run', { args: ['--frames', '1000000000'], stopOnEntry: true });
  expect(await game.stop()).toBe('pause @entry');
  await game.ask('continue');
  expect(await game.go('pause')).toBe('pause @loop');
  await game.evaluate('done = true');
  await game.ask('continue');
  game.frames = [];
  await expect.poll(() => game.evaluate('score')).toBe('3');
  expect([await game.go('pause'), await game.evaluate('score + 1')]).toEqual(['pause', '4']);
  await game.evaluate('cc.Director:getInstance():endToLua()');
  expect(await game.go('continue')).toBe('exited 0');
});
