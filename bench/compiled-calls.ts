/** The cost of one `node:setPosition(x, y)` from compiled Lua, beside the same call from TypeScript. */

import { createRuntime, type Node } from '../host/node/index.ts';
import { printTable, timeInTurns, verdict } from './support/measure.ts';

const FAST_CALLS = 5_000_000;
const COMPILED_BAR = 3;
const COMPILED_MAIN = `
  plain, classed = cc.Node:create():retain(), class("Hero", cc.Node).new():retain()
  function viaBinding(node) for i = 1, ${FAST_CALLS} do node:setPosition(i, 2) end end
  function viaClass(node) for i = 1, ${FAST_CALLS} do node:setPosition(i, 2) end end`;

const compiled = await createRuntime({ project: { 'src/main.lua': COMPILED_MAIN }, vm: 'compiled' });
const target = compiled.evaluate('return plain') as Node;
const fast = timeInTurns({
  typescript() {
    for (let i = 1; i <= FAST_CALLS; i++) target.setPosition(i, 2);
  },
  binding: () => compiled.evaluate('viaBinding(plain)'),
  classed: () => compiled.evaluate('viaClass(classed)'),
});
compiled.dispose();

const fastRow = (name: string, ms: number): string[] => [
  name,
  ((1e6 * ms) / FAST_CALLS).toFixed(1),
  `${(ms / fast.typescript).toFixed(1)}x`,
];
printTable([
  ['setPosition, compiled', 'ns a call', 'times TypeScript', `bar: ${COMPILED_BAR}x`],
  fastRow('from TypeScript', fast.typescript),
  [...fastRow('from compiled Lua', fast.binding), verdict(fast.binding <= COMPILED_BAR * fast.typescript)],
  fastRow('on an instance of a Lua class', fast.classed),
]);
