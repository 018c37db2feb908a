/** One NaN would spread to every body that it touches, so physics takes numbers only where it can use them. */

import type { Point, Size } from '../../core/math/geometry.ts';
import { PhysicsBody } from '../../core/physics/body.ts';
import { PHYSICS_INFINITY } from '../../core/physics/constants.ts';
import { ORIGIN } from '../../core/physics/geometry.ts';
import { type PhysicsMaterial, PhysicsShape } from '../../core/physics/shapes.ts';
import { type Codec, MISMATCH } from '../tolua/codec.ts';
import * as t from '../tolua/types.ts';

function numberThat(expected: string, fits: (value: number) => boolean, inner = t.number): Codec<number> {
  return {
    ...inner,
    read(value, lua) {
      const read = inner.read(value, lua);
      return read !== MISMATCH && fits(read) ? Math.max(-PHYSICS_INFINITY, Math.min(read, PHYSICS_INFINITY)) : MISMATCH;
    },
    explain: (value, lua) => (typeof value === 'number' ? { expected, got: lua.formatNumber(value) } : undefined),
  };
}

export const finite = numberThat('finite number', Number.isFinite);
export const length = numberThat('finite number of 0 or more', (value) => value >= 0 && value < Infinity);
export const nonZero = numberThat('finite number other than 0', (value) => value !== 0 && Number.isFinite(value));
/** A mass, a moment or a limit: `math.huge` stands for Cocos's `PHYSICS_INFINITY`. */
export const amount = numberThat('number', (value) => !Number.isNaN(value));
export const limit = numberThat('number of 0 or more', (value) => value >= 0);
export const positive = numberThat('number above 0', (value) => value > 0);
/** Steps are made in a loop that nothing interrupts. */
export const stepCount = numberThat('whole number up to 1000', (value) => value <= 1000, t.integer);

/** 32 bits, which read back with a sign, as in Cocos: 0xFFFFFFFF is -1. */
export const bits = t.mapped(
  t.integer,
  (value) => value | 0,
  (value) => value,
);

const field = t.optional(finite, 0);

export const vector = t.record<Point>('cc.Point', { x: field, y: field });
export const vectors = t.list(vector);
export const extent = t.record<Size>('cc.Size', { width: field, height: field });
export const offset = t.optional(vector, ORIGIN);
export const border = t.optional(length, 1);
export const material = t.record<PhysicsMaterial>('cc.PhysicsMaterial', {
  density: t.optional(amount, 0),
  restitution: field,
  friction: field,
});

export const body = t.object(PhysicsBody);
export const shape = t.object(PhysicsShape);
