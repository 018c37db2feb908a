/** Maps a fraction of the time to a fraction of the way. `shape` is a rate or a period, for the curves that have one. */
export type Curve = (t: number, shape: number) => number;

/** Unlike `lerp`, it is exactly `to` at 1. */
export function mix(from: number, to: number, fraction: number): number {
  return fraction === 1 ? to : from + (to - from) * fraction;
}

/** A colour channel, which is cut to a whole number and so must be rounded as in Cocos. */
export function mixChannel(from: number, to: number, fraction: number): number {
  return Math.fround(from + Math.fround((to - from) * fraction));
}

export function cubicBezier(a: number, b: number, c: number, d: number, t: number): number {
  const u = 1 - t;
  return u * u * u * a + 3 * u * t * (u * b + t * c) + t * t * t * d;
}

/** The curve that ends as `easeIn` starts. */
function mirrored(easeIn: Curve): Curve {
  return (t, shape) => 1 - easeIn(1 - t, shape);
}

/** `easeIn` for the first half, and its mirror image for the second. */
function joined(easeIn: Curve): Curve {
  return (t, shape) => (t < 0.5 ? easeIn(2 * t, shape) / 2 : 1 - easeIn(2 - 2 * t, shape) / 2);
}

/** An outer ease may overshoot, and a fractional power of a negative number is not a number. */
const power: Curve = (t, rate) => (t < 0 && !Number.isInteger(rate) ? 0 : t ** rate);

function back(overshoot: number): Curve {
  return (t) => t * t * (t + overshoot * (t - 1));
}

/** One fall and three ever lower bounces, over 2.75 units of time. */
function bounceOut(t: number): number {
  const time = 2.75 * t;
  if (time < 1) return time ** 2;
  if (time < 2) return (time - 1.5) ** 2 + 3 / 4;
  return time < 2.5 ? (time - 2.25) ** 2 + 15 / 16 : (time - 2.625) ** 2 + 63 / 64;
}

const elastic: Curve = (t, period) => t && 2 ** (10 * (t - 1)) * Math.cos((2 * Math.PI * (t - 1)) / (period || 0.45));

function family<N extends string>(name: N, easeIn: Curve, half = easeIn): Record<`${N}${Phase}`, Curve> {
  const curves = { [`${name}In`]: easeIn, [`${name}Out`]: mirrored(easeIn), [`${name}InOut`]: joined(half) };
  return curves as Record<`${N}${Phase}`, Curve>;
}

type Phase = 'In' | 'Out' | 'InOut';

export const CURVES = {
  In: power,
  Out: (t: number, rate: number) => power(t, 1 / rate),
  InOut: joined(power),
  ...family('Sine', (t) => 1 - Math.cos((t * Math.PI) / 2)),
  ...family('Exponential', (t) => t && 2 ** (10 * (t - 1))),
  // Cocos lowers this one curve by a thousandth.
  ExponentialIn: (t: number) => 2 ** (10 * (t - 1)) - 0.001,
  ...family('Bounce', mirrored(bounceOut)),
  ...family('Back', back(1.70158), back(1.70158 * 1.525)),
  ...family('Elastic', elastic),
  ...family('QuadraticAction', (t) => t ** 2),
  ...family('CubicAction', (t) => t ** 3),
  ...family('QuarticAction', (t) => t ** 4),
  ...family('QuinticAction', (t) => t ** 5),
  ...family('CircleAction', (t) => 1 - Math.sqrt(Math.max(0, 1 - t * t))),
} as const;

export type CurveName = keyof typeof CURVES;
