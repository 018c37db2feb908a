/**
 * The CPU time of a frame in Chromium, on the screens that games have, beside native Cocos2d-x on the same Lua. Settings:
 * - `COCOS_PLAYER`: a command that loads `cocos.init`, and runs the project whose folder is added as its last argument.
 *   For a fair ratio, that player steps by 1/60 s and skips its GL draw calls, which a machine with no GPU would count as
 *   CPU time.
 * - `SCENES=still-list,churn` runs just those, and `ROUNDS=1` runs each once.
 * - `STUDIO_SCREEN=RES_FOLDER,FILE.csb` and `ARMATURE=RES_FOLDER,FILE.ExportJson,NAME,MOVEMENT` take a game's own files.
 */

import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../cli/run/chromium.ts';
import { type Run, runInPage, runNative } from './native/run.ts';
import { WALKER_FILES } from './scenes/armatures.ts';
import { bundlePage } from './scenes/page.ts';
import { mean, median, percentile, printTable } from './support/measure.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const WARM_UP = 100;
const STEADY_FRAMES = 200;
/** A screen that is opened again and again opens in the last frame of each period. */
const PERIOD = 10;
const OPENINGS = 8;

const [screenFolder, screen = 'ui/widgets.csb'] = process.env.STUDIO_SCREEN?.split(',') ?? [];
const [armatureFolder, ...armature] = (process.env.ARMATURE ?? ',Walker.ExportJson,Walker,walk').split(',');

interface Scene {
  readonly frames: number;
  /** By the title of a row, the times that it reports. */
  readonly rows: Record<string, (times: number[]) => number[]>;
  readonly resources?: string;
}

function steady(title: string): Scene {
  return { frames: WARM_UP + STEADY_FRAMES, rows: { [title]: (times) => times.slice(WARM_UP) } };
}

/** Each opening's frame, and what later frames take beyond their least: a browser uploads new images in one of those. */
function openings(times: number[]): number[] {
  return Array.from({ length: OPENINGS }, (_, i) => {
    const [first, ...later] = times.slice((i + 1) * PERIOD - 1).slice(0, PERIOD / 2);
    return later.reduce((sum, time) => sum + time - Math.min(...later), first);
  });
}

function reopened(title: string): Scene {
  return {
    frames: (OPENINGS + 0.5) * PERIOD,
    rows: {
      [`${title}, cold`]: (times) => openings(times).slice(0, 1),
      [`${title}, warm`]: (times) => openings(times).slice(1),
    },
  };
}

/** By their modules in native/scenes. Those that are held out are never profiled or tuned on. */
const SCENES: Record<string, Scene> = {
  'still-list': steady('A still ListView of 3,000 buttons'),
  'scrolling-list': steady('The same, scrolling'),
  'building-list': reopened('Building it'),
  actions: steady('10,000 sprites that move, turn and fade'),
  churn: steady('500 nodes made and destroyed'),
  moved: steady('10,000 sprites moved from Lua'),
  studio: { ...reopened(`Opening ${screen}`), resources: screenFolder },
  armatures: { ...steady(`200 of ${armature[0]}`), resources: armatureFolder },
  'held-out.bag': steady('Held out: a scrolling bag'),
  'held-out.chat': steady('Held out: a busy chat'),
  'held-out.battle': steady('Held out: a battle of 400 units'),
};

function writeProject(name: string): string {
  const { frames, resources } = SCENES[name];
  const folder = mkdtempSync(join(tmpdir(), 'moonstage-bench-'));
  cpSync(resources || 'test/native/res', join(folder, 'res'), { recursive: true });
  cpSync('dist/browser', join(folder, 'engine'), { recursive: true });
  cpSync('bench/native/scenes', join(folder, 'src/scenes'), { recursive: true });
  cpSync('bench/native/main.lua', join(folder, 'src/main.lua'));
  const quote = (text: string): string => JSON.stringify(text);
  const files = {
    ...WALKER_FILES,
    'index.html': '',
    'config.json': JSON.stringify({ init_cfg: { isLandscape: true, width: 960, height: 640 } }),
    'src/settings.lua': `return { scene = ${quote(name)}, frames = ${frames}, period = ${PERIOD},
      screen = ${quote(screen)}, armature = { ${armature.map(quote).join(', ')} } }`,
  };
  for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
  return folder;
}

/** The median, the mean and the 99th percentile. Each is the median of what the rounds gave. */
function summarise(runs: Run[], select: (times: number[]) => number[]): number[] {
  const statistics = [median, mean, (times: number[]): number => percentile(times, 0.99)];
  return statistics.map((statistic) => median(runs.map(({ times }) => statistic(select(times)))));
}

const player = process.env.COCOS_PLAYER;
const script = await bundlePage('bench/native/page.ts');
const browser = await launchChromium();
const STATISTICS = ['median', 'mean', '99th'];
const compared = player ? ['native', 'ratio'].flatMap((of) => STATISTICS.map((name) => `${of} ${name}`)) : [];
const table = [['milliseconds', ...STATISTICS, ...compared]];
try {
  for (const name of process.env.SCENES?.split(',') ?? Object.keys(SCENES)) {
    const folder = writeProject(name);
    const [ours, native]: Run[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await runInPage(browser, script, folder, SCENES[name].frames));
      if (player) native.push(runNative(player, folder));
    }
    rmSync(folder, { recursive: true });
    if (player && ours[0].nodes !== native[0].nodes) {
      console.error(`${name}: the scene ends with ${ours[0].nodes} nodes here, and ${native[0].nodes} on native`);
      process.exitCode = 1;
    }
    for (const [title, select] of Object.entries(SCENES[name].rows)) {
      const [here, there] = [summarise(ours, select), player ? summarise(native, select) : []];
      const ratios = there.map((time, i) => `${(here[i] / time).toFixed(2)}x`);
      table.push([title, ...[...here, ...there].map((time) => time.toFixed(2)), ...ratios]);
    }
  }
} finally {
  await browser.close();
}
printTable(table);
if (!player) console.log('Set COCOS_PLAYER to compare with native Cocos2d-x, as the top of bench/native.ts says.');
