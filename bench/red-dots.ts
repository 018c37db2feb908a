// What one leaf's change costs in a small tree of red dots and in a large one.

import { createRuntime } from '../host/node/index.ts';
import { heapInUse, printTable, timeInTurns, verdict } from './support/measure.ts';

const CHANGES = 2000;
/** The most that the large tree may cost, relative to the small one, to count as the same. */
const BAR = 1.25;

/** Both trees are equally deep. Every leaf has a predicate, an event of its own and a watcher. */
const MAIN = `
local RedDots = require("moonstage.red_dots")
local dispatcher = cc.Director:getInstance():getEventDispatcher()
local dots, lit, paths, total = RedDots.new(), {}, {}, 0

function build(leaves)
  local function isLit(path) return lit[path] end
  for leaf = 1, leaves do
    paths[leaf] = ("root/%d/%d"):format(leaf % math.sqrt(leaves), leaf)
    dots:define(paths[leaf], { predicate = isLit, events = { paths[leaf] } })
    dots:watch(paths[leaf], function() end)
  end
  dots:watch("root", function(count) total = count end)
  dots:flush()
end

function instructionsOf(times, among)
  local count = 0
  debug.sethook(function() count = count + 1 end, "", 1)
  change(times, among)
  debug.sethook()
  return count / times
end

function change(times, among)
  for _ = 1, times do
    local path, before = paths[math.random(among)], total
    lit[path] = not lit[path]
    dispatcher:dispatchCustomEvent(path)
    dots:flush()
    assert(total == before + (lit[path] and 1 or -1), "the root did not hear of the change")
  end
end`;

async function tree(leaves: number) {
  const runtime = await createRuntime({ project: { 'src/main.lua': MAIN }, seed: 1, vm: 'fengari' });
  runtime.evaluate(`build(${leaves})`);
  return runtime;
}

const small = await tree(100);
const heapBefore = heapInUse();
const large = await tree(10_000);
const megabytes = (heapInUse() - heapBefore) / 2 ** 20;
const each = (ms: number): string => ((ms * 1000) / CHANGES).toFixed(1);

/** A different leaf each time does the same work, but in the large tree it also misses the processor's caches. */
function compare(name: string, amongSmall: number, amongLarge: number): string[] {
  const times = timeInTurns(
    {
      small: () => small.evaluate(`change(${CHANGES}, ${amongSmall})`),
      large: () => large.evaluate(`change(${CHANGES}, ${amongLarge})`),
    },
    15,
  );
  const ratio = times.large / times.small;
  return [name, each(times.small), each(times.large), ratio.toFixed(2), verdict(ratio <= BAR)];
}

printTable([
  ['a change of', 'us among 100', 'us among 10,000', 'ratio', `within ${BAR}`],
  compare('one leaf', 1, 1),
  compare('any of 100 leaves', 100, 100),
  compare('any leaf at random', 100, 10_000),
]);
const instructions = (runtime: typeof small, among: number): string =>
  (runtime.evaluate(`return instructionsOf(${CHANGES}, ${among})`) as number).toFixed(0);
printTable([
  ['Lua instructions a change among 100', 'among 10,000', 'MiB of the large tree'],
  [instructions(small, 100), instructions(large, 10_000), megabytes.toFixed(0)],
]);
small.dispose();
large.dispose();
