// How long the game stands still when one price changes in a configuration file of 2.7 MB.

import { createRuntime } from '../host/node/index.ts';
import { cpuMs, median, printTable, verdict } from './support/measure.ts';

const BAR_MS = 300;
const ROUNDS = 7;
const ROWS = 16_400;

const fields = (id: number, price: number): string =>
  `id = ${id}, name = "Item number ${id}", price = ${price}, stackable = true, drops = { ${id % 13}, 2, 3 }, ` +
  `icon = "icons/${id}.png", level = ${id % 60}, text = "What the item does."`;

/** As tools export a sheet. Each is given what goes between the braces of each row. */
const LAYOUTS: Record<string, (rows: string[]) => string> = {
  'a list': (rows) => `return {\n${rows.map((row) => `{ ${row} },\n`).join('')}}`,
  'rows by id': (rows) =>
    `local items = {\n${rows.map((row, i) => `[${i + 1}] = { ${row} },\n`).join('')}}\nreturn items`,
  'a statement for each row': (rows) =>
    `local items = {}\n${rows.map((row, i) => `items[${i + 1}] = { ${row} }\n`).join('')}return items`,
  'a list, an index and a function': (rows) => `local items = {\n${rows.map((row) => `{ ${row} },\n`).join('')}}
    local byName = {} for _, item in ipairs(items) do byName[item.name] = item end
    function items.named(name) return byName[name] end return items`,
};

/** @param sourceMaps As `dev` has it. */
async function measure(layout: string, sourceMaps: boolean): Promise<(string | number)[]> {
  const write = (price: number, length = ROWS): Uint8Array => {
    const rows = Array.from({ length }, (_, i) => fields(i + 1, i + 1 === ROWS / 2 ? price : i % 997));
    return new TextEncoder().encode(LAYOUTS[layout](rows));
  };
  const project = { 'src/main.lua': `held = require("items")[${ROWS / 2}]`, 'src/items.lua': write(0) };
  const runtime = await createRuntime({ project, sourceMaps });
  const times: number[] = [];
  for (let price = 1; price <= ROUNDS; price++) {
    const source = write(price);
    const start = cpuMs();
    const result = runtime.reload('items', source);
    times.push(cpuMs() - start);
    if (!result.ok) throw new Error(result.message);
    if (runtime.evaluate('return held.price') !== price) throw new Error(`${layout} did not take its edit`);
  }
  const [longer, start] = [write(ROUNDS, ROWS + 1), cpuMs()];
  if (!runtime.reload('items', longer).ok) throw new Error(`${layout} did not take a new row`);
  const adding = cpuMs() - start;
  runtime.dispose();
  const size = (project['src/items.lua'].length / 1e6).toFixed(1);
  const slowest = Math.max(...times);
  return [
    layout,
    size,
    String(sourceMaps),
    median(times).toFixed(0),
    slowest.toFixed(0),
    verdict(slowest <= BAR_MS),
    adding.toFixed(0),
  ];
}

const rows = [];
for (const layout of Object.keys(LAYOUTS)) {
  for (const sourceMaps of [false, true]) rows.push(await measure(layout, sourceMaps));
}
printTable([
  ['layout', 'MB', 'source maps', 'median ms', 'slowest ms', `slowest within ${BAR_MS} ms`, 'adding a row, ms'],
  ...rows,
]);
