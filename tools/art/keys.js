/** Makes the timelines of Spine 3.8's JSON. Angles are in degrees, counterclockwise. */

const EASE = { curve: 0.37, c3: 0.63 };
export const TURN = 2 * Math.PI;

/** Keys that are evenly spread over some seconds, and eased. */
export const eased = (seconds, values) =>
  values.map((value, i) => ({ time: (seconds * i) / (values.length - 1), ...value, ...EASE }));

/** One period of a function of the phase, as keys. */
export const sampled = (seconds, count, valueAt) =>
  Array.from({ length: count + 1 }, (_, i) => ({ time: (seconds * i) / count, ...valueAt(i / count) }));

export const sway = (seconds, size, lag = 0, rest = 0) => ({
  rotate: sampled(seconds, 12, (phase) => ({ angle: rest + size * Math.sin(TURN * (phase - lag)) })),
});

/** A wave that runs down a chain of bones. */
export const wave = (name, count, seconds, size, rest = 0) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${name}${i + 1}`, sway(seconds, size, 0.14 * i, rest)]));

const timelineOf = (type, keyOf) => (seconds, values) => ({ [type]: eased(seconds, values.map(keyOf)) });

export const heights = timelineOf('translate', (y) => ({ y }));
export const advances = timelineOf('translate', (x) => ({ x }));
export const angles = timelineOf('rotate', (angle) => ({ angle }));
export const scales = timelineOf('scale', (scale) => ({ x: scale, y: scale }));
/** Taller and thinner by each fraction, or for a negative one shorter and wider. */
export const stretches = timelineOf('scale', (by) => ({ x: 1 - by, y: 1 + by }));
