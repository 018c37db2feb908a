// @ts-check
// `npm run publish-update`: signs a release in which the fireball looks different. Players get it at once, or as they join.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LOCAL_FOLDER } from './content.js';

/** Each release takes the next of these. */
const FIREBALLS = [
  { label: 'Starfire', look: '{ image = "burst", color = cc.c3b(200, 120, 255), scale = 1.1, speed = 300 }' },
  { label: 'Wildfire', look: '{ image = "bolt", color = cc.c3b(120, 255, 120), scale = 2.6, speed = 420 }' },
];
const FIREBALL = /^( *fireball = )\{.*\},$/m;

const game = fileURLToPath(new URL('..', import.meta.url));
const cli = fileURLToPath(new URL('cli.js', import.meta.resolve('moonstage/server')));
const [key, site] = ['private.pem', 'site'].map((name) => join(LOCAL_FOLDER, 'updates', name));
if (!existsSync(key)) {
  console.error(`There is no key at ${key}. Run \`npm start\` first, and leave it running.`);
  process.exit(1);
}

const releases = join(site, 'releases');
const { label, look } = FIREBALLS[(existsSync(releases) ? readdirSync(releases).length : 0) % FIREBALLS.length];
const copy = mkdtempSync(join(tmpdir(), 'moonfall-'));
try {
  for (const folder of ['src', 'res']) cpSync(join(game, folder), join(copy, folder), { recursive: true });
  const file = join(copy, 'src/game/skill_looks.lua');
  const source = readFileSync(file, 'utf8');
  if (!FIREBALL.test(source)) throw new Error('src/game/skill_looks.lua has no line for the fireball');
  writeFileSync(file, source.replace(FIREBALL, `$1${look},`));
  execFileSync(process.execPath, [cli, 'release', copy, '--key', key, '--out', site, '--label', label], {
    stdio: 'inherit',
  });
  console.log(`The fireball is now ${label}. Cast it.`);
} finally {
  rmSync(copy, { recursive: true });
}
