/** A pair of OpenGL blend factors, packed so that batching compares one number. */
export type Blend = number;

export const BLEND_FACTORS = {
  ZERO: 0,
  ONE: 1,
  SRC_COLOR: 0x300,
  ONE_MINUS_SRC_COLOR: 0x301,
  SRC_ALPHA: 0x302,
  ONE_MINUS_SRC_ALPHA: 0x303,
  DST_ALPHA: 0x304,
  ONE_MINUS_DST_ALPHA: 0x305,
  DST_COLOR: 0x306,
  ONE_MINUS_DST_COLOR: 0x307,
  SRC_ALPHA_SATURATE: 0x308,
} as const;

const { ONE, SRC_ALPHA, ONE_MINUS_SRC_ALPHA } = BLEND_FACTORS;

export function blendOf(source: number, destination: number): Blend {
  return (source << 12) | destination;
}

export function sourceFactor(blend: Blend): number {
  return blend >> 12;
}

export function destinationFactor(blend: Blend): number {
  return blend & 0xfff;
}

/** Ordinary transparency. Every texture and vertex colour is premultiplied by its alpha. */
export const BLEND_NORMAL = blendOf(ONE, ONE_MINUS_SRC_ALPHA);
/** Ordinary transparency for colours that are not premultiplied. */
export const BLEND_STRAIGHT = blendOf(SRC_ALPHA, ONE_MINUS_SRC_ALPHA);

/** The blend that does to premultiplied colours what `blend` does to straight ones. */
export function forPremultiplied(blend: Blend): Blend {
  return sourceFactor(blend) === SRC_ALPHA ? blendOf(ONE, destinationFactor(blend)) : blend;
}
