import { expect, test } from 'vitest';
import { fastCos, fastSin } from '../../../core/math/fast-sine.ts';

test('the fast sine and cosine are within a millionth, over many turns either way', () => {
  const angles = Array.from({ length: 20_000 }, (_, i) => (i - 10_000) * 0.0123);
  const errors = angles.flatMap((angle) => [fastSin(angle) - Math.sin(angle), fastCos(angle) - Math.cos(angle)]);
  expect(errors.reduce((most, error) => Math.max(most, Math.abs(error)), 0)).toBeLessThan(1e-6);
});
