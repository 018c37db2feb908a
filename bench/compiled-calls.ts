/** Engine calls from compiled Lua, each beside the same loop in TypeScript, in a process where many bindings are warm. */

import { createRuntime, type Node, Sprite, type SpriteFrame } from '../host/node/index.ts';
import { printTable, timeInTurns, verdict } from './support/measure.ts';

const BAR = 3;
const [REPEATS, FEW, MANY, MADE] = [250, 1000, 50_000, 500];
/** Each loop is a function, which is called once a frame for about this many turns in all. */
const TURNS = 1_000_000;

const MAIN = `
  local KINDS = { cc.Node, cc.Sprite, cc.Layer, cc.LayerColor, cc.DrawNode, cc.ClippingNode, cc.Label, ccui.Button, ccui.Layout }
  local Hero = class("Hero", cc.Sprite, class("Actor"))
  for _, kind in ipairs(KINDS) do
    for _, node in ipairs({ kind:create(), class("Warm", kind).new() }) do
      for i = 1, 5000 do
        node:setPosition(i / 3, 1):setPosition(cc.p(node:getPosition())):setRotation(node:getRotation() + 0.5)
        node:setScale(1.5):setVisible(not node:isVisible()):setOpacity(i % 255):setColor(node:getColor()):setTag(i)
        node:setAnchorPoint(node:getAnchorPoint()):setLocalZOrder(node:getContentSize().width):setName(node:getName())
      end
    end
  end

  local function group(count, make)
    local nodes = {}
    for i = 1, count do nodes[i] = make(i):retain() end
    return nodes
  end
  local function sprite() return cc.Sprite:create() end
  one, oneHero, many, manyHeroes = group(1, sprite), group(1, Hero.new), group(${MANY}, sprite), group(${MANY}, Hero.new)
  few, mixed = group(${FEW}, sprite), group(${FEW}, function(i) return KINDS[i % 6 + 1]:create() end)
  layer, picture = cc.Node:create():retain(), cc.Sprite:create():setTextureRect(cc.rect(0, 0, 1, 1)):getSpriteFrame()
  bodies = {}
  for i, node in ipairs(many) do bodies[i] = { node = node, x = 0.5, y = 0.5, vx = i % 7 + 0.5, vy = i % 5 + 0.5 } end

  ${['moveOne', 'moveOneHero']
    .map(
      (name) => `function ${name}(nodes, time)
        local node = nodes[1]
        for i = 1, ${REPEATS} do node:setPosition(i + time, time) end
      end`,
    )
    .join('\n')}
  ${['moveFew', 'moveMixed', 'moveMany', 'moveManyHeroes']
    .map(
      (name) => `function ${name}(nodes, time)
        for i = 1, #nodes do nodes[i]:setPosition(i + time, time) end
      end`,
    )
    .join('\n')}
  function orbit(nodes, time)
    for i, node in ipairs(nodes) do node:setPosition(100 * math.cos(i + time), 100 * math.sin(i + time)) end
  end
  function drift(_, time)
    for _, body in ipairs(bodies) do
      body.x, body.y = body.x + body.vx * time, body.y + body.vy * time
      body.node:setPosition(body.x, body.y)
    end
  end
  function churn(_, time)
    local made = {}
    for i = 1, ${MADE} do
      made[i] = cc.Sprite:createWithSpriteFrame(picture)
      layer:addChild(made[i])
      made[i]:setPosition(i + time, time)
    end
    for i = ${MADE}, 1, -1 do made[i]:removeFromParent() end
  end
  function frames(name, data, count)
    for frame = 1, count do _G[name](_G[data], frame + 0.25) end
  end`;

const runtime = await createRuntime({ project: { 'src/main.lua': MAIN }, vm: 'compiled' });
if (runtime.errorCount > 0) throw new Error('the script failed');
const { engine } = runtime;
const global = <T>(name: string): T => runtime.evaluate(`return ${name}`) as T;
const [layer, picture] = [global<Node>('layer'), global<SpriteFrame>('picture')];
const bodies = global<Node[]>('many').map((node, i) => ({
  node,
  x: 0.5,
  y: 0.5,
  vx: ((i + 1) % 7) + 0.5,
  vy: ((i + 1) % 5) + 0.5,
}));

