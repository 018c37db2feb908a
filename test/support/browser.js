import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { CHROMIUM_SETTING, findOnPath, launchChromium } from '../../cli/run/chromium.ts';
import { DevServer } from '../../cli/dev/dev-server.ts';
import { folder, readPng } from './files.js';
import { STAGE } from './game.js';
import { hostGames } from './games-host.js';
import { VM } from './vm.js';

export const ENGINE_FOLDER = fileURLToPath(new URL('../../dist/browser', import.meta.url));

/** The headless shell is the same engine with no browser around it, and takes a third less CPU time. */
const PROGRAM = process.env[CHROMIUM_SETTING] ? undefined : findOnPath('chromium-headless-shell');
/** With no GPU, compositing in software is cheaper than compositing through emulated OpenGL. */
const FLAGS = ['--disable-gpu-compositing'];

/** One frame's pixels. Coordinates are device pixels from the lower left, as design coordinates are at scale 1. */
function picture(dataUrl) {
  const bytes = Buffer.from(dataUrl.split(',')[1], 'base64');
  const { width, height, data } = readPng(bytes);
  const at = (x, y) => [...data.subarray(4 * ((height - 1 - y) * width + x)).subarray(0, 3)];
  return { width, height, data, bytes, at };
}

/** Expects a colour within `tolerance` on each channel. */
export function expectColor(actual, expected, tolerance = 2) {
  expect(actual.map((channel, i) => (Math.abs(channel - expected[i]) <= tolerance ? expected[i] : channel))).toEqual(
    expected,
  );
}

/** Runs in the page. It ends the game, and leaves a canvas that has never had a context. */
function endGame() {
  window.runtime.dispose();
  const canvas = document.querySelector('canvas');
  canvas.getContext('webgl2').getExtension('WEBGL_lose_context')?.loseContext();
  const next = canvas.cloneNode();
  for (const name of ['width', 'height', 'style']) next.removeAttribute(name);
  document.body.replaceChildren(next);
}

/** Gives a test file one Chromium. Call it at the top level. */
export function useBrowser(flags = []) {
  let browser, shared, host;
  /** Tabs that have loaded the engine, and have no game. */
  const idle = [];
  beforeAll(async () => {
    browser = await launchChromium([...FLAGS, ...flags], PROGRAM);
    // Every pixel is drawn in software, and a page that plays by itself draws all the time.
    shared = await browser.newContext({ viewport: { width: 320, height: 240 } });
    // It keeps the context's window open, which is dear to make.
    await shared.newPage();
    host = await hostGames();
  });
  afterAll(() => Promise.all([browser?.close(), host?.close()]));

  /** A page that is closed after the test. Each test's server is an origin of its own, so most can share a context. */
  async function newPage(options = {}) {
    const needsOwnContext = Object.keys(options).some((key) => key !== 'viewport');
    const page = await (needsOwnContext ? browser.newPage(options) : shared.newPage());
    onTestFinished(() => page.close());
    if (options.viewport) await page.setViewportSize(options.viewport);
    return page;
  }

  /** Serves a folder as `dev` does, until the test ends. */
  async function serve(root, options = {}) {
    const server = await DevServer.start({ folder: root, engineFolder: ENGINE_FOLDER, vm: VM, ...options });
    onTestFinished(() => server.close());
    return server;
  }

  /**
   * Boots a game on a canvas that fills the page, like `play` of game.js. Frames pass only when the test steps them.
   * With `root`, it is that folder's game instead. Other options go to `createRuntime`.
   *
   * Loading the engine costs far more than a game does, so a tab goes on to a later test, unless this one fails, clicks
   * or takes `page`. With `context`, even an empty one, the tab is a new one.
   */
  async function open(main, files = {}, { width = 200, height = 200, context, root, ...options } = {}) {
    root ??= folder({ 'src/main.lua': STAGE + main, ...files });
    const path = host.add(await serve(root));
    const [printed, warnings, errors] = [[], [], []];
    const warm = context ? undefined : idle.pop();
    const page = warm ?? (await (context ? browser.newPage(context) : shared.newPage()));
    let isReusable = !context;
    const onError = (error) => errors.push(error.message);
    page.on('pageerror', onError);
    onTestFinished(async ({ task }) => {
      if (isReusable && task.result.state === 'pass') {
        await page.evaluate(endGame);
        idle.push(page.off('pageerror', onError));
      } else await page.close();
      expect(errors).toEqual([]);
    });
    await page.setViewportSize({ width, height });
    if (!warm) {
      await page.goto(`${host.url}?manual`);
      // As a string, because the test runner rewrites `import()` in functions.
      await page.evaluate(`import('./engine/index.js').then((api) => { window.api = api; })`);
    }
    await page.evaluate((url) => history.replaceState(null, '', url), `${path}?manual`);
    await page.evaluate(
      async (extra) => {
        const log = (window.log = { printed: [], warnings: [], errors: [] });
        window.runtime = await window.api.createRuntime({
          project: './',
          canvas: document.querySelector('canvas'),
          seed: 1,
          onPrint: (line) => log.printed.push(line),
          onWarning: (message) => log.warnings.push(message),
          onError: (message) => log.errors.push(message),
          ...extra,
        });
      },
      { vm: VM, ...options },
    );

    async function inPage(work, argument) {
      const result = await page.evaluate(work, argument);
      const logs = await page.evaluate(() => Object.values(window.log).map((lines) => lines.splice(0)));
      [printed, warnings, errors].forEach((lines, i) => lines.push(...logs[i]));
      return result;
    }
    const lua = (source) => inPage((chunk) => window.runtime.evaluate(chunk), source);
    const step = (frames = 1) =>
      inPage(async (count) => {
        for (let frame = 0; frame < count; frame++) {
          await window.runtime.engine.background.settled();
          window.runtime.step(1 / 60);
        }
        return window.runtime.stats();
      }, frames);

    await step(0);
    return {
      get page() {
        isReusable = false;
        return page;
      },
      root,
      printed,
      warnings,
      errors,
      takeErrors: () => errors.splice(0),
      lua,
      get: (expression) => lua(`return ${expression}`),
      /** Steps frames, and gives the stats. */
      step,
      /** A real click at a point counted from the lower left, and the frame that delivers it. */
      async click(x, y) {
        isReusable = false;
        await page.mouse.click(x, height - y);
        await step();
      },
      /** Steps a frame of no length, and gives its pixels. */
      async look() {
        const grab = async () => {
          const { engine } = window.runtime;
          await engine.background.settled();
          window.runtime.step(0);
          await engine.background.settled();
          engine.draw();
          return engine.platform.canvas.toDataURL();
        };
        return picture(await inPage(grab));
      },
    };
  }

  return { open, newPage, serve };
}
