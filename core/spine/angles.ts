export const DEGREES_PER_RADIAN = 180 / Math.PI;

/** The same direction, from -180 up to but not including 180. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.floor(degrees / 360 + 0.5);
}

/** Takes one whole turn off an angle that is more than half a turn either way. */
export function shorterTurn(angle: number, halfTurn: number): number {
  return angle > halfTurn ? angle - 2 * halfTurn : angle < -halfTurn ? angle + 2 * halfTurn : angle;
}
