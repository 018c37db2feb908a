/**
 * For scripts only: the engine draws with `Affine`. twgl is one module, so its `m4` cannot be downloaded apart from the
 * rest, and would add 3 kB to every game.
 */

import { lengthOf, scaled, type Vector } from './vector.ts';

export type Quaternion = Vector & { w: number };
/** Sixteen numbers, column by column. */
export type Matrix = readonly number[];

const FOUR = [0, 1, 2, 3];
const build = (cell: (row: number, column: number) => number): Matrix =>
  FOUR.flatMap((column) => FOUR.map((row) => cell(row, column)));
const sum = (term: (index: number) => number): number => term(0) + term(1) + term(2) + term(3);
const columnOf = (m: Matrix, index: number): Vector => ({ x: m[index * 4], y: m[index * 4 + 1], z: m[index * 4 + 2] });

export function cross(a: Vector, b: Vector): Vector {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export const multiply = (a: Matrix, b: Matrix): Matrix =>
  build((row, column) => sum((i) => a[i * 4 + row] * b[column * 4 + i]));

export function transform(m: Matrix, vector: Quaternion): Quaternion {
  const numbers = [vector.x, vector.y, vector.z, vector.w];
  const [x, y, z, w] = FOUR.map((row) => sum((i) => m[i * 4 + row] * numbers[i]));
  return { x, y, z, w };
}

function cofactor(m: Matrix, row: number, column: number): number {
  const [a, b, c] = FOUR.filter((i) => i !== column).map((i) => {
    const [x, y, z] = FOUR.filter((j) => j !== row).map((j) => m[i * 4 + j]);
    return { x, y, z };
  });
  const normal = cross(a, b);
  return (-1) ** (row + column) * (normal.x * c.x + normal.y * c.y + normal.z * c.z);
}

/** As in Cocos, a matrix that has no inverse gives itself. */
export function inverse(m: Matrix): Matrix {
  const determinant = sum((row) => m[row] * cofactor(m, row, 0));
  return determinant === 0 ? m : build((row, column) => cofactor(m, column, row) / determinant);
}

export const translation = ({ x, y, z }: Vector): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

export function rotation({ x, y, z, w }: Quaternion): Matrix {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0],
    [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0],
    [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0],
    [0, 0, 0, 1],
  ].flat();
}

export function rotationAbout(axis: Vector, radians: number): Matrix {
  return rotation({ ...scaled(axis, Math.sin(radians / 2) / (lengthOf(axis) || 1)), w: Math.cos(radians / 2) });
}

/** Works from the largest component, since dividing by a small one loses precision. */
function quaternionOf([a, b, c]: Vector[]): Quaternion {
  const products = [
    [1 + a.x + b.y + c.z, b.z - c.y, c.x - a.z, a.y - b.x],
    [b.z - c.y, 1 + a.x - b.y - c.z, a.y + b.x, c.x + a.z],
    [c.x - a.z, a.y + b.x, 1 - a.x + b.y - c.z, b.z + c.y],
    [a.y - b.x, c.x + a.z, b.z + c.y, 1 - a.x - b.y + c.z],
  ];
  const squares = products.map((row, index) => row[index]);
  const largest = squares.indexOf(Math.max(...squares));
  const [w, x, y, z] = products[largest].map((product) => product / (2 * Math.sqrt(squares[largest])));
  return { x, y, z, w };
}

/** A mirror counts as a negative scale along z. */
export function decompose(m: Matrix): { scale: Vector; rotation: Quaternion; translation: Vector } {
  const axes = [0, 1, 2].map((index) => columnOf(m, index));
  const scales = axes.map(lengthOf);
  if (cofactor(m, 3, 3) < 0) scales[2] *= -1;
  const [x, y, z] = scales;
  return {
    scale: { x, y, z },
    rotation: scales.includes(0)
      ? { x: 0, y: 0, z: 0, w: 1 }
      : quaternionOf(axes.map((axis, index) => scaled(axis, 1 / scales[index]))),
    translation: columnOf(m, 3),
  };
}
