// Each bench/*.ts is a script that prints its figures. They run one at a time, bundled as the package is, each in a
// process of its own. `npm run bench -- sprites calls` runs just those.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { build, loadConfigFromFile } from 'vite';

const OUT = 'node_modules/.cache/bench';

const known = readdirSync('bench').flatMap((file) => (file.endsWith('.ts') ? [file.slice(0, -3)] : []));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

const { config } = await loadConfigFromFile({ command: 'build', mode: 'node' });
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const name of chosen) {
  const rolldownOptions = { input: { [name]: `bench/${name}.ts` } };
  await build({ ...config, configFile: false, build: { ...config.build, outDir: OUT, rolldownOptions } });
  console.log(`\n## ${name}\n`);
  const { status } = spawnSync(process.execPath, ['--expose-gc', `${OUT}/${name}.js`], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
