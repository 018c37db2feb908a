import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, BrowserType } from 'playwright-core';

export const CHROMIUM_SETTING = 'MOONSTAGE_CHROMIUM';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const DEFAULT_PATHS = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];
/** WebGL in software gives the same pixels on every machine. */
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];

/** playwright-core is large and only screenshots need it, so it is not installed with Moonstage. */
async function loadPlaywright(): Promise<BrowserType> {
  try {
    return (await import('playwright-core')).chromium;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new Error(
      'a screenshot needs playwright-core; run `npm install --save-dev playwright-core` where Moonstage is installed',
      { cause },
    );
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(name: string, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

/** Tries the environment variable, then PATH, then the default paths, then Playwright's own copy. */
export async function findChromium(env: NodeJS.ProcessEnv = process.env): Promise<string | undefined> {
  const setting = env[CHROMIUM_SETTING];
  if (setting && !isProgram(setting)) throw new Error(`${CHROMIUM_SETTING} names ${setting}, which is not a program`);
  if (setting) return setting;
  const installed = NAMES.map((name) => findOnPath(name, env)).find(Boolean) ?? DEFAULT_PATHS.find(isProgram);
  return installed ?? [(await loadPlaywright()).executablePath()].find(isProgram);
}

export async function launchChromium(extraFlags: readonly string[] = [], program?: string): Promise<Browser> {
  const chromium = await loadPlaywright();
  const executablePath = program ?? (await findChromium());
  if (!executablePath) throw new Error(`Chromium was not found; install it, or set ${CHROMIUM_SETTING} to its path`);
  return chromium.launch({ executablePath, args: [...FLAGS, ...extraFlags] });
}
