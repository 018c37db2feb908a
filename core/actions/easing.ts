/** A fraction of the time, which a curve changes in place: a fraction that a call takes or returns is allocated. */
export interface Easing {
  t: number;
  /** A rate or a period, for the curves that have one. */
  shape: number;
}

/** Maps a fraction of the time to a fraction of the way. */
export type Curve = (easing: Easing) => void;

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
  return (e) => {
    e.t = 1 - e.t;
    easeIn(e);
    e.t = 1 - e.t;
  };
}

/** `easeIn` for the first half, and its mirror image for the second. */
function joined(easeIn: Curve): Curve {
  return (e) => {
    const isEarly = e.t < 0.5;
    e.t = isEarly ? 2 * e.t : 2 - 2 * e.t;
    easeIn(e);
    e.t = isEarly ? e.t / 2 : 1 - e.t / 2;
  };
}

/** An outer ease may overshoot, and a fractional power of a negative number is not a number. */
const power: Curve = (e) => void (e.t = e.t < 0 && !Number.isInteger(e.shape) ? 0 : e.t ** e.shape);

const root: Curve = (e) => {
  e.shape = 1 / e.shape;
  power(e);
};

function back(overshoot: number): Curve {
  return (e) => void (e.t = e.t * e.t * (e.t + overshoot * (e.t - 1)));
}

/** One fall and three ever lower bounces, over 2.75 units of time. */
const bounceOut: Curve = (e) => {
  const time = 2.75 * e.t;
  if (time < 1) e.t = time ** 2;
  else if (time < 2) e.t = (time - 1.5) ** 2 + 3 / 4;
  else e.t = time < 2.5 ? (time - 2.25) ** 2 + 15 / 16 : (time - 2.625) ** 2 + 63 / 64;
};

const elastic: Curve = (e) => {
  e.t &&= 2 ** (10 * (e.t - 1)) * Math.cos((2 * Math.PI * (e.t - 1)) / (e.shape || 0.45));
};

function family<N extends string>(name: N, easeIn: Curve, half = easeIn): Record<`${N}${Phase}`, Curve> {
  const curves = { [`${name}In`]: easeIn, [`${name}Out`]: mirrored(easeIn), [`${name}InOut`]: joined(half) };
  return curves as Record<`${N}${Phase}`, Curve>;
}

type Phase = 'In' | 'Out' | 'InOut';

export const CURVES = {
  In: power,
  Out: root,
  InOut: joined(power),
  ...family('Sine', (e) => void (e.t = 1 - Math.cos((e.t * Math.PI) / 2))),
  ...family('Exponential', (e) => void (e.t &&= 2 ** (10 * (e.t - 1)))),
  // Cocos lowers this one curve by a thousandth.
  ExponentialIn: (e: Easing) => void (e.t = 2 ** (10 * (e.t - 1)) - 0.001),
  ...family('Bounce', mirrored(bounceOut)),
  ...family('Back', back(1.70158), back(1.70158 * 1.525)),
  ...family('Elastic', elastic),
  ...family('QuadraticAction', (e) => void (e.t = e.t ** 2)),
  ...family('CubicAction', (e) => void (e.t = e.t ** 3)),
  ...family('QuarticAction', (e) => void (e.t = e.t ** 4)),
  ...family('QuinticAction', (e) => void (e.t = e.t ** 5)),
  ...family('CircleAction', (e) => void (e.t = 1 - Math.sqrt(Math.max(0, 1 - e.t * e.t)))),
} as const;

export const CURVE_LIST: readonly Curve[] = Object.values(CURVES);

export type CurveName = keyof typeof CURVES;
