/** Every codec, for `import * as t` in bindings that are not Cocos's: Lua libraries, our own modules and an embedder's. */

import type { Color, ColorAlpha } from '../../core/math/color.ts';
import type { Point, Rect, Size } from '../../core/math/geometry.ts';
import { BLEND_FACTORS, blendOf, destinationFactor, sourceFactor } from '../../core/render/blend.ts';
import { fractions } from './colors.ts';
import { enumeration, mapped, number, optional } from './scalars.ts';
import { record } from './tables.ts';

export { callback } from './callbacks.ts';
export { object } from './objects.ts';
export {
  boolean,
  bytes,
  byteString,
  enumeration,
  integer,
  mapped,
  none,
  number,
  optional,
  raw,
  string,
  truthy,
} from './scalars.ts';
export { list, map, record, rest, tuple, value } from './tables.ts';

/** Cocos reads an absent field as 0. */
const field = optional(number, 0);

export const point = record<Point>('cc.Point', { x: field, y: field });
export const size = record<Size>('cc.Size', { width: field, height: field });
export const rect = record<Rect>('cc.Rect', { x: field, y: field, width: field, height: field });
export const vec3 = record<Point & { z: number }>('cc.Vec3', { x: field, y: field, z: field });
export const vec4 = record<Point & { z: number; w: number }>('cc.Vec4', { x: field, y: field, z: field, w: field });
export const color3 = record<Color>('cc.Color3B', { r: field, g: field, b: field });
export const color4 = record<ColorAlpha>('cc.Color4B', { r: field, g: field, b: field, a: optional(number, 255) });

export const color4f = fractions(
  record<ColorAlpha>('cc.Color4F', { r: field, g: field, b: field, a: optional(number, 1) }),
);

const factorNames = Object.fromEntries(Object.entries(BLEND_FACTORS).map(([name, factor]) => [factor, name]));

export const blendFactor = mapped<string, number>(
  enumeration('blend factor', factorNames),
  (name) => BLEND_FACTORS[name as keyof typeof BLEND_FACTORS],
  (factor) => factorNames[factor],
);

export const blend = mapped(
  record<{ src: number; dst: number }>('cc.BlendFunc', { src: blendFactor, dst: blendFactor }),
  ({ src, dst }) => blendOf(src, dst),
  (packed) => ({ src: sourceFactor(packed), dst: destinationFactor(packed) }),
);
