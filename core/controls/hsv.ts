import type { Color } from '../math/color.ts';
import { clamp } from '../math/geometry.ts';

/** The hue is in degrees, and the others run from 0 to 1. */
export interface Hsv {
  readonly hue: number;
  readonly saturation: number;
  readonly brightness: number;
}

/** A grey has the hue 0. */
export function toHsv({ r, g, b }: Color): Hsv {
  const high = Math.max(r, g, b);
  const chroma = high - Math.min(r, g, b);
  const sixths = high === r ? (g - b) / chroma : high === g ? 2 + (b - r) / chroma : 4 + (r - g) / chroma;
  return { hue: chroma && (60 * sixths + 360) % 360, saturation: high && chroma / high, brightness: high / 255 };
}

export function fromHsv({ hue, saturation, brightness }: Hsv): Color {
  const channel = (shift: number): number => {
    const sixths = (shift + hue / 60) % 6;
    return 255 * brightness * (1 - saturation * clamp(Math.min(sixths, 4 - sixths), 0, 1));
  };
  return { r: channel(5), g: channel(3), b: channel(1) };
}
