/** Channels run from 0 to 255. */
export interface Color {
  readonly r: number;
  readonly g: number;
  readonly b: number;
}

export interface ColorAlpha extends Color {
  readonly a: number;
}

export const WHITE: Color = Object.freeze({ r: 255, g: 255, b: 255 });

/** A whole number from 0 to 255. */
export function toChannel(value: number): number {
  return value >= 255 ? 255 : value > 0 ? Math.trunc(value) : 0;
}

export function multiplyChannels(a: number, b: number): number {
  return Math.trunc((a * b) / 255);
}

export function multiplyColors(a: Color, b: Color): Color {
  if (b === WHITE) return a;
  if (a === WHITE) return b;
  return { r: multiplyChannels(a.r, b.r), g: multiplyChannels(a.g, b.g), b: multiplyChannels(a.b, b.b) };
}

/** As a vertex colour. */
export const OPAQUE_WHITE = -1;

/** A vertex colour: the bytes R, G, B and A in memory order, with the colour premultiplied by alpha. */
export function packColor(r: number, g: number, b: number, alpha: number): number {
  const scale = alpha / 255;
  return (r * scale + 0.5) | ((g * scale + 0.5) << 8) | ((b * scale + 0.5) << 16) | (alpha << 24);
}

export function multiplyVertexColors(first: number, second: number): number {
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    product |= ((((first >> shift) & 255) * ((second >> shift) & 255)) / 255) << shift;
  }
  return product;
}
