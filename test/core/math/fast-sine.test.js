import { expect, test } from 'vitest';
import { fastCosSin } from '../../../core/math/fast-sine.ts';

test('the fast sine and cosine are within a millionth, over many turns either way', () => {
  const angles = Array.from({ length: 20_000 }, (_, i) => (i - 10_000) * 0.0123);
  const errors = angles.flatMap((angle) => {
    const numbers = [angle, 0, 0];
    fastCosSin(numbers, 0, 1, 2);
    return [numbers[1] - Math.cos(angle), numbers[2] - Math.sin(angle)];
  });
  expect(errors.reduce((most, error) => Math.max(most, Math.abs(error)), 0)).toBeLessThan(1e-6);
});
