/** A point or a direction in three dimensions. */
export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Where a linear map takes the x, y and z axes. */
export type Axes = readonly [Vector, Vector, Vector];

export const lengthOf = ({ x, y, z }: Vector): number => Math.hypot(x, y, z);
export const scaled = ({ x, y, z }: Vector, by: number): Vector => ({ x: x * by, y: y * by, z: z * by });

export function along([a, b, c]: Axes, { x, y, z }: Vector): Vector {
  return { x: a.x * x + b.x * y + c.x * z, y: a.y * x + b.y * y + c.y * z, z: a.z * x + b.z * y + c.z * z };
}
