/** What a player of a large game waits for before the first frame, and the memory that its start takes. */

import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { launchChromium } from '../cli/run/chromium.ts';
import { printTable, verdict } from './support/measure.ts';
import { buildSite, type Host, hostFolder, MINIMAL_GAME, openUntilDrawn } from './support/sites.ts';

/** Names a project of your own, to be measured too. */
const OTHER_GAME = process.env.MOONSTAGE_BENCH_GAME;
const FILE_SIZE = 25_000;
const START_MODULES = 100;
/** In bytes, gzipped. */
const START_LIMIT = 5e6;

/** Starts a site in Node, and prints its resident memory at the first frame and at its highest, in MiB. */
const PLAYER = `
const { createRuntime } = await import(${JSON.stringify(pathToFileURL(resolve('dist/node/index.js')))});
const [project, data] = process.argv.slice(1);
const runtime = await createRuntime({ project, data, allowHosts: [], onPrint() {}, onWarning() {} });
runtime.step();
// The system's own figure for the highest would count the memory of the parent process.
const sample = () => process.memoryUsage.rss() / 2 ** 20;
const atStart = sample();
let highest = atStart;
while (runtime.engine.frames < 10 || !runtime.evaluate('return require("moonstage.downloads").status().complete')) {
  runtime.step();
  highest = Math.max(highest, sample());
  await new Promise((resolve) => setTimeout(resolve, 20));
}
runtime.dispose();
console.log(JSON.stringify([atStart, highest]));`;

const work = mkdtempSync(join(tmpdir(), 'moonstage-first-frame-'));

/** Every such game has the same start. The rest is data that does not compress, and that no script reads. */
function gameOf(files: number, largeFileSize = 0): string {
  const root = mkdtempSync(join(work, 'game-'));
  mkdirSync(join(root, 'src'));
  const main = `for i = 1, ${START_MODULES} do require("m" .. i) end require("moonstage.downloads") ${MINIMAL_GAME}`;
  writeFileSync(join(root, 'src/main.lua'), main);
  for (let i = 1; i <= START_MODULES; i++) {
    const rows = Array.from({ length: 500 }, (_, row) => `{ id = ${row}, price = ${(i * row * 7919) % 10007} }`);
    writeFileSync(join(root, `src/m${i}.lua`), `return { ${rows.join(',\n')} }`);
  }
  for (let i = 0; i < files; i++) {
    const folder = join(root, `res/zone${Math.floor(i / 200)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `part${i}.bin`), randomBytes(FILE_SIZE));
  }
  if (largeFileSize > 0) writeFileSync(join(root, 'res/large.bin'), randomBytes(largeFileSize));
  return root;
}

/** The paths that Chromium has asked for when the first frame has been drawn. */
async function fetchedFirst(host: Host): Promise<string[]> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const requests: [path: string, at: number][] = [];
    page.on('request', (request) => requests.push([request.url().slice(host.url.length), Date.now()]));
    const ms = await openUntilDrawn(page, host.url);
    const drawnAt = ms + (await page.evaluate<number>('performance.timeOrigin'));
    return requests.filter(([, at]) => at <= drawnAt).map(([path]) => path);
  } finally {
    await browser.close();
  }
}

async function memoryOf(host: Host, data: string): Promise<[atStart: number, highest: number]> {
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', PLAYER, host.url, data]);
  return JSON.parse(stdout) as [number, number];
}

async function measure(project: string) {
  const [site, data] = [join(work, 'site'), join(work, 'data')];
  buildSite(project, site, '--force');
  const host = await hostFolder(site);
  const gzipped = (path: string): number => gzipSync(readFileSync(join(site, path))).length;
  try {
    const blobs = (await fetchedFirst(host)).filter((path) => path.startsWith('blobs/'));
    host.served.clear();
    const [, downloading] = await memoryOf(host, data);
    const requests = host.served.size;
    const [returning] = await memoryOf(host, data);
    const bytes = blobs.reduce((sum, path) => sum + gzipped(path), 0);
    return { bytes, first: blobs.length, manifest: gzipped('project.json'), requests, returning, downloading };
  } finally {
    host.close();
    for (const folder of [site, data]) rmSync(folder, { recursive: true, force: true });
  }
}

try {
  const games: [name: string, make: () => string][] = [
    ['50 MB in 2,000 files', () => gameOf(2000)],
    ['the same, and a file of 400 MB', () => gameOf(2000, 400e6)],
    ['500 MB in 20,000 files', () => gameOf(20_000)],
  ];
  if (OTHER_GAME) games.push([basename(OTHER_GAME), () => OTHER_GAME]);
  const results = [];
  for (const [name, make] of games) results.push({ name, ...(await measure(make())) });
  printTable([
    [
      'game',
      'kB before the first frame',
      'requests',
      'manifest, kB',
      'requests in all',
      'MiB at a later start',
      'MiB at most',
    ],
    ...results.map(({ name, bytes, first, manifest, requests, returning, downloading }) => [
      name,
      ...[bytes / 1000, first, manifest / 1000, requests, returning, downloading].map((figure) => figure.toFixed(0)),
    ]),
  ]);
  console.log(`Each starts after at most 5 MB: ${verdict(results.every(({ bytes }) => bytes <= START_LIMIT))}`);
  console.log(`The 500 MB game waits for no more than the 50 MB one: ${verdict(results[2].bytes <= results[0].bytes)}`);
} finally {
  rmSync(work, { recursive: true });
}
