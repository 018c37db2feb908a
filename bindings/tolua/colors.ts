import type { ColorAlpha } from '../../core/math/color.ts';
import type { Codec } from './codec.ts';
import { mapped } from './scalars.ts';

const scaled = ({ r, g, b, a }: ColorAlpha, by: number): ColorAlpha => ({ r: r * by, g: g * by, b: b * by, a: a * by });

/** A colour whose channels run from 0 to 1 in Lua, and from 0 to 255 like every other colour in TypeScript. */
export function fractions(inner: Codec<ColorAlpha>): Codec<ColorAlpha> {
  return mapped(
    inner,
    (color) => scaled(color, 255),
    (color) => scaled(color, 1 / 255),
  );
}
