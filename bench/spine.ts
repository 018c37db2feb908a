/**
 * 200 animated skeletons with weighted meshes: the time, garbage and memory headless, and the CPU time in Chromium beside
 * PixiJS's Spine 3.8 runtime. That runtime needs a Spine licence, so it is not installed here: run
 * `npm install pixi.js@7 @pixi-spine/runtime-3.8` in another folder, and name that in `SPINE_PEER`.
 * `SPINE_CHARACTER=FILE.json,FILE.atlas,SKIN,ANIMATION,SCALE` plays a skeleton of your own.
 */

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launchChromium } from '../cli/run/chromium.ts';
import { readAtlas } from '../core/spine/read/atlas.ts';
import { createRuntime, type Node } from '../host/node/index.ts';
import { bundlePage, compareInPage } from './scenes/page.ts';
import { type Character, CHARACTERS, headStart, placeOf, projectOf, STEP } from './spine/plan.ts';
import { garbageOf, heapInUse, median, printTable, timeInTurns, verdict } from './support/measure.ts';

const FOX = 'examples/gallery/res/spine/fox.json,examples/gallery/res/spine/fox.atlas,red,walk,0.16';
const [BAR, GOAL] = [0.7, 0.4];
const FRAMES = 60;
const MEASURED_INSTANCES = 2000;

const [jsonFile, atlasFile, skin, animation, scale] = (process.env.SPINE_CHARACTER ?? FOX).split(',');
const page = readAtlas(readFileSync(atlasFile)).pages[0].name;
const character: Character = {
  json: readFileSync(jsonFile, 'utf8'),
  atlas: readFileSync(atlasFile, 'utf8'),
  page,
  image: [...readFileSync(join(dirname(atlasFile), page))],
  skin,
  animation,
  scale: Number(scale),
};

async function measureHeadless(): Promise<void> {
  const runtime = await createRuntime({ project: projectOf(character) });
  for (let i = 0; i < CHARACTERS; i++) runtime.call('add', ...placeOf(i), headStart(i));
  runtime.step(0);
  const scene = runtime.engine.director.runningScene as Node;
  const playAt = (x: number) => (): void => {
    scene.x = x;
    for (let frame = 0; frame < FRAMES; frame++) runtime.step(STEP);
  };
  const work = { 'on screen': playAt(0), 'off screen': playAt(5000) };
  const times = timeInTurns(work);
  printTable([
    [`${CHARACTERS} skeletons, headless`, 'ms a frame', 'bytes of garbage a frame', 'draw calls', 'triangles'],
    ...Object.entries(work).map(([name, run]) => [
      name,
      (times[name as keyof typeof work] / FRAMES).toFixed(2),
      (garbageOf(run) / FRAMES).toFixed(0),
      runtime.stats().drawCalls,
      2 * runtime.stats().quads,
    ]),
  ]);

  const inUse = (): number => heapInUse() + process.memoryUsage().arrayBuffers;
  const [before, start] = [inUse(), performance.now()];
  for (let i = 0; i < MEASURED_INSTANCES; i++) runtime.call('add', 0, 0, 0);
  const milliseconds = performance.now() - start;
  runtime.step(STEP);
  printTable([
    ['one more instance', 'bytes', 'microseconds to make'],
    ['', ((inUse() - before) / MEASURED_INSTANCES).toFixed(0), ((1000 * milliseconds) / MEASURED_INSTANCES).toFixed(0)],
  ]);
  runtime.dispose();
}

async function measureBeside(peerFolder: string): Promise<void> {
  const script = await bundlePage('bench/peers/spine.js', { peer: join(peerFolder, 'node_modules') });
  const browser = await launchChromium();
  try {
    const [ours, peer] = await compareInPage(browser, script, `compare(${JSON.stringify(character)})`, 'spine');
    const ratio = median(ours.cpu) / median(peer.cpu);
    printTable([
      [`${CHARACTERS} skeletons, in Chromium`, 'ms', "PixiJS's ms", 'ratio', 'bar', 'goal', 'pixels differing'],
      [
        '',
        ...[ours, peer].map(({ cpu }) => median(cpu).toFixed(2)),
        `${ratio.toFixed(2)}x`,
        ...[BAR, GOAL].map((aim) => `${aim}x ${verdict(ratio <= aim)}`),
        `${peer.differing} of ${peer.covered}`,
      ],
    ]);
  } finally {
    await browser.close();
  }
}

await measureHeadless();
if (process.env.SPINE_PEER) await measureBeside(process.env.SPINE_PEER);
else console.log("Set SPINE_PEER to compare with PixiJS's runtime, as the top of bench/spine.ts says.");
