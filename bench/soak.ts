/** Thirty simulated minutes of the demo against its server. Its figures are read in the same place after each lap. */

import { demoRig } from './support/demo.ts';
import { heapInUse, printTable, verdict } from './support/measure.ts';

const MINUTES = 30;
const STEP = 1 / 30;
/** The first laps compile code and fill caches. */
const WARM_UP_MINUTES = 8;
const HEAP_SLACK = 0.05;

const rig = await demoRig();
let seconds = 0;

async function until(condition: string, act = ''): Promise<void> {
  for (const start = seconds; !rig.lua(`${act} return not not (${condition})`);) {
    if (seconds - start > 120) throw new Error(`never true: ${condition}`);
    for (let frame = 0; frame < 10; frame++, seconds += STEP) await rig.step(STEP);
  }
}

async function goTo(map: string, x: number, y: number): Promise<void> {
  rig.lua(`game.hero:interrupt({ type = "move", map = "${map}", x = ${x}, y = ${y} })`);
  await until('game.hero:isIdle()');
}

/** Fights in the woods, crosses the border, comes home, talks, shops, and waits for every effect to end. */
async function lap(): Promise<void> {
  await goTo('woods', 792, 400);
  const kills = Number(rig.lua('return game.profile.kills'));
  const fight = 'if game.hero:isIdle() then game:cast(require("game.data").skills[math.random(9)].id) end';
  await until(`game.profile.kills >= ${kills + 4}`, fight);
  await goTo('dunes', 600, 552);
  await goTo('village', 744, 552);
  rig.lua('game:select(game.world:get("elder"))');
  await until('game:isTalking()');
  rig.lua('scene:getChildByName("DialogPanel").runner:close() game:buy("bread") game:use("bread")');
  await goTo('village', 744, 504);
  // The event's row would come and go in the count.
  await until('not game.quests:get("swarm")');
  await until(`game.now > ${Number(rig.lua('return game.now')) + 4} and not game.quests:get("swarm")`);
}

const readings = [];
while (seconds < 60 * MINUTES) {
  await lap();
  const { nodes, handlers } = rig.runtime.stats();
  readings.push({ minute: seconds / 60, nodes, handlers, heap: heapInUse() / 2 ** 20 });
}
await rig.close();

const [first, last] = [
  readings.find(({ minute }) => minute >= WARM_UP_MINUTES) ?? readings[0],
  readings[readings.length - 1],
];
printTable([
  ['minute', 'nodes', 'handlers', 'heap MiB, with the server'],
  ...readings.map(({ minute, nodes, handlers, heap }) => [minute.toFixed(1), nodes, handlers, heap.toFixed(1)]),
  [
    `flat from ${first.minute.toFixed(1)}`,
    verdict(last.nodes <= first.nodes),
    verdict(last.handlers <= first.handlers),
    verdict(last.heap <= first.heap * (1 + HEAP_SLACK)),
  ],
]);
