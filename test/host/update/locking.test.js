import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FolderUpdateStore } from '../../../host/node/folder-updates.ts';
import { folder } from '../../support/files.js';

/** A store whose lock another process holds. */
function locked() {
  const data = folder();
  const store = new FolderUpdateStore(data);
  const state = join(data, 'updates-1', 'state.json');
  mkdirSync(`${state}.lock`);
  return { store, state, lock: `${state}.lock` };
}

test("a commit waits for another process's, and then sees that the state has changed", async () => {
  const { store, state, lock } = locked();
  const committed = store.commit(undefined, 'mine', []);
  await sleep(100);
  writeFileSync(state, 'theirs');
  rmSync(lock, { recursive: true });
  expect([await committed, await store.commit('theirs', 'next', []), await store.readState()]).toEqual([
    false,
    true,
    'next',
  ]);
});

test('the lock of a process that was killed is taken over', async () => {
  const { store, lock } = locked();
  utimesSync(lock, 0, 0);
  expect([await store.commit(undefined, 'mine', []), await store.readState()]).toEqual([true, 'mine']);
});
