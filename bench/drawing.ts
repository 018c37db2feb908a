/** The CPU time of a headless frame for each way of drawing, beside that of plain sprites. */

import { createRuntime } from '../host/node/index.ts';
import { printTable, timeInTurns } from './support/measure.ts';

const COUNT = 2000;
const FRAMES = 10;

/** Each is a Lua expression for one of the scene's nodes. */
const NODES = {
  sprites: 'sprite()',
  'grey sprites': 'sprite():setGLProgram(cc.GLProgramCache:getInstance():getGLProgram("ShaderUIGrayScale"))',
  'sprites with one shader': 'sprite():setGLProgram(program)',
  'filled rectangles': 'cc.DrawNode:create():drawSolidRect(cc.p(0, 0), cc.p(16, 16), ink)',
  dots: 'cc.DrawNode:create():drawDot(cc.p(0, 0), 8, ink)',
  'sprites, each in a rectangle': 'cc.ClippingRectangleNode:create(cc.rect(0, 0, 4, 4)):addChild(sprite())',
  'sprites, each in a stencil': 'cc.ClippingNode:create(sprite()):addChild(sprite())',
};

const main = (node: string): string => `
  local scene, ink = cc.Scene:create(), cc.c4f(1, 1, 1, 1)
  local program = cc.GLProgram:createWithByteArrays("", "void main() { gl_FragColor = vec4(1.0); }")
  local function sprite() return cc.Sprite:create():setTextureRect(cc.rect(0, 0, 16, 16)) end
  for i = 1, ${COUNT} do scene:addChild((${node}):setPosition(i * 37 % 960, i * 53 % 640)) end
  cc.Director:getInstance():runWithScene(scene)`;

const games = await Promise.all(
  Object.entries(NODES).map(async ([name, node]) => ({
    name,
    runtime: await createRuntime({ project: { 'src/main.lua': main(node) } }),
  })),
);
const times = timeInTurns(
  Object.fromEntries(
    games.map(({ name, runtime }) => [name, () => Array.from({ length: FRAMES }, () => runtime.step())]),
  ),
);

printTable([
  [`${COUNT} of`, 'ms a frame', 'x sprites', 'draw calls', 'quads'],
  ...games.map(({ name, runtime }) => {
    const { drawCalls, quads } = runtime.stats();
    return [name, (times[name] / FRAMES).toFixed(2), (times[name] / times.sprites).toFixed(1), drawCalls, quads];
  }),
]);
for (const { runtime } of games) runtime.dispose();
