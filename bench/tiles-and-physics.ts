/** Headless frame times: a tile map as it grows around the same view, and a pile of bodies as it grows. */

import { encode } from 'fast-png';
import { createRuntime, type Runtime } from '../host/node/index.ts';
import { printTable, timeInTurns } from './support/measure.ts';

const FRAMES = 30;
const TILE = 16;

function tileMap(side: number): Promise<Runtime> {
  const cells = Array.from({ length: side * side }, (_, i) => 1 + (i % 4));
  const size = `tilewidth="${TILE}" tileheight="${TILE}"`;
  const project = {
    'res/set.png': encode({ width: 4 * TILE, height: TILE, data: new Uint8Array(16 * TILE * TILE) }),
    'res/map.tmx': `<map width="${side}" height="${side}" ${size}>
      <tileset firstgid="1" ${size}><image source="set.png"/></tileset>
      <layer><data encoding="csv">${cells.join()}</data></layer></map>`,
    'src/main.lua':
      'cc.Director:getInstance():runWithScene(cc.Scene:create():addChild(cc.TMXTiledMap:create("map.tmx")))',
  };
  return createRuntime({ project });
}

async function pile(bodies: number): Promise<Runtime> {
  const main = `
    local scene = cc.Scene:createWithPhysics()
    local function put(body, x, y) scene:addChild(cc.Node:create():setPhysicsBody(body):setPosition(x, y)) end
    put(cc.PhysicsBody:createEdgeBox(cc.size(960, 640)), 480, 320)
    for i = 0, ${bodies - 1} do
      local body = i % 2 == 0 and cc.PhysicsBody:createCircle(8) or cc.PhysicsBody:createBox(cc.size(16, 16))
      put(body, 20 + i % 50 * 18.5 + math.random(), 12 + math.floor(i / 50) * 18)
    end
    cc.Director:getInstance():runWithScene(scene)`;
  const runtime = await createRuntime({ project: { 'src/main.lua': main }, seed: 1 });
  for (let frame = 0; frame < 120; frame++) runtime.step(1 / 60);
  return runtime;
}

const games = Object.entries({
  'map of 64 by 64': await tileMap(64),
  'map of 1,024 by 1,024': await tileMap(1024),
  'pile of 100 bodies': await pile(100),
  'pile of 500 bodies': await pile(500),
});
const play = (runtime: Runtime) => (): void => {
  for (let frame = 0; frame < FRAMES; frame++) runtime.step(1 / 60);
};
const times = timeInTurns(Object.fromEntries(games.map(([name, runtime]) => [name, play(runtime)])), 5);
printTable([
  ['Scene', 'ms a frame', 'quads'],
  ...games.map(([name, runtime]) => [name, (times[name] / FRAMES).toFixed(2), runtime.stats().quads]),
]);
for (const [, runtime] of games) runtime.dispose();