function moveOne(nodes: Node[], time: number): void {
  const node = nodes[0];
  for (let i = 1; i <= REPEATS; i++) node.setPosition(i + time, time);
}

function moveMany(nodes: Node[], time: number): void {
  for (let i = 1; i <= nodes.length; i++) nodes[i - 1].setPosition(i + time, time);
}

/** A copy, so that what V8 learns of many classes does not slow the loops over one. */
function moveMixed(nodes: Node[], time: number): void {
  for (let i = 1; i <= nodes.length; i++) nodes[i - 1].setPosition(i + time, time);
}

function orbit(nodes: Node[], time: number): void {
  for (let i = 1; i <= nodes.length; i++) nodes[i - 1].setPosition(100 * Math.cos(i + time), 100 * Math.sin(i + time));
}

function drift(_: Node[], time: number): void {
  for (const body of bodies) {
    body.x += body.vx * time;
    body.y += body.vy * time;
    body.node.setPosition(body.x, body.y);
  }
}

function churn(_: Node[], time: number): void {
  const made = [];
  for (let i = 1; i <= MADE; i++) {
    made[i - 1] = engine.pool.hold(new Sprite(engine, picture));
    layer.addChild(made[i - 1]);
    made[i - 1].setPosition(i + time, time);
  }
  for (let i = MADE; i >= 1; i--) made[i - 1].removeFromParent();
}

/** A label, the Lua function, the same in TypeScript, the global that lists its nodes, and how many turns it has. */
const CASES = [
  ['setPosition, one sprite', 'moveOne', moveOne, 'one', REPEATS],
  ['the same, of a Lua class', 'moveOneHero', moveOne, 'oneHero', REPEATS],
  ['setPosition, 1,000 sprites', 'moveFew', moveMany, 'few', FEW],
  ['the same, nodes of six classes', 'moveMixed', moveMixed, 'mixed', FEW],
  ['setPosition, 50,000 sprites', 'moveMany', moveMany, 'many', MANY],
  ['the same, of a Lua class', 'moveManyHeroes', moveMany, 'manyHeroes', MANY],
  ['50,000 by sine and cosine', 'orbit', orbit, 'many', MANY],
  ['50,000 by velocities in tables', 'drift', drift, 'many', MANY],
  ['made, added, moved, removed', 'churn', churn, 'none', MADE],
] as const;

const rows = [['ns for each node', 'TypeScript', 'compiled Lua', 'ratio', `bar: ${BAR}x`]];
for (const [label, name, loop, data, turns] of CASES) {
  const nodes = global<Node[] | undefined>(data) ?? [];
  const last = nodes.at(-1);
  // Making a node is slow enough to need fewer.
  const frames = TURNS / (last ? turns : MANY);
  const ends = { typescript: 0, lua: 0 };
  const timed = (side: keyof typeof ends, run: () => unknown) => (): void => {
    last?.setPosition(0, 0);
    run();
    engine.pool.drain();
    ends[side] = last?.x ?? engine.sceneStats.nodes;
  };
  const times = timeInTurns({
    typescript: timed('typescript', () => {
      for (let frame = 1; frame <= frames; frame++) loop(nodes, frame + 0.25);
    }),
    lua: timed('lua', () => runtime.call('frames', name, data, frames)),
  });
  if (ends.lua !== ends.typescript || ends.lua === 0) throw new Error(`the two sides differ in "${label}"`);
  const [typescript, lua] = [times.typescript, times.lua].map((ms) => (1e6 * ms) / frames / turns);
  const ratio = lua / typescript;
  rows.push([label, typescript.toFixed(1), lua.toFixed(1), `${ratio.toFixed(1)}x`, verdict(ratio <= BAR)]);
}
runtime.dispose();
printTable(rows);
