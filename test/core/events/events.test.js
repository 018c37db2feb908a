import { describe, expect, test } from 'vitest';
import { play } from '../../support/game.js';

const SETUP = `dispatcher = director:getEventDispatcher() log = {}
  function note(...) log[#log + 1] = table.concat({ ... }, " ") end
  function toucher(name, began)
    local listener = cc.EventListenerTouchOneByOne:create()
    listener:registerScriptHandler(function(touch, event)
      note(name)
      return began and began(touch, event)
    end, cc.Handler.EVENT_TOUCH_BEGAN)
    return listener:registerScriptHandler(function() note(name, "ended") end, cc.Handler.EVENT_TOUCH_ENDED)
  end
  function listen(listener, parent, z)
    local node = cc.Node:create()
    ;(parent or scene):addChild(node, z or 0)
    dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
    return node
  end
  function claim() return true end `;

async function afterTap(main) {
  const game = await play(SETUP + main);
  await game.drive('driver.tap(10, 20)');
  return game.get('log');
}

describe('order', () => {
  test('is negative priorities, then nodes from front to back, then positive priorities', async () => {
    expect(
      await afterTap(`dispatcher:addEventListenerWithFixedPriority(toucher("after"), 1)
        local panel = listen(toucher("panel"))
        listen(toucher("behind"), panel, -1)
        listen(toucher("inside"), listen(toucher("child"), panel, 0), 0)
        listen(toucher("raised"), scene, -9):setGlobalZOrder(1)
        listen(toucher("later"))
        listen(toucher("ground"), scene, -1)
        dispatcher:addEventListenerWithFixedPriority(toucher("before"), -1)`),
    ).toEqual(['before', 'raised', 'later', 'inside', 'child', 'panel', 'behind', 'ground', 'after']);
  });

  test('follows a change of Z at once', async () => {
    expect(await afterTap('local a = listen(toucher("a")) listen(toucher("b")) a:setLocalZOrder(1)')).toEqual([
      'a',
      'b',
    ]);
  });
});

describe('touches', () => {
  const ALL_AT_ONCE = `listen(cc.EventListenerTouchAllAtOnce:create():registerScriptHandler(function(touches)
      for _, touch in ipairs(touches) do note("all", #touches, touch:getId(), touch:getLocation().x) end
    end, cc.Handler.EVENT_TOUCHES_BEGAN)) `;

  test('only a listener that claimed a touch hears the rest of it', async () => {
    expect(await afterTap('listen(toucher("a", claim)) listen(toucher("b"))')).toEqual(['b', 'a', 'a ended']);
  });

  test('a swallowed touch reaches nothing behind', async () => {
    const main = `${ALL_AT_ONCE} listen(toucher("a", claim)) listen(toucher("b", claim):setSwallowTouches(true))`;
    expect(await afterTap(main)).toEqual(['b', 'b ended']);
  });

  test('stopPropagation ends the dispatch', async () => {
    expect(await afterTap('listen(toucher("a")) listen(toucher("b", function(_, e) e:stopPropagation() end))')).toEqual(
      ['b'],
    );
  });

  test('fingers that land together are one event, numbered from 0', async () => {
    const game = await play(SETUP + ALL_AT_ONCE);
    game.step();
    game.runtime.engine.input.touch('began', 71, { x: 1, y: 0 });
    game.runtime.engine.input.touch('began', 72, { x: 2, y: 0 });
    game.step();
    expect(game.get('log')).toEqual(['all 2 0 1', 'all 2 1 2']);
  });

  test('a drag gives its start, its last place and its step', async () => {
    const game = await play(`${SETUP} listen(toucher("a", claim):registerScriptHandler(function(touch, event)
        note(touch:getStartLocation().x, touch:getPreviousLocation().x, touch:getDelta().x, touch:getLocationInView().y)
        target = event:getCurrentTarget()
      end, cc.Handler.EVENT_TOUCH_MOVED))`);
    await game.drive('driver.drag(10, 40, 30, 40, 2)');
    expect(game.get('log')).toEqual(['a', '10 10 10 600', '10 20 10 600', 'a ended']);
    expect(game.get('target == scene:getChildren()[1]')).toBe(true);
  });

  test('a disabled, paused or off-stage listener hears nothing', async () => {
    expect(
      await afterTap(`listen(toucher("disabled"):setEnabled(false))
        listen(toucher("off"), cc.Node:create():retain())
        local paused = listen(toucher("paused"))
        listen(toucher("heard"))
        scene:registerScriptHandler(function() dispatcher:pauseEventListenersForTarget(paused) end)`),
    ).toEqual(['heard']);
  });

  test('a clone has the same handlers, and outlives its original', async () => {
    const main = `local first = toucher("a", claim) local node = listen(first) listen(first:clone()) node:removeFromParent()
      dispatcher:removeEventListener(first)`;
    expect(await afterTap(main)).toEqual(['a', 'a ended']);
  });
});

