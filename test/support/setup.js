import { spawnSync } from 'node:child_process';
import { build } from 'vite';
import { findProgram } from '../../bench/cluster/programs.ts';
import { CHROMIUM_SETTING, findChromium } from '../../cli/run/chromium.ts';
import { hasOtherBrowsers, OTHER_BROWSER_PACKAGES } from './drivers/programs.js';

function succeeds(...words) {
  console.log(`$ ${words.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(words[0], words.slice(1), { stdio: 'inherit', env }).status === 0;
}

function aptInstall(...packages) {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  if (process.platform === 'linux' && succeeds(...asRoot, 'apt-get', 'update', '-qq')) {
    succeeds(...asRoot, 'apt-get', 'install', '-y', '-qq', ...packages);
  }
}

/** The tests start servers of their own from these programs, and use none that is running. */
function ensureServers() {
  const packages = Object.entries({ postgresql: 'initdb', haproxy: 'haproxy', openssl: 'openssl' });
  const missing = () => packages.flatMap(([name, program]) => (findProgram(program) ? [] : [name]));
  if (missing().length > 0) aptInstall(...missing());
  if (missing().length > 0) {
    throw new Error(`The server tests need ${missing().join(' and ')} on PATH, and apt could not install that.`);
  }
}

/** Tries the system's package first, and then Playwright's download. */
async function ensureChromium() {
  if (await findChromium()) return;
  aptInstall('chromium');
  if (!(await findChromium())) succeeds(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  if (!(await findChromium())) {
    throw new Error(
      `The browser tests need Chromium, and it could not be installed. Set ${CHROMIUM_SETTING} to its path.`,
    );
  }
}

/** The command's tests and the browser's run what users run: the built package. Set MOONSTAGE_TEST_BUILT where it has just been built. */
export default async function setup() {
  await ensureChromium();
  ensureServers();
  // If this fails, only the tests that need them do, and they name the packages.
  if (!hasOtherBrowsers()) aptInstall('--no-install-recommends', ...OTHER_BROWSER_PACKAGES);
  if (process.env.MOONSTAGE_TEST_BUILT) return;
  await build({ mode: 'production' });
  await build({ mode: 'node' });
}
