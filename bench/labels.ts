/** What text costs a frame on the CPU, headless: layout, glyph look-ups and batching, but not drawing new glyphs. */

import { createRuntime } from '../host/node/index.ts';
import { printTable, timeInTurns } from './support/measure.ts';

const [LABELS, CHANGED, FRAMES] = [1000, 100, 60];

async function stage(item: string): Promise<Awaited<ReturnType<typeof createRuntime>>> {
  const main = `local scene, items, count = cc.Scene:create(), {}, 0
    cc.Director:getInstance():runWithScene(scene)
    for i = 1, ${LABELS} do
      items[i] = ${item}
      scene:addChild(items[i]:setPosition(60 + i * 37 % 840, 20 + i * 53 % 600))
    end
    function change(prefix)
      for _ = 1, ${CHANGED} do
        count = count + 1
        items[count % ${LABELS} + 1]:setString(prefix .. 10000 + count * 7 % 90000)
      end
    end`;
  return createRuntime({ project: { 'src/main.lua': main } });
}

const label = 'cc.Label:createWithSystemFont("HP 10000", "Arial", 18)';
const cases = {
  [`${LABELS} labels, none changing`]: { item: label, prefix: undefined },
  [`${CHANGED} of them changing`]: { item: label, prefix: 'HP ' },
  'the same in Chinese, wrapped': { item: `${label}:setMaxLineWidth(80)`, prefix: '获得金币：' },
  'the same as the second, outlined': { item: `${label}:enableOutline(cc.BLACK, 2)`, prefix: 'HP ' },
};
const runs = await Promise.all(
  Object.entries(cases).map(async ([name, { item, prefix }]) => ({ name, prefix, runtime: await stage(item) })),
);

const play = ({ runtime, prefix }: (typeof runs)[number]): void => {
  for (let frame = 0; frame < FRAMES; frame++) {
    if (prefix) runtime.call('change', prefix);
    runtime.step();
  }
};
const times = timeInTurns(Object.fromEntries(runs.map((run) => [run.name, () => play(run)])));
const rows = runs.map(({ name, runtime }) => {
  const { quads, drawCalls } = runtime.stats();
  runtime.dispose();
  return [name, (times[name] / FRAMES).toFixed(2), quads, drawCalls];
});
printTable([['scene', 'ms a frame', 'quads', 'draw calls'], ...rows]);
