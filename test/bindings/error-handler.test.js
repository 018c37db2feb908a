import { expect, test } from 'vitest';
import { play } from '../support/game.js';

const HANDLER = `calls = 0 function __G__TRACKBACK__(problem)
    calls, seen, trace, line = calls + 1, problem, debug.traceback(), debug.getinfo(level or 2, "l").currentline
  end
  function explode() local t = nil return t.x end
  function later(body) scene:runAction(cc.CallFunc:create(body)) end `;

test.each([
  ['a callback', 'later(function() explode() end)', {}],
  ['main.lua', 'explode()', {}],
  ['a module', 'require "broken"', { 'src/broken.lua': 'explode()' }],
  [
    'a callback under pcall',
    'local n = cc.Node:create() n:registerScriptHandler(function(e) if e == "enter" then explode() end end) pcall(scene.addChild, scene, n)',
    {},
  ],
])('__G__TRACKBACK__ runs once, on the failing stack of %s', async (_, source, files) => {
  const game = await play(HANDLER + source, files);
  game.step(2);
  expect(game.takeErrors()).toEqual([expect.stringMatching(/main.lua:4: attempt to index[^]*explode/)]);
  expect(game.get('{ calls, line, seen }')).toEqual([1, 4, "src/main.lua:4: attempt to index local 't' (a nil value)"]);
  expect(game.get('trace')).toContain("in function 'explode'");
});

test('it is given the error value itself', async () => {
  const game = await play(`${HANDLER} level = 3 later(function() error({ code = 7 }) end)`);
  game.step(2);
  expect(game.takeErrors()).toHaveLength(1);
  expect(game.get('{ seen.code, line }')).toEqual([7, 5]);
});

test('it does not hear of an error that the callback catches', async () => {
  const game = await play(`${HANDLER} later(function()
    pcall(explode) coroutine.resume(coroutine.create(explode))
    scene:addChild(cc.Node:create(), 0, "a") pcall(scene.enumerateChildren, scene, "a", explode)
  end)`);
  game.step(2);
  expect(game.get('calls')).toBe(0);
});

test('its own error is reported beside the first, and the game goes on', async () => {
  const game = await play(`${HANDLER} function __G__TRACKBACK__() error("second") end
    later(explode) later(function() after = true end)`);
  game.step(2);
  expect(game.takeErrors()).toEqual([
    expect.stringContaining('attempt to index'),
    expect.stringMatching(/failed too.*second/),
  ]);
  expect(game.get('after')).toBe(true);
});

test('it hears of a stack overflow', async () => {
  const game = await play(`${HANDLER} level = 1 local function dive() return 1 + dive() end later(dive)`);
  game.step(2);
  expect(game.takeErrors()).toEqual([expect.stringContaining('stack overflow')]);
  expect(game.get('seen')).toContain('stack overflow');
});
