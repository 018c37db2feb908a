import { expect, test, vi } from 'vitest';
import { renameWithRetries } from '../../../host/node/disk.ts';

const failing = (code, times) =>
  vi.fn(() => {
    if (times-- > 0) throw Object.assign(new Error(code), { code });
  });

test('a rename is tried again after an error that passes, but not for ever, and not after another', () => {
  const renames = [failing('EPERM', 2), failing('EPERM', Infinity), failing('ENOENT', 1)];
  renameWithRetries('a', 'b', renames[0]);
  expect(() => renameWithRetries('a', 'b', renames[1])).toThrow('EPERM');
  expect(() => renameWithRetries('a', 'b', renames[2])).toThrow('ENOENT');
  expect(renames.map(({ mock }) => mock.calls.length)).toEqual([3, 8, 1]);
});
