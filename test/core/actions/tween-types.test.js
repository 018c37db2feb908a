import { expect, test } from 'vitest';
import { tweenInPlace, tweenTo } from '../../../core/actions/tween-types.ts';

test('every tween type gives the same curve in place', () => {
  const params = [0.3, 0, 0.2, 0.9, 0.7, -0.4, 1, 1];
  for (let type = -1; type <= 31; type++) {
    for (const fraction of [0, 0.1, 0.45, 0.5, 0.8, 1]) {
      const numbers = [NaN, fraction];
      tweenInPlace(type, numbers, 1, params);
      expect(numbers[1], `type ${type} at ${fraction}`).toBeCloseTo(tweenTo(type, fraction, params), 9);
    }
  }
});
