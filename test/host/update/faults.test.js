import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../../support/cli.js';
import { folder } from '../../support/files.js';
import { studio, version } from './support.js';

const [OLD, NEW] = ['2 2 2', '3 3 3'];

/** A studio at version 3, and a maker of players who are at version 2. */
async function midUpdate(more) {
  const s = await studio();
  s.release(version(2));
  await s.play();
  s.release(version(3, more));
  const player = () => {
    const data = folder();
    cpSync(s.data, data, { recursive: true });
    return data;
  };
  return { s, player };
}

/** Fails the nth call of some of a store's methods, and with `lasting` all later ones. It may do its work first. */
function failing(methods, nth, { lasting, afterwards }, fired) {
  let calls = 0;
  return (store) => {
    for (const name of methods) {
      const real = store[name].bind(store);
      store[name] = async (...args) => {
        if (++calls < nth || (calls > nth && !lasting)) return real(...args);
        if (afterwards && calls === nth) await real(...args);
        fired();
        throw new Error('input/output error');
      };
    }
    return store;
  };
}

test.each([
  ['write fails once', ['writeBlob', 'writeBlobs', 'commit'], {}],
  ['write fails for good', ['writeBlob', 'writeBlobs', 'commit'], { lasting: true }],
  ['write is the last to reach the disk', ['writeBlob', 'writeBlobs', 'commit'], { lasting: true, afterwards: true }],
  ['read fails once', ['hashes', 'readBlob', 'readState'], {}],
])('whichever storage %s, every boot is wholly old or wholly new', async (_, methods, manner) => {
  const { s, player } = await midUpdate();
  const seen = new Set();
  for (let nth = 1, fired = true; fired; nth++) {
    fired = false;
    const data = player();
    const during = await s.play({ data, wrapStore: failing(methods, nth, manner, () => (fired = true)) });
    const next = await s.offline({ data });
    expect([OLD, NEW]).toContain(next);
    // A stored release that cannot be read is passed over for that one boot.
    expect(methods.includes('readBlob') ? ['1 1 1', OLD, NEW] : [OLD, NEW]).toContain(during.printed.join());
    expect((await s.play({ data })).printed).toEqual([NEW]);
    if (fired) seen.add(next);
  }
  expect(seen).toEqual(new Set([OLD, NEW]));
});

const cutOff = (response, bytes) =>
  response.writeHead(200, { 'content-length': bytes.length }).write(bytes.slice(1), () => response.destroy());

test.each([
  ['once, it is tried again', 1, NEW],
  ['for good, the old release stays whole', Infinity, OLD],
])('whichever network read fails %s', async (_, times, outcome) => {
  const { s, player } = await midUpdate();
  s.host.requests.length = 0;
  await s.play({ data: player() });
  const reads = s.host.requests.splice(0);
  expect(reads).toHaveLength(4);
  for (const [i, failed] of reads.entries()) {
    const data = player();
    let left = times;
    const fail = i % 2 ? cutOff : (response) => response.writeHead(503).end();
    s.host.intercept = (path, response, bytes) => path === failed && left-- > 0 && (fail(response, bytes), true);
    expect([(await s.play({ data })).printed.join(), await s.offline({ data })]).toEqual([outcome, outcome]);
    s.host.intercept = undefined;
    expect((await s.play({ data })).printed).toEqual([NEW]);
  }
});

test('wherever the process is killed, the next boot is wholly old or wholly new, and the update goes on', async () => {
  const filler = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`res/${i}.bin`, `${i}`.repeat(50_000)]));
  const { s, player } = await midUpdate(filler);
  const project = folder(version(1));
  const seen = new Set();
  const stateIn = (store) => JSON.parse(readFileSync(join(store, 'state.json'), 'utf8'));
  const blobsIn = (store) => readdirSync(join(store, 'blobs')).length;
  const moments = [
    (store) => stateIn(store).pending !== undefined,
    (store) => blobsIn(store) >= 12,
    (store) => blobsIn(store) >= 28,
    (store) => stateIn(store).highest === 2,
  ];
  for (const hasCome of moments) {
    const data = player();
    const flags = ['--data', data, '--update-url', s.host.url, '--public-key', join(s.keys, 'public.pem')];
    const child = spawn(process.execPath, [CLI, 'run', project, '--frames', '100000000', ...flags]);
    const store = join(data, 'updates-1');
    const watchers = [store, join(store, 'blobs')].map((path) =>
      watch(path, () => hasCome(store) && child.kill('SIGKILL')),
    );
    const giveUp = setTimeout(() => child.kill(), 60_000);
    const [, signal] = await once(child, 'exit');
    clearTimeout(giveUp);
    for (const watcher of watchers) watcher.close();
    expect(signal).toBe('SIGKILL');
    seen.add(await s.offline({ data }));
    expect((await s.play({ data })).printed).toEqual([NEW]);
  }
  expect(seen).toEqual(new Set([OLD, NEW]));
});
