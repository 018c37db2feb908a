// Follows docs/tutorial.md in Chromium, and takes its pictures again. `npm run docs:pictures` runs it.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { STEPS, TutorialReader } from './tutorial-steps.js';

const SCREEN = { width: 960, height: 640 };
const PRELUDE = `local driver, Progress = require("moonstage.driver"), require("game.progress")
  local scene = cc.Director:getInstance():getRunningScene()
  local function earn(points) while Progress.getPoints() < points do Progress.catchStar() end end`;

const vite = await createServer({
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const browser = await (await vite.ssrLoadModule('/cli/run/chromium.ts')).launchChromium();
const page = await browser.newPage({ viewport: SCREEN, deviceScaleFactor: 2 / 3 });
const folder = mkdtempSync(join(tmpdir(), 'moonstage-'));
const reader = new TutorialReader(folder);

const lua = (code) => page.evaluate((chunk) => void window.moonstage.runtime.evaluate(chunk), `${PRELUDE}\n${code}`);
const pass = (seconds) =>
  page.evaluate(async (tenths) => {
    const { runtime } = window.moonstage;
    for (let i = 0; i < tenths; i++) {
      await runtime.engine.background.settled();
      runtime.step(0.1);
    }
  }, seconds * 10);

async function tap(text) {
  const middle = await page.evaluate(
    (chunk) => window.moonstage.runtime.evaluate(chunk),
    `local node = require("moonstage.driver").waitForText("${text}", 0)
    local size = node:getContentSize()
    return json.encode(node:convertToWorldSpace(cc.p(size.width / 2, size.height / 2)))`,
  );
  const { x, y } = JSON.parse(middle);
  await page.mouse.click(x, SCREEN.height - y);
  await pass(0.1);
}

/** Gives the server time for two round trips, such as a connection and its greeting. */
async function hear() {
  for (let trip = 0; trip < 2; trip++) {
    await page.waitForTimeout(1000);
    await pass(0.3);
  }
}

/** The game under `dev`, with its clock in our hands, and the sky full of stars. */
async function openGame() {
  await page.goto(reader.servers.dev.url);
  await page.waitForFunction(() => window.moonstage?.runtime);
  await page.evaluate(() => window.moonstage.runtime.stop());
  await pass(0.1);
  await lua('math.randomseed(7)');
  await pass(10);
}

async function save(name) {
  await page.screenshot({ path: `docs/images/tutorial-${name}.png`, style: 'button { display: none }' });
  await page.goto('about:blank');
}

const PICTURES = {
  async 2() {
    await openGame();
    await lua('earn(3)');
    await pass(0.8);
    await save('stars');
  },
  async 4() {
    await openGame();
    await lua('earn(7)');
    await tap('Gifts');
    await pass(0.5);
    await save('gifts');
  },
  async 6() {
    await openGame();
    await hear();
    await tap('Keeper');
    await hear();
    await save('keeper');

    await openGame();
    await hear();
    await lua('earn(24) for _, gift in ipairs(Progress.GIFTS) do Progress.claim(gift) end');
    await page.keyboard.press('1');
    await pass(3);
    await save('skills');
  },
  async 10() {
    await openGame();
    await hear();
    await page.keyboard.press('1');
    await pass(3);
    await save('update');
  },
};

try {
  mkdirSync('docs/images', { recursive: true });
  for (let step = 1; step < STEPS.length; step++) {
    await reader.follow(step);
    await PICTURES[step]?.();
  }
} finally {
  await Promise.all([reader.close(), browser.close(), vite.close()]);
  rmSync(folder, { recursive: true });
}
