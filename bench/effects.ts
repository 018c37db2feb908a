/** The time and the garbage of a headless frame of many actions or particles, beside one of still sprites. */

import { createRuntime } from '../host/node/index.ts';
import { garbageOf, printTable, timeInTurns } from './support/measure.ts';

const COUNT = 10_000;
const FRAMES = 20;

const sprites = (action: string): string => `
  for i = 1, ${COUNT} do
    local sprite = cc.Sprite:create():setContentSize(8, 8):setPosition(i % 800, i % 600)
    scene:addChild(sprite)
    local action = ${action}
    if action then sprite:runAction(cc.RepeatForever:create(cc.Sequence:create(action, action:reverse()))) end
  end`;

const MOVE = 'cc.MoveBy:create(0.5, cc.p(40, 20))';
const SCENES = {
  'still sprites': sprites('nil'),
  'sprites moving': sprites(MOVE),
  'sprites moving, turning and fading': sprites(
    `cc.Spawn:create(cc.EaseSineIn:create(${MOVE}), cc.RotateBy:create(0.5, 90), cc.FadeOut:create(0.5))`,
  ),
  particles: `scene:addChild(cc.ParticleGalaxy:createWithTotalParticles(${COUNT}))`,
};

const work: Record<string, () => void> = {};
for (const [name, build] of Object.entries(SCENES)) {
  const main = `local scene = cc.Scene:create() cc.Director:getInstance():runWithScene(scene) ${build}`;
  const runtime = await createRuntime({ project: { 'src/main.lua': main }, seed: 1 });
  for (let frame = 0; frame < 300; frame++) runtime.step(1 / 60);
  work[name] = () => {
    for (let frame = 0; frame < FRAMES; frame++) runtime.step(1 / 60);
  };
}

const times = timeInTurns(work);
printTable([
  [`${COUNT} of`, 'ms a frame', 'against still', 'bytes of garbage each, a frame'],
  ...Object.entries(times).map(([name, ms]) => [
    name,
    (ms / FRAMES).toFixed(2),
    `${(ms / times['still sprites']).toFixed(1)}x`,
    (garbageOf(work[name]) / FRAMES / COUNT).toFixed(1),
  ]),
]);
