/** The gzipped JavaScript that Chromium fetches to play a game, counted at the server. */

import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { writeKeys } from '../cli/release/publish.ts';
import { launchChromium } from '../cli/run/chromium.ts';
import { writeAtomically } from '../host/node/disk.ts';
import { printTable, verdict } from './support/measure.ts';
import { buildSite, hostFolder, MINIMAL_GAME, SCRIPT_LIMIT, scriptBytes } from './support/sites.ts';

const work = mkdtempSync(join(tmpdir(), 'moonstage-size-'));
const newFolder = (): string => mkdtempSync(join(work, 'case-'));

function siteOf(project: string, ...flags: string[]): string {
  const site = newFolder();
  buildSite(project, site, ...flags);
  return site;
}

function minimalSite(more = '', ...flags: string[]): string {
  const project = newFolder();
  writeAtomically(join(project, 'src/main.lua'), MINIMAL_GAME + more);
  return siteOf(project, ...flags);
}

function publicKey(): string {
  const keys = newFolder();
  writeKeys(keys);
  return join(keys, 'public.pem');
}

async function viteApp(lean: boolean): Promise<string> {
  const root = newFolder();
  const options = JSON.stringify({ project: { 'src/main.lua': MINIMAL_GAME }, lean });
  writeAtomically(join(root, 'index.html'), '<canvas></canvas><script type="module" src="/main.js"></script>');
  writeAtomically(
    join(root, 'main.js'),
    `import { createRuntime } from 'moonstage';
    createRuntime({ ...${options}, canvas: document.querySelector('canvas') }).then((runtime) => runtime.start());`,
  );
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(process.cwd(), join(root, 'node_modules/moonstage'), 'junction');
  await build({ root, configFile: false, logLevel: 'error' });
  return join(root, 'dist');
}

const browser = await launchChromium();
try {
  const cases: [name: string, site: string, hasBar?: true][] = [
    ['minimal game, built site', minimalSite(), true],
    ['minimal game, Vite app with lean', await viteApp(true), true],
    ['minimal game, Vite app', await viteApp(false), true],
    ['site with widgets', minimalSite('ccui.Button:create()')],
    ['site with physics', minimalSite('cc.PhysicsBody:create()')],
    ['site that computes names', minimalSite('local _ = _G')],
    ['site with updates', minimalSite('require "moonstage.update"', '--public-key', publicKey())],
    ['site on fengari', minimalSite('', '--vm', 'fengari')],
    ['the demo', siteOf('scripts/game')],
  ];
  const rows = [['JavaScript fetched', 'kB gzipped', `bar: ${SCRIPT_LIMIT / 1000} kB`]];
  for (const [name, site, hasBar] of cases) {
    const [host, page] = [await hostFolder(site), await browser.newPage()];
    const bytes = await scriptBytes(page, host).finally(host.close);
    await page.close();
    rows.push([name, (bytes / 1000).toFixed(1), hasBar ? verdict(bytes < SCRIPT_LIMIT) : '']);
  }
  printTable(rows);
} finally {
  await browser.close();
  rmSync(work, { recursive: true });
}
