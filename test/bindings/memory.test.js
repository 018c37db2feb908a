import { describe, expect, test } from 'vitest';
import { startRuntime } from '../../host/boot.ts';
import { nodeEnvironment } from '../../host/node/environment.ts';
import { play, STAGE } from '../support/game.js';
import { VM } from '../support/vm.js';

const WAIT = 'cc.DelayTime:create(0.1)';

test('an event bus with weak keys forgets the panels that have closed', async () => {
  const game = await play(`bus = setmetatable({}, { __mode = "k" })
    scene:scheduleUpdateWithPriorityLua(function()
      scene:removeAllChildren()
      local panel = cc.Node:create()
      scene:addChild(panel)
      bus[panel] = true
    end, 0)`);
  game.step(50);
  expect(
    game.lua(
      'collectgarbage() local live = {} for panel in pairs(bus) do live[#live + 1] = not tolua.isnull(panel) end return live',
    ),
  ).toEqual([true]);
});

describe('a node that has an action and no parent', () => {
  test.each([
    ['alone', `local node = cc.Node:create() node:runAction(${WAIT})`],
    [
      'with an action that refers to it',
      `local node = cc.Sprite:create()
       node:runAction(cc.RepeatForever:create(cc.Sequence:create(${WAIT}, cc.CallFunc:create(function() node:hide() end))))`,
    ],
    ['as the value of a CallFunc', 'local node = cc.Node:create() node:runAction(cc.CallFunc:create(print, { node }))'],
    [
      'with fields, children, an update and a listener that refer to it',
      `local node, child = cc.Node:create(), cc.Node:create()
       local function touch() return node, child end
       node.child, child.owner = child, node
       node:addChild(child):runAction(${WAIT})
       child:scheduleUpdateWithPriorityLua(touch, 0):registerScriptHandler(touch)
       local listener = cc.EventListenerTouchOneByOne:create()
       listener:registerScriptHandler(touch, cc.Handler.EVENT_TOUCH_BEGAN)
       node:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, child)`,
    ],
    [
      'with widgets in it',
      `local node, button, list = ccui.Layout:create(), ccui.Button:create(), ccui.ListView:create()
       button:setTitleText("OK"):addClickEventListener(function() node:removeFromParent() end)
       list:pushBackCustomItem(button)
       node:addChild(list):addChild(cc.Menu:create(cc.MenuItemFont:create("a"))):runAction(${WAIT})`,
    ],
    [
      'after a removal with no cleanup',
      `local node = cc.Node:create() scene:addChild(node) node:runAction(${WAIT}) node:removeFromParent(false)`,
    ],
  ])('is freed once no script can reach it: %s', async (_, source) => {
    const game = await play();
    const alive = () => ['nodes', 'handlers'].map((name) => game.runtime.stats()[name]);
    game.step();
    const before = alive();
    game.lua(`for i = 1, 3 do ${source} end`);
    game.step(2);
    expect(alive()[0]).toBeGreaterThan(before[0]);
    game.lua('collectgarbage()');
    expect(alive()).toEqual(before);
  });

  test('is freed with no call of collectgarbage', async () => {
    const game = await play(`cc.Node:create():runAction(${WAIT})`);
    game.step(700);
    expect(game.runtime.stats().nodes).toBe(1);
  });

  test.each([
    ['itself', 'node', 'kept'],
    ['a child', 'child', 'kept:getParent()'],
    ['its action', 'action', 'kept:getTarget()'],
  ])('keeps its fields and callbacks while a script holds %s', async (_, held, path) => {
    const game =
      await play(`for i = 1, 300 do local busy = cc.Node:create() scene:addChild(busy) busy:removeFromParent() end
      function make()
        local node, child = cc.Node:create(), cc.Node:create()
        local action = cc.CallFunc:create(function(target, data) result = { target == node, target.gold, data[1] } end, { 2 })
        node.gold = 1
        node:addChild(child):runAction(action)
        return ${held}
      end
      kept = make()`);
    game.step(40);
    game.lua('collectgarbage()');
    game.lua(`scene:addChild(${path}) kept = nil`);
    game.lua('collectgarbage()');
    game.step(2);
    expect(game.get('result')).toEqual([true, 1, 2]);
  });

  test('goes on when its actions run off stage', async () => {
    const game = await play(`ticks = 0
      local tick = cc.Sequence:create(${WAIT}, cc.CallFunc:create(function() ticks = ticks + 1 end))
      director:getActionManager():addAction(cc.RepeatForever:create(tick), cc.Node:create(), false)`);
    game.step(60);
    game.lua('collectgarbage() ticks = 0');
    game.step(60);
    expect(game.get('ticks')).toBe(10);
  });

  test('dies as usual when its actions are stopped after a long wait', async () => {
    const game = await play('node = cc.Node:create() node:runAction(cc.CallFunc:create(print))');
    game.step(40);
    game.lua('director:getActionManager():removeAllActions()');
    game.step();
    expect([game.get('tolua.isnull(node)'), game.runtime.stats().handlers]).toEqual([true, 0]);
  });
});

test.each([
  ['a field of a node', 'local child = cc.Node:create() scene:addChild(child) child.list = list'],
  ['an action', `scene:runAction(cc.Sequence:create(${WAIT}, cc.CallFunc:create(function() return list end)))`],
  ['a timer', 'director:getScheduler():scheduleScriptFunc(function() return list end, 1, false)'],
  ['a listener', 'director:getEventDispatcher():addCustomEventListener("x", function() return list end)'],
])('with no heap to measure, the count includes what the engine holds through %s', async (_, source) => {
  const options = { project: { 'src/main.lua': `${STAGE} scene = nil` }, vm: VM };
  const runtime = await startRuntime(options, { ...nodeEnvironment, openHeap: undefined });
  runtime.step();
  const measure = () => runtime.evaluate('collectgarbage() return collectgarbage("count")');
  const before = measure();
  runtime.evaluate(`local scene, list = director:getRunningScene(), {} for i = 1, 20000 do list[i] = {} end ${source}`);
  expect(measure() - before).toBeGreaterThan(1000);
  runtime.dispose();
});

test.each([
  ['JSON', `json.decode(('{"token":"%032d","rest":"%s"}'):format(i, rest)).token`],
  [
    'a plist',
    `cc.FileUtils:getInstance():getValueMapFromFile((function()
      local path = cc.FileUtils:getInstance():getWritablePath() .. "a.plist"
      local file = io.open(path, "w")
      file:write(("<plist><dict><key>token</key><string>%032d</string><key>r</key><string>%s</string></dict></plist>"):format(i, rest))
      file:close()
      return path
    end)()).token`,
  ],
])('a string from %s does not keep the whole text', async (_, expression) => {
  const game = await play(`local rest = ("x"):rep(250000) function cut(i) return ${expression} end`);
  const grown = game.lua(`tokens = { cut(0) } collectgarbage()
    local before = collectgarbage("count")
    for i = 1, 30 do tokens[i] = cut(i) end
    collectgarbage()
    return collectgarbage("count") - before`);
  expect(game.get('tonumber(tokens[30])')).toBe(30);
  expect(grown).toBeLessThan(3000);
});
