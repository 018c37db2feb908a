/** How the cost of each thing done to every node grows with their number. Headless, from compiled Lua. */

import { createRuntime } from '../host/node/index.ts';
import { median, printTable } from './support/measure.ts';

const [FEW, MANY] = [5000, 50_000];
/** Far more than a processor's caches hold, as `MANY` is, so that between the two only the algorithm can differ. */
const MOST = 200_000;
const ROUNDS = 3;

const MAIN = `
  local scene, nodes = cc.Scene:create(), {}
  local frame = cc.RenderTexture:create(4, 4):retain():getSprite():getSpriteFrame()
  cc.Director:getInstance():runWithScene(scene)
  frame:retain()
  local dispatcher = scene:getEventDispatcher()
  local function nothing() end

  function add(count)
    nodes = {}
    for i = 1, count do
      nodes[i] = cc.Sprite:createWithSpriteFrame(frame):setPosition(i % 900, i % 600)
      scene:addChild(nodes[i], 0, i)
    end
  end
  function move() for i, node in ipairs(nodes) do node:setPosition(i % 800, i % 500) end end
  function reorder() for i, node in ipairs(nodes) do node:setLocalZOrder(i * 7919 % 1000) end end
  function enliven()
    for _, node in ipairs(nodes) do
      node:runAction(cc.MoveBy:create(9, cc.p(9, 9)))
      node:scheduleUpdateWithPriorityLua(nothing, 0)
      local listener = cc.EventListenerTouchOneByOne:create()
      listener:registerScriptHandler(nothing, cc.Handler.EVENT_TOUCH_BEGAN)
      dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
    end
  end
  function oldestFirst() for i = 1, #nodes do nodes[i]:removeFromParent() end end
  function newestFirst() for i = #nodes, 1, -1 do nodes[i]:removeFromParent() end end
  function scattered() for i = 1, #nodes do nodes[i * 7919 % #nodes + 1]:removeFromParent() end end
  function byTag() for i = 1, #nodes do scene:removeChildByTag(i) end end
  function atOnce() scene:removeAllChildren() end`;

/** The functions to call in turn, with a frame after each. The last is timed, with its frame. */
const CASES: Record<string, string[]> = {
  'making and adding': ['add'],
  moving: ['add', 'move'],
  'changing every Z': ['add', 'reorder'],
  'giving each an action, an update and a listener': ['add', 'enliven'],
  'removing, oldest first': ['add', 'oldestFirst'],
  'removing, newest first': ['add', 'newestFirst'],
  'removing, scattered': ['add', 'scattered'],
  'removing by tag, oldest first': ['add', 'byTag'],
  'removing all at once': ['add', 'atOnce'],
  'removing, with actions, updates and listeners': ['add', 'enliven', 'scattered'],
};

const runtime = await createRuntime({ project: { 'src/main.lua': MAIN }, vm: 'compiled', seed: 1 });

function timed(name: string, count: number): number {
  const start = performance.now();
  runtime.call(name, count);
  runtime.step(1 / 60);
  return performance.now() - start;
}

/** In microseconds for each node. The few are done over and over, so that both sides make as much garbage. */
function cost(steps: readonly string[], count: number): number {
  let elapsed = 0;
  for (let done = 0; done < MANY; done += count) {
    elapsed += ['atOnce', ...steps].map((name) => timed(name, count))[steps.length];
  }
  return (1000 * elapsed) / Math.max(count, MANY);
}

const COUNTS = [FEW, MANY, MOST];
const rows = [['µs for each node', ...COUNTS.map((count) => `among ${count}`), 'first ratio', 'second ratio']];
for (const [name, steps] of Object.entries(CASES)) {
  const rounds = Array.from({ length: ROUNDS }, () => COUNTS.map((count) => cost(steps, count)));
  const costs = COUNTS.map((_, i) => median(rounds.map((round) => round[i])));
  const ratios = [1, 2].map((i) => `${(costs[i] / costs[i - 1]).toFixed(2)}x`);
  rows.push([name, ...costs.map((each) => each.toFixed(2)), ...ratios]);
}
printTable(rows);
process.exitCode = runtime.exitCode;
