import { CHROMIUM_SETTING, findOnPath, launchChromium } from '../../../cli/run/chromium.ts';

export const headlessShell = () => (process.env[CHROMIUM_SETTING] ? undefined : findOnPath('chromium-headless-shell'));

/** A Playwright page as a tab of the other drivers. */
export const tabOf = (page) => ({
  page,
  goto: (url) => page.goto(url),
  evaluate: (expression) => page.evaluate(expression),
  click: (x, y) => page.mouse.click(x, y),
  type: (text) => page.keyboard.type(text),
  async close() {
    await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  },
});

export async function launchChromiumTabs() {
  const browser = await launchChromium(['--disable-gpu-compositing'], headlessShell());
  const context = await browser.newContext();
  // It keeps the context's storage alive between tabs.
  await context.newPage();
  return { newTab: async () => tabOf(await context.newPage()), close: () => browser.close() };
}