describe('changes during a dispatch', () => {
  test('a listener that was removed is not called, but one whose node left the stage has been chosen already', async () => {
    expect(
      await afterTap(`local node, listener = listen(toucher("node")), toucher("listener") listen(listener)
        listen(toucher("front", function() node:removeFromParent() dispatcher:removeEventListener(listener) end))`),
    ).toEqual(['front', 'node']);
  });

  test('a listener that was added waits for the next event', async () => {
    expect(await afterTap('listen(toucher("a", function() listen(toucher("new"), scene, -1) end))')).toEqual(['a']);
  });

  test('a panel that closes itself on a touch still swallows it', async () => {
    expect(
      await afterTap(`listen(toucher("behind"))
        listen(toucher("panel", function(_, e) e:getCurrentTarget():removeFromParent() return true end):setSwallowTouches(true))`),
    ).toEqual(['panel']);
  });
});

test('keys come with their Cocos codes', async () => {
  const game = await play(`${SETUP} listen(cc.EventListenerKeyboard:create()
    :registerScriptHandler(function(code) note("down", code) end, cc.Handler.EVENT_KEYBOARD_PRESSED)
    :registerScriptHandler(function(code) note("up", cc.KeyCodeKey[code + 1]) end, cc.Handler.EVENT_KEYBOARD_RELEASED))`);
  await game.drive('driver.key(cc.KeyCode.KEY_A) driver.key(cc.KeyCode.KEY_BACK)');
  expect(game.get('log')).toEqual(['down 124', 'up KEY_A', 'down 6', 'up KEY_ESCAPE']);
});

describe('custom events', () => {
  test('carry their fields, in order of priority, to Lua and to TypeScript', async () => {
    const game = await play(`${SETUP} for _, priority in ipairs({ 2, -1 }) do
        dispatcher:addEventListenerWithFixedPriority(cc.EventListenerCustom:create("gold", function(event)
          note(priority, event:getEventName(), event.amount)
        end), priority)
      end`);
    const names = [];
    game.runtime.engine.dispatcher.custom.on('gold', (event) => names.push(event.name));
    game.lua('local event = cc.EventCustom:new("gold") event.amount = 5 dispatcher:dispatchEvent(event)');
    game.lua('dispatcher:dispatchCustomEvent("other"):removeCustomEventListeners("gold"):dispatchCustomEvent("gold")');
    expect(game.get('log')).toEqual(['-1 gold 5', '2 gold 5']);
    expect(names).toEqual(['gold', 'gold']);
  });

  test('one named * is an ordinary event', async () => {
    const game = await play(`${SETUP} dispatcher:addCustomEventListener("*", function() note("star") end)
      dispatcher:dispatchCustomEvent("*"):dispatchCustomEvent("other")`);
    expect(game.get('log')).toEqual(['star']);
  });

  test('one that dispatches itself without end is a Lua error, and frames go on', async () => {
    const game = await play(`${SETUP} dispatcher:addCustomEventListener("echo", function()
        dispatcher:dispatchCustomEvent("echo")
        dispatcher:dispatchCustomEvent("echo")
      end)
      dispatcher:dispatchCustomEvent("echo")`);
    game.step();
    expect(game.takeErrors()).toEqual([expect.stringContaining('stack overflow')]);
    expect(game.get('director:getTotalFrames()')).toBe(1);
  });
});

describe('the older Layer calls', () => {
  const LAYER = 'layer = cc.Layer:create() scene:addChild(layer) ';

  test('give the phase and the point, and swallow by default', async () => {
    expect(
      await afterTap(`listen(toucher("behind")) ${LAYER}
        layer:setTouchEnabled(true):registerScriptTouchHandler(function(...) note(...) return true end)`),
    ).toEqual(['began 10 20', 'ended 10 20']);
  });

  test('give a flat list for multi-touch', async () => {
    const main = `${LAYER} layer:registerScriptTouchHandler(function(phase, all) note(phase, unpack(all)) end, true):setTouchEnabled(true)`;
    expect(await afterTap(main)).toEqual(['began 10 20 0', 'ended 10 20 0']);
  });

  test('end with the layer, even at a fixed priority', async () => {
    const game = await play(
      `${SETUP + LAYER} layer:registerScriptTouchHandler(note, false, -5):setTouchEnabled(true):removeFromParent()`,
    );
    game.step();
    expect(game.runtime.engine.dispatcher.listeners()).toEqual([]);
  });

  test('hear the back key and the accelerometer', async () => {
    const game = await play(`${SETUP + LAYER} layer:setKeyboardEnabled(true):registerScriptKeypadHandler(note)
      layer:setAccelerometerEnabled(true):registerScriptAccelerateHandler(note)`);
    game.runtime.engine.input.accelerate({ x: 1, y: 2, z: 3, timestamp: 4 });
    await game.drive('driver.key(cc.KeyCode.KEY_BACK)');
    expect(game.get('log')).toEqual(['1 2 3 4', 'backClicked']);
  });
});

test('clones of custom and acceleration listeners outlive their originals', async () => {
  const game = await play(`${SETUP} cc.Device:setAccelerometerEnabled(true)
    listen(cc.EventListenerCustom:create("gold", function(event) note(event:getEventName()) end):clone())
    listen(cc.EventListenerAcceleration:create(function(_, x) note(x) end):clone())`);
  game.step();
  game.runtime.engine.input.accelerate({ x: 1, y: 2, z: 3, timestamp: 4 });
  game.step();
  game.lua('dispatcher:dispatchCustomEvent("gold")');
  expect(game.get('log')).toEqual(['1', 'gold']);
});
