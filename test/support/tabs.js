import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { serveFolder } from '../host/update/support.js';
import { ENGINE_FOLDER } from './browser.js';
import { launchChromiumTabs } from './drivers/chromium.js';
import { launchFirefox } from './drivers/firefox.js';
import { findFirefox, findWebKitDriver, OTHER_BROWSER_PACKAGES } from './drivers/programs.js';
import { launchWebKit } from './drivers/webkit.js';
import { STAGE } from './game.js';

function installed(program) {
  if (!program) throw new Error(`This test needs these packages of Debian: ${OTHER_BROWSER_PACKAGES.join(' ')}`);
  return program;
}

const LAUNCHERS = {
  Chromium: launchChromiumTabs,
  Firefox: (preferences) => launchFirefox(installed(findFirefox()), preferences),
  WebKit: () => launchWebKit(installed(findWebKitDriver())),
};

/** The other two are driven on a virtual display, which only Linux has. */
export const BROWSERS = process.platform === 'linux' ? Object.keys(LAUNCHERS) : ['Chromium'];

/** Gives the tests around it one browser. */
export function useTabs(name, settings) {
  let browser;
  beforeAll(async () => void (browser = await LAUNCHERS[name](settings)));
  afterAll(() => browser?.close());
  return { newTab: () => browser.newTab() };
}

/** `write` and `append` give what `close` gives, and `read` gives false for a missing file. */
export const SAVING = `defaults, files, failures = cc.UserDefault:getInstance(), cc.FileUtils:getInstance(), {}
  root = files:getWritablePath()
  function on(name, handler)
    director:getEventDispatcher():addEventListenerWithFixedPriority(cc.EventListenerCustom:create(name, handler), 1)
  end
  on("event_save_failed", function(event)
    failures[#failures + 1] = event:getUserData().key or event:getUserData().path:sub(#root + 1)
  end)
  function write(name, text, mode) local file = assert(io.open(root .. name, mode or "wb")) file:write(text) return file:close() end
  function append(name, text) return write(name, text, "ab") end
  function read(name) local file = io.open(root .. name, "rb") return file and file:read("*a") or false end `;

const PAGE = `<!doctype html><body style="margin:0"><canvas style="width:200px;height:200px;display:block"></canvas>
  <script>
    const log = { warnings: [], errors: [] };
    addEventListener('error', ({ message }) => log.errors.push(message));
    addEventListener('unhandledrejection', ({ reason }) => log.errors.push(String(reason)));
    async function boot(files, { draws, ...options }) {
      const { createRuntime } = await import('./index.js');
      const project = Object.fromEntries(files.map(([path, bytes]) => [path, Uint8Array.from(bytes)]));
      window.runtime = await createRuntime({
        project, data: 'game', lean: !draws, canvas: draws ? document.querySelector('canvas') : undefined,
        onWarning: (text) => log.warnings.push(text), onError: (text) => log.errors.push(text), ...options,
      });
    }
  </script>`;

/** A site on an origin of its own, and so with empty storage. `open` visits it in a new tab. */
export async function gameSite(browser, { headers = {} } = {}) {
  const host = await serveFolder(ENGINE_FOLDER);
  host.intercept = (path, response, bytes) => {
    const type = path === 'game' ? 'text/html' : 'text/javascript';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=600', ...headers });
    return response.end(path === 'game' ? PAGE : bytes);
  };

  /** A page with no game yet. */
  async function visit(tab) {
    tab ??= await browser.newTab();
    let isOpen = true;
    const close = () => isOpen && ((isOpen = false), tab.close());
    onTestFinished(close);
    const load = () => tab.goto(`${host.url}game`);
    await load();

    /** Runs a function in the page. Its arguments and its result are JSON. A test fails on an error in the page. */
    async function run(work, ...args) {
      const call = `Promise.resolve((${work})(...${JSON.stringify(args)}))`;
      const answer = await tab.evaluate(`${call}.then((value) => JSON.stringify({ value, errors: log.errors }))`);
      const { value, errors } = JSON.parse(answer);
      expect(errors).toEqual([]);
      return value;
    }
    const page = {
      tab,
      run,
      close,
      load,
      /** With `draws`, the game has the canvas. Other options go to `createRuntime`. */
      async boot(main = '', { files = {}, ...options } = {}) {
        const project = Object.entries({ 'src/main.lua': STAGE + SAVING + main, ...files });
        await run(
          'boot',
          project.map(([path, content]) => [path, [...Buffer.from(content)]]),
          options,
        );
        return page;
      },
      lua: (source) => run((chunk) => window.runtime.evaluate(chunk), source),
      get: (expression) => page.lua(`return ${expression}`),
      /** Runs Lua, and waits until what it wrote has been stored or refused. */
      async save(source = '') {
        await page.lua(source);
        await run(() => window.runtime.engine.files.saves.settled());
      },
      warnings: () => run('() => log.warnings'),
      async reload(main, options) {
        await load();
        return page.boot(main, options);
      },
    };
    return page;
  }
  return { url: host.url, visit, open: async (main, options) => (await visit()).boot(main, options) };
}
