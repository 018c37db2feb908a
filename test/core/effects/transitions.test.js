import fc from 'fast-check';
import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

/** Scene `a` is running. `make(name)` gives a scene that logs its events, and `fade(name)` a transition to one. */
async function staged() {
  const game = await play(`log = {}
    function make(name)
      local made = cc.Scene:create():setName(name)
      made:registerScriptHandler(function(event) log[#log + 1] = name .. ":" .. event end)
      _G[name] = made
      return made
    end
    function fade(name) return cc.TransitionFade:create(1, make(name)) end`);
  game.step();
  game.lua('director:replaceScene(make "a")');
  game.step();
  game.lua('log = {}');
  return {
    ...game,
    nodes: game.runtime.stats().nodes,
    takeLog: () => game.lua('local taken = table.concat(log, " ") log = {} return taken'),
    running: () => game.get('director:getRunningScene():getName()'),
  };
}

test("both scenes get their events in Cocos's order, and the old one is freed", async () => {
  const game = await staged();
  game.lua('director:replaceScene(fade "b")');
  game.step(62);
  expect(game.takeLog()).toBe('a:exitTransitionStart b:enter');
  game.step();
  expect(game.takeLog()).toBe('a:exit b:enterTransitionFinish a:cleanup');
  expect([game.running(), game.get('tolua.isnull(a)'), game.runtime.stats().nodes]).toEqual(['b', true, game.nodes]);
});

test('a pushed transition keeps the covered scene for a pop', async () => {
  const game = await staged();
  game.lua('director:pushScene(fade "b")');
  game.step(4, 1);
  expect(game.takeLog()).toBe('a:exitTransitionStart b:enter a:exit b:enterTransitionFinish');
  game.lua('director:popScene()');
  game.step();
  expect([game.running(), game.runtime.stats().nodes]).toEqual(['a', game.nodes]);
});

test('a transition can be the first scene', async () => {
  const game = await play('', {
    'src/main.lua':
      'cc.Director:getInstance():runWithScene(cc.TransitionCrossFade:create(1, cc.Scene:create():setTag(7)))',
  });
  game.step(4, 1);
  expect(game.get('cc.Director:getInstance():getRunningScene():getTag()')).toBe(7);
});

test('the new scene may replace itself as it enters', async () => {
  const game = await staged();
  game.lua(`local loading = cc.Scene:create()
    loading:registerScriptHandler(function(event) if event == "enter" then director:replaceScene(fade "c") end end)
    director:replaceScene(cc.TransitionSlideInL:create(1, loading))`);
  game.step(5, 1);
  expect([game.running(), game.runtime.stats().nodes]).toEqual(['c', game.nodes]);
});

test('stopping every action, or pausing the running scene, does not strand a transition', async () => {
  const game = await staged();
  game.lua('director:replaceScene(fade "b")');
  game.step();
  game.lua('director:getActionManager():removeAllActions() director:getRunningScene():pause():cleanup()');
  game.step(3, 1);
  expect(game.running()).toBe('b');
});

test('no event is dispatched meanwhile, but for news of the window', async () => {
  const game = await staged();
  game.lua(`heard = {}
    local dispatcher, touches = director:getEventDispatcher(), cc.EventListenerTouchOneByOne:create()
    for _, phase in ipairs { "BEGAN", "ENDED", "CANCELLED" } do
      touches:registerScriptHandler(function() heard[#heard + 1] = phase return true end, cc.Handler["EVENT_TOUCH_" .. phase])
    end
    dispatcher:addEventListenerWithFixedPriority(touches, 1)
    for _, name in ipairs { "news", "glview_window_resized" } do
      dispatcher:addCustomEventListener(name, function() heard[#heard + 1] = name end)
    end`);
  await game.drive(`director:replaceScene(fade "b") driver.wait(2)
    driver.tap(5, 5) director:getEventDispatcher():dispatchEvent(cc.EventCustom:new("news"))`);
  game.runtime.engine.resize({ width: 500, height: 400 }, 1);
  await game.drive('driver.wait(60) driver.tap(5, 5)');
  expect(game.get('heard')).toEqual(['glview_window_resized', 'BEGAN', 'ENDED']);
});

test.each([
  ['cc.TransitionFade:create(1, a)', /cannot lead to the running scene/],
  ['cc.TransitionFade:create(1, fade "b")', /not to another transition/],
])('%s is refused', async (call, message) => {
  expect((await staged()).get(`select(2, pcall(function() ${call} end))`)).toMatch(message);
});

test('however scenes change mid-transition, events pair up, input returns and nothing leaks', async () => {
  const change = fc.constantFrom(
    'replaceScene(make(fresh()))',
    'replaceScene(fade(fresh()))',
    'pushScene(make(fresh()))',
    'pushScene(fade(fresh()))',
    'pushScene(cc.TransitionCrossFade:create(0, make(fresh())))',
    'replaceScene(cc.TransitionProgressInOut:create(0.1, make(fresh())))',
    'popScene()',
    'popToRootScene()',
  );
  const game = await staged();
  const { engine } = game.runtime;
  const { handlers } = game.runtime.stats();
  game.lua('local count = 0 function fresh() count = count + 1 return "s" .. count end');
  const onStage = new Set(['a']);
  const property = fc.property(fc.array(fc.tuple(change, fc.nat(4)), { maxLength: 8 }), (changes) => {
    for (const [call, frames] of changes) {
      if (call !== 'popScene()' || engine.director.scenes.length > 1) game.lua(`director:${call}`);
      game.step(frames, 0.5);
    }
    game.lua('director:popToRootScene()');
    game.step(6, 1);
    for (const [name, event] of game
      .takeLog()
      .split(' ')
      .map((entry) => entry.split(':'))) {
      if (event) expect(onStage.has(name), `${name}:${event}`).toBe(event !== 'enter' && event !== 'cleanup');
      if (event === 'enter') onStage.add(name);
      if (event === 'exit') onStage.delete(name);
    }
    expect([[...onStage], engine.dispatcher.enabled]).toEqual([[game.running()], true]);
    expect(game.runtime.stats()).toMatchObject({ nodes: game.nodes, handlers });
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('ending the game mid-transition takes both scenes off stage', async () => {
  const game = await staged();
  game.lua('director:replaceScene(fade "b")');
  game.step(5);
  game.lua('director:endToLua()');
  game.step();
  expect(game.runtime.engine.sceneStats.nodes).toBe(0);
});
