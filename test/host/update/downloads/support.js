import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storeBlob } from '../../../../cli/build/blobs.ts';
import { planDownloads } from '../../../../cli/build/download-plan.ts';
import { readSettings } from '../../../../core/assets/project-settings.ts';
import { MemoryProject } from '../../../../core/assets/project.ts';
import { listExtensions } from '../../../../host/extensions/selection.ts';
import { describeProject } from '../../../../host/project/describe.ts';
import { png } from '../../../support/files.js';
import { serveFromThread } from '../../../support/thread-host.js';
import { studio } from '../support.js';

const MAIN = `files, downloads = cc.FileUtils:getInstance(), require("moonstage.downloads")
  function read(name) return files:getStringFromFile(name) end
  print(require("first"))`;

/** What a trial boot of `largeGame` reads. */
export const BOOT = { firstScene: 1, reads: ['src/main.lua', 'src/first.lua'].map((path) => ({ path, frame: 0 })) };

export const MAP_SIZE = 300_000;

/** A game that prints its version as it starts, and has files that the start does not read. Each holds the version. */
export function largeGame(n, more = {}) {
  return {
    'src/main.lua': MAIN,
    'src/first.lua': `return "first ${n}"`,
    ...Object.fromEntries([1, 2, 3].map((i) => [`src/late${i}.lua`, `return "late${i} ${n}"`])),
    'res/map.tmx': `${n}`.repeat(MAP_SIZE),
    'res/hero.png': png(n + 1, 2),
    ...more,
  };
}

/** Reads every file of `largeGame`, and gives the versions that it found. */
export const versionsIn = ({ runtime }) =>
  runtime.evaluate(`local image = cc.Image:new() image:initWithImageFile("hero.png")
    return require("first"):sub(-1) .. require("late1"):sub(-1) .. require("late3"):sub(-1) .. read("map.tmx"):sub(-1)
      .. image:getWidth() - 1`);

/** Writes a game's files as `build` does, with no page. */
export async function writeSite(site, files, boot = BOOT) {
  const project = new MemoryProject(files);
  const described = { ...(await describeProject(project)), extensions: listExtensions(project) };
  for (const path of project.paths()) storeBlob(site, described.files[path], project.read(path));
  const manifest = planDownloads(site, described, readSettings(project), boot);
  writeFileSync(join(site, 'project.json'), JSON.stringify(manifest));
  return JSON.parse(readFileSync(join(site, 'project.json'), 'utf8'));
}

/** Steps frames until `isDone`, or by default until no download is under way. */
export async function playUntil({ runtime }, isDone = () => !runtime.engine.background.needsRealTime) {
  for (let frames = 0; frames < 7 || !isDone(); frames++) {
    if (frames > 20_000) throw new Error('it did not happen');
    runtime.step();
    await sleep(1);
  }
}

/**
 * A studio whose games come as a built site or as releases over a tiny bundled build. `publish` gives the manifest, and
 * `start` boots a player's game.
 */
export async function largeStudio(kind) {
  const s = await studio({ 'src/main.lua': 'print("bundled")' });
  const host = await serveFromThread(s.site);
  const source = (update) => ({ url: host.url, ...update });
  return {
    ...s,
    host,
    publish: async (files, boot = BOOT) =>
      kind === 'site' ? writeSite(s.site, files, boot) : s.release(files, { boot }),
    start: ({ update, ...options } = {}) =>
      s.boot(
        kind === 'site' ? { project: host.url, update: false, ...options } : { update: source(update), ...options },
      ),
    stored: (data = s.data) => readdirSync(join(data, 'updates-1/blobs')),
    /** The paths of a manifest whose bytes have been asked for since the last call, by themselves or in an archive. */
    fetched({ files, archives }) {
      const hashes = new Set(host.requests().map((path) => path.replace('blobs/', '')));
      return Object.keys(files).filter(
        (path) => hashes.has(files[path].sha256) || hashes.has(archives[files[path].archive]),
      );
    },
  };
}

export const KINDS = ['site', 'release'];
