/** The cost of one `node:setPosition(x, y)` from Lua: through the bindings, and through fengari-interop. */

import { createRuntime, type Node } from '../host/node/index.ts';
import { printTable, timeInTurns, verdict } from './support/measure.ts';

const CALLS = 100_000;
const BAR = 4;

const MAIN = `
  plain, classed = cc.Node:create():retain(), class("Hero", cc.Node).new():retain()
  local function mover(node)
    return function()
      for i = 1, ${CALLS} do node:setPosition(i, 2) end
    end
  end
  function prepare()
    viaBinding, viaClass, viaInterop = mover(plain), mover(classed), mover(require("js").global.benchNode)
  end
  function emptyLoop()
    for _ = 1, ${CALLS} do end
  end`;

const runtime = await createRuntime({ project: { 'src/main.lua': MAIN }, js: true });
const node = runtime.evaluate('return plain') as Node;
Object.assign(globalThis, { benchNode: node });
runtime.call('prepare');

const moves = (name: string, moved: Node) => (): void => {
  moved.x = 0;
  runtime.call(name);
  if (moved.x !== CALLS) throw new Error(`${name} did not move the node`);
};
const times = timeInTurns({
  empty: () => runtime.call('emptyLoop'),
  interop: moves('viaInterop', node),
  binding: moves('viaBinding', node),
  classed: moves('viaClass', runtime.evaluate('return classed') as Node),
});
runtime.dispose();

const microseconds = (ms: number): number => (1000 * (ms - times.empty)) / CALLS;
const gain = (ms: number): number => microseconds(times.interop) / microseconds(ms);
const row = (name: string, ms: number): string[] => [name, microseconds(ms).toFixed(2), `${gain(ms).toFixed(1)}x`];
printTable([
  ['setPosition from Lua', 'us a call', 'cheaper than interop', `bar: ${BAR}x`],
  row('fengari-interop', times.interop),
  [...row('binding', times.binding), verdict(gain(times.binding) >= BAR)],
  row('binding, on an instance of a Lua class', times.classed),
]);
