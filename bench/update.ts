// What an update of one file costs as the project grows. Each step runs against a site on loopback and a data folder.

import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRuntime, type Runtime } from '../host/node/index.ts';
import { publish, writeKeys } from '../cli/release/publish.ts';
import { median, printTable, verdict } from './support/measure.ts';

const [FEW, MANY] = [500, 5000];
const ROUNDS = 3;
/** How much worse than proportional a figure may grow and still count as linear. */
const LINEAR_SLACK = 1.5;
const MAIN = { 'src/main.lua': 'Changed = require("m0")' };

const moduleOf = (i: number, edit: number): string => `return { id = ${i}, edit = ${edit} } --${'.'.repeat(2000)}`;

function memoryInUse(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function timed<T>(work: () => T | Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function updateNow({ updater }: Runtime): Promise<void> {
  if (!(await updater?.check())) throw new Error('no release was offered');
  await updater?.download();
  if (!(await updater?.apply('now'))?.live) throw new Error('the release was not applied');
}

async function measure(count: number) {
  const root = mkdtempSync(join(tmpdir(), 'moonstage-bench-'));
  const [source, site, data] = ['project', 'site', 'data'].map((name) => join(root, name));
  let served: [string, number][] = [];
  const server = createServer(({ url = '' }, response) => {
    const bytes = readFileSync(join(site, url));
    served.push([url, bytes.length]);
    response.end(bytes);
  });
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    writeKeys(root);
    const [privateKey, publicKey] = ['private.pem', 'public.pem'].map((name) => readFileSync(join(root, name), 'utf8'));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const boot = (): Promise<Runtime> => createRuntime({ project: MAIN, data, update: { url, publicKey } });
    mkdirSync(join(source, 'src'), { recursive: true });
    writeFileSync(join(source, 'src/main.lua'), MAIN['src/main.lua']);
    for (let i = 0; i < count - 1; i++) writeFileSync(join(source, `src/m${i}.lua`), moduleOf(i, 0));
    publish({ source, site, privateKey });

    const [install, first] = await timed(boot);
    first.dispose();
    const empty = memoryInUse();
    const [restart, runtime] = await timed(boot);
    const [releases, updates]: number[][] = [[], []];
    for (let edit = 1; edit <= ROUNDS; edit++) {
      writeFileSync(join(source, 'src/m0.lua'), moduleOf(0, edit));
      releases.push((await timed(() => publish({ source, site, privateKey })))[0]);
      served = [];
      updates.push((await timed(() => updateNow(runtime)))[0]);
      if (runtime.evaluate('return Changed.edit') !== edit) throw new Error('the game does not run the new file');
    }
    const memory = (memoryInUse() - empty) / 2 ** 20;
    runtime.dispose();
    const figures = {
      'first install of all files, ms': install,
      'boot from the store, ms': restart,
      'release with one file changed, ms': median(releases),
      'check, download and apply it, ms': median(updates),
      'memory of the updated game, MiB': memory,
    };
    return { figures, served };
  } finally {
    server.close().closeAllConnections();
    rmSync(root, { recursive: true });
  }
}

await measure(50);
const [few, many] = [await measure(FEW), await measure(MANY)];

printTable([
  ['', `${FEW} files`, `${MANY} files`, 'growth', `linear (up to ${(LINEAR_SLACK * MANY) / FEW}x)`],
  ...Object.entries(few.figures).map(([name, small]) => {
    const large = many.figures[name as keyof typeof many.figures];
    const linear = large / small <= (LINEAR_SLACK * MANY) / FEW;
    return [name, small.toFixed(1), large.toFixed(1), `${(large / small).toFixed(1)}x`, verdict(linear)];
  }),
]);
console.log();
printTable([[`Transferred when 1 file of ${MANY} changes`, 'bytes'], ...many.served]);
const kinds = many.served.map(([url]) => url.split('/')[1]).join();
console.log(`That file and the manifest only: ${verdict(kinds === 'release.json,blobs')}`);
