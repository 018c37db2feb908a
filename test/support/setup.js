import { spawnSync } from 'node:child_process';
import { build } from 'vite';
import { CHROMIUM_SETTING, findChromium } from '../../cli/run/chromium.ts';

function succeeds(...words) {
  console.log(`$ ${words.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(words[0], words.slice(1), { stdio: 'inherit', env }).status === 0;
}

/** Tries the system's package first, and then Playwright's download. */
async function ensureChromium() {
  if (await findChromium()) return;
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  if (process.platform === 'linux' && succeeds(...asRoot, 'apt-get', 'update', '-qq')) {
    succeeds(...asRoot, 'apt-get', 'install', '-y', '-qq', 'chromium');
  }
  if (!(await findChromium())) succeeds(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  if (!(await findChromium())) {
    throw new Error(
      `The browser tests need Chromium, and it could not be installed. Set ${CHROMIUM_SETTING} to its path.`,
    );
  }
}

/** The command's tests and the browser's run what users run: the built package. */
export default async function setup() {
  await ensureChromium();
  await build({ mode: 'production' });
  await build({ mode: 'node' });
}
