// @ts-check
// Word of published updates, for those who are playing and for those who come later.
import { readdirSync, statSync, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const GAME = fileURLToPath(new URL('..', import.meta.url));

/** In milliseconds; 0 for a file that is not there. @param {string} file */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {number} time */
const isEditedSince = (time) =>
  ['src', 'res'].some((top) =>
    readdirSync(join(GAME, top), { recursive: true, encoding: 'utf8' }).some(
      (path) => changedAt(join(GAME, top, path)) > time,
    ),
  );

/**
 * A release is a copy of the whole game, so one that is older than the files being served would hide their edits.
 * @param {import('./world.js').World} world
 * @param {string} file The update site's `release.json`.
 * @returns {() => void} Ends the watch.
 */
export function watchReleases(world, file) {
  world.offersRelease = () => changedAt(file) > 0 && !isEditedSince(changedAt(file));
  const onChange = (/** @type {import('node:fs').Stats} */ { size }) => size > 0 && world.announce({ type: 'release' });
  watchFile(file, { interval: 300, persistent: false }, onChange);
  return () => unwatchFile(file, onChange);
}
