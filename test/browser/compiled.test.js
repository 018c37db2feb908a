import { decode } from '@jridgewell/sourcemap-codec';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { folder } from '../support/files.js';

const { newPage, serve } = useBrowser();

const MAIN = `local function tick()
  local answer = 42
  print(pcall(require, "js"), answer)
end
cc.Director:getInstance():getScheduler():scheduleScriptFunc(tick, 0, false)`;

async function openPage(vm, prepare = async () => {}) {
  const server = await serve(folder({ 'src/main.lua': MAIN }), { vm });
  const page = await newPage();
  const logs = [];
  page.on('console', (message) => logs.push(message.text()));
  await prepare(page, server);
  await page.goto(server.url);
  return { page, logs };
}

test("where a page's policy forbids generated code, the game runs on fengari and says why", async () => {
  const { logs } = await openPage('compiled', (page, server) =>
    page.route(server.url, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        headers: { ...response.headers(), 'content-security-policy': "script-src 'self'" },
      });
    }),
  );
  await expect.poll(() => logs).toContain('false\t42');
  expect(logs).toContainEqual(expect.stringContaining('forbids generated code'));
});

test("the browser's debugger gets the Lua source, and can stop in it and see its locals", async () => {
  const { page, logs } = await openPage('compiled');
  await expect.poll(() => logs).toContain('false\t42');
  const session = await page.context().newCDPSession(page);
  const scripts = [];
  session.on('Debugger.scriptParsed', (script) => scripts.push(script));
  await session.send('Debugger.enable');
  const { scriptId, sourceMapURL } = scripts.find(({ url }) => url === 'lua:///src/main.lua.js');
  const map = JSON.parse(atob(sourceMapURL.split('base64,')[1]));
  expect(map.sourcesContent).toEqual([MAIN]);

  const lineNumber = decode(map.mappings).findIndex(([segment]) => segment[2] === 2);
  const paused = new Promise((resolve) => session.once('Debugger.paused', resolve));
  await session.send('Debugger.setBreakpoint', { location: { scriptId, lineNumber } });
  const [{ callFrameId, functionName }] = (await paused).callFrames;
  const { result } = await session.send('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'answer$0' });
  expect([functionName, result.value]).toEqual(['tick$', 42]);
  await session.send('Debugger.disable');
});
