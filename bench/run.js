// Each bench/*.ts is a script that prints its figures. They run one at a time, bundled as the package is, each in a
// process of its own. `npm run bench -- scenes calls` runs just those. Their tables are also written to RESULTS.

import { execSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { build, loadConfigFromFile } from 'vite';

const OUT = 'node_modules/.cache/bench';
const TABLES = `${OUT}/tables.jsonl`;
const RESULTS = 'bench-results.json';
/** The benchmarks that need the packages of bench/peers. */
const WITH_PEERS = ['lua', 'scenes'];

const known = readdirSync('bench').flatMap((file) => (file.endsWith('.ts') ? [file.slice(0, -3)] : []));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

if (chosen.some((name) => WITH_PEERS.includes(name))) {
  execSync('npm install --no-audit --no-fund', { cwd: 'bench/peers', stdio: 'inherit' });
  execSync('npx tsc -p bench/peers', { stdio: 'inherit' });
}

const { config } = await loadConfigFromFile({ command: 'build', mode: 'node' });
const machine = `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`;
const results = { format: 1, date: new Date().toISOString(), machine, benchmarks: {} };
console.log(machine);
for (const name of chosen) {
  const rolldownOptions = { ...config.build.rolldownOptions, input: { [name]: `bench/${name}.ts` } };
  await build({ ...config, configFile: false, build: { ...config.build, outDir: OUT, rolldownOptions } });
  console.log(`\n## ${name}\n`);
  writeFileSync(TABLES, '');
  const env = { ...process.env, BENCH_TABLES: TABLES };
  const { status } = spawnSync(process.execPath, ['--expose-gc', `${OUT}/${name}.js`], { stdio: 'inherit', env });
  if (status !== 0) process.exitCode = 1;
  const tables = readFileSync(TABLES, 'utf8').split('\n').filter(Boolean).map(tableOf);
  results.benchmarks[name] = { completed: status === 0, tables };
  writeFileSync(RESULTS, `${JSON.stringify(results, undefined, 2)}\n`);
}
console.log(`\nThe tables are also in ${RESULTS}.`);

/** A cell that is a figure, such as `1.5`, `1,024` or `0.30x`, becomes a number. */
function tableOf(line) {
  const figure = (cell) => (/^[\d,]+(\.\d+)?x?$/.test(cell) ? Number(`${cell}`.replace(/[,x]/g, '')) : cell);
  const [columns, ...rows] = JSON.parse(line);
  return { columns, rows: rows.map((row) => row.map(figure)) };
}
