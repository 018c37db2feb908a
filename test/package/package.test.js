import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { MINIMAL_GAME, SCRIPT_LIMIT, scriptBytes } from '../../bench/support/sites.ts';
import { useBrowser } from '../support/browser.js';
import { writeFiles } from '../support/files.js';
import { serveSite } from '../support/static-site.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const work = mkdtempSync(join(tmpdir(), 'moonstage-'));
const app = join(work, 'app');
const command = join(app, 'node_modules/.bin/moonstage');
const tool = (name) => join(CHECKOUT, 'node_modules/.bin', name);
const { newPage } = useBrowser();

/** Stock fengari would wrap the product at 32 bits, and print 5.0. */
const GAME = `{ 'src/main.lua': 'print(50000 * 50000, 10 / 2, cc.Node:create():setTag(7):getTag())' }`;
const PRINTED = '2500000000\t5\t7';

/** As from a user's shell, with none of the settings that npm and the test runner pass down. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST)/.test(name)),
);

function run(file, args, cwd = app) {
  return new Promise((resolve, reject) => {
    execFile(file, args, { cwd, env }, (error, stdout) =>
      error ? reject(new Error(error.message + stdout)) : resolve(stdout),
    );
  });
}

// A copy is packed, with no scripts, because `prepare` would build dist/ again under the other tests.
beforeAll(async () => {
  const copy = join(work, 'copy');
  const manifest = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  const { prepare: _, ...scripts } = manifest.scripts;
  for (const path of ['LICENSE', 'dist']) {
    cpSync(join(CHECKOUT, path), join(copy, path), {
      recursive: true,
      filter: (from) => from !== join(CHECKOUT, 'dist/types'),
    });
  }
  writeFiles(work, {
    'copy/package.json': JSON.stringify({ ...manifest, scripts }),
    'app/package.json': '{ "private": true, "type": "module" }',
  });
  await run(tool('tsc'), ['-p', 'tsconfig.types.json', '--noCheck', '--outDir', join(copy, 'dist/types')], CHECKOUT);
  const tarball = (await run('npm', ['pack', '--silent'], copy)).trim();
  await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', join(copy, tarball)]);
  await run(command, ['new', 'game']);
}, 300_000);

afterAll(() => rmSync(work, { recursive: true, force: true }));

test('the installed command runs, tests, serves and builds a new game', async () => {
  const dev = spawn(command, ['dev', 'game', '--port', '0'], { cwd: app, env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => dev.kill() && once(dev, 'exit'));
  let said = '';
  dev.stdout.on('data', (chunk) => (said += chunk));
  const [, tested] = await Promise.all([
    run(command, ['run', 'game', '--frames', '10']),
    run(command, ['test', 'game']),
    run(command, ['build', 'game', '--out', 'site']),
  ]);
  expect(tested).toContain('2 passed, 0 failed');
  expect(readFileSync(join(app, 'site/project.json'), 'utf8')).toContain('res/packed-atlases/atlas-1.png');
  await expect.poll(() => said).toMatch(/Serving dialogs[^]*Playing game at/);
  expect((await fetch(`${/http:\S+/.exec(said)[0]}engine/player.js`)).status).toBe(200);
});

test('playwright-core is not installed, and a screenshot says how to get it', async () => {
  await expect(run(command, ['run', 'game', '--screenshot', 'a.png'])).rejects.toThrow(
    'moonstage: a screenshot needs playwright-core; run `npm install --save-dev playwright-core`',
  );
});

test('the dependencies are exactly the packages that the Node bundle imports', () => {
  const read = (path) => readFileSync(join(app, 'node_modules/moonstage', path), 'utf8');
  const scripts = readdirSync(join(app, 'node_modules/moonstage/dist/node')).filter((name) => name.endsWith('.js'));
  const imports = scripts.flatMap((name) => [
    ...read(`dist/node/${name}`).matchAll(/(?:^import .*?|\bimport\()"((?:@[\w.-]+\/)?\w[\w.:-]*)/gm),
  ]);
  const { dependencies, peerDependencies } = JSON.parse(read('package.json'));
  expect(new Set(imports.map(([, name]) => name).filter((name) => !isBuiltin(name)))).toEqual(
    new Set(Object.keys({ ...dependencies, ...peerDependencies })),
  );
});

test('a plain Node script imports the engine and the server', async () => {
  writeFiles(app, {
    'plain.js': `
      import { createRuntime } from 'moonstage';
      import { createDialogServer } from 'moonstage/server';
      (await createRuntime({ project: ${GAME} })).dispose();
      console.log(typeof createDialogServer);`,
  });
  expect(await run(process.execPath, ['plain.js'])).toBe(`${PRINTED}\nfunction\n`);
});

test('its types accept a right use and refuse a wrong one, in a browser and in Node', async () => {
  const compilerOptions = { strict: true, noEmit: true, target: 'ES2022', skipLibCheck: true, types: [] };
  const config = (options) =>
    JSON.stringify({ compilerOptions: { ...compilerOptions, ...options }, files: ['user.ts'] });
  writeFiles(app, {
    'browser.json': config({ module: 'ESNext', moduleResolution: 'bundler', customConditions: ['browser'] }),
    'node.json': config({ module: 'NodeNext' }),
    'user.ts': `
      import { createRuntime, defineNamespace, t, type Runtime } from 'moonstage';
      const shop = defineNamespace('shop', '').func('double', '', [t.number], t.number, (_, price) => 2 * price);
      const runtime: Runtime = await createRuntime({ project: ${GAME}, bindings: [shop] });
      export const calls: number = runtime.stats().drawCalls;
      // @ts-expect-error There is no such runtime.
      await createRuntime({ project: 'game', vm: 'luajit' });
      // @ts-expect-error A number's codec gives no string.
      shop.func('size', '', [t.number], t.number, (_, price) => price.length);`,
  });
  expect(await Promise.all(['browser.json', 'node.json'].map((name) => run(tool('tsc'), ['-p', name])))).toEqual([
    '',
    '',
  ]);
});

test('a Vite app with no config builds with it, runs with no process, and is under 250 kB when lean', async () => {
  writeFiles(app, {
    'index.html': '<link rel="icon" href="data:,"><canvas></canvas><script type="module" src="/main.js"></script>',
    'main.js': `
      import { createRuntime } from 'moonstage';
      const lean = !location.hash;
      const project = lean ? { 'src/main.lua': ${JSON.stringify(MINIMAL_GAME)} } : ${GAME};
      createRuntime({ project, canvas: document.querySelector('canvas'), ...(lean && { lean }) }).then((runtime) => {
        runtime.step(1 / 60);
        if (!lean) console.log(typeof process, runtime.evaluate('return tolua.type(ccui.Button:create())'));
      });`,
  });
  await run(tool('vite'), ['build']);
  const host = await serveSite(join(app, 'dist'), { base: '/' });
  expect(await scriptBytes(await newPage(), host)).toBeLessThan(SCRIPT_LIMIT);
  const page = await newPage();
  const logged = [];
  page.on('console', (message) => message.type() === 'log' && logged.push(message.text()));
  page.on('pageerror', (error) => logged.push(error.message));
  await page.goto(`${host.url}#whole`);
  await expect.poll(() => logged).toEqual([PRINTED, 'undefined ccui.Button']);
});

test.for(['browser', 'node'])('each library bundled for %s has its licence notice', (bundle) => {
  const notices = readFileSync(join(app, 'node_modules/moonstage/dist', bundle, 'licenses.md'), 'utf8')
    .split(/^## /m)
    .slice(1);
  expect(notices.map((notice) => notice.split(' ')[0])).toEqual(expect.arrayContaining(['fengari', 'chipmunk']));
  expect(notices.filter((notice) => !/copyright/i.test(notice))).toEqual([]);
});
