import { expect, test } from 'vitest';
import { createLua } from './helpers.js';

test('large amounts and millisecond timestamps compute, format and round-trip exactly', () => {
  const { run, evaluate } = createLua();
  expect(run('local gold = 3000000000 print(gold + 1, ("%d"):format(gold), tonumber(tostring(gold)) == gold)')).toBe(
    '3000000001\t3000000000\ttrue',
  );
  expect(run('local side = 50000 print(side * side, 50000 * 50000, #"ab" * 2000000000)')).toBe(
    '2500000000\t2500000000\t4000000000',
  );
  expect(run('local ms = os.time() * 1000 + 123 print(ms, ("%.0f"):format(ms), tonumber(ms .. "") == ms)')).toBe(
    '1700000000123\t1700000000123\ttrue',
  );
  expect(evaluate('return ... + 1', 1_700_000_000_123)).toEqual([1_700_000_000_124]);
});
