/** Turns shapes into a mesh's quads. */

import earcut from 'earcut';
import { type ColorAlpha, packColor, toChannel } from '../math/color.ts';
import { clamp, type Point } from '../math/geometry.ts';
import { checkedSegments, type Ellipse } from './curves.ts';
import { type ShapeMesh, type EdgePoint, Side } from './shape-mesh.ts';

/** A corner whose mitre would be longer than this many half-widths is left unjoined. */
const MAX_MITRE = 4;
const CLEAR = 0;

export function vertexColor({ r, g, b, a }: ColorAlpha): number {
  const channel = (value: number): number => toChannel(value + 0.5);
  return packColor(channel(r), channel(g), channel(b), channel(a));
}

/** Convex or concave. Its edges are hard, so that neighbours meet without a seam. */
export function fillPolygon(mesh: ShapeMesh, points: readonly Point[], color: ColorAlpha): void {
  const packed = vertexColor(color);
  const corners = earcut(points.flatMap(({ x, y }) => [x, y]));
  for (let first = 0; first < corners.length; first += 3) {
    for (const corner of [0, 1, 2, 2]) {
      const { x, y } = points[corners[first + corner]];
      mesh.add({ x, y, nx: 0, ny: 0, reach: 0 }, Side.On, packed);
    }
  }
}

export function fillSquare(mesh: ShapeMesh, { x, y }: Point, side: number, color: ColorAlpha): void {
  if (!(side > 0)) return;
  const packed = vertexColor(color);
  for (const [nx, ny] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ])
    mesh.add({ x, y, nx, ny, reach: side / 2 }, Side.On, packed);
}

export function fillEllipse(
  mesh: ShapeMesh,
  { center, radius, angle, segments, scaleX, scaleY }: Ellipse,
  color: ColorAlpha,
): void {
  const reach = Math.abs(radius) * Math.sqrt(Math.abs(scaleX * scaleY));
  if (!(reach > 0) || checkedSegments(segments) < 3) return;
  const rim = Array.from({ length: segments }, (_, i) => {
    const turn = angle + (2 * Math.PI * i) / segments;
    const [nx, ny] = [(Math.cos(turn) * scaleX * radius) / reach, (Math.sin(turn) * scaleY * radius) / reach];
    return { x: center.x, y: center.y, nx, ny, reach };
  });
  fillConvex(mesh, rim, vertexColor(color));
}

/** A line with round ends, or a disc where they are one point. */
export function fillCapsule(mesh: ShapeMesh, from: Point, to: Point, radius: number, color: ColorAlpha): void {
  if (!(radius > 0)) return;
  // Enough to keep the rim within a tenth of a point of the true circle, up to a radius of 330.
  const steps = clamp(Math.ceil(3.5 * Math.sqrt(radius)), 6, 64);
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const count = coincide(from, to) ? steps : steps + 1;
  const end = ({ x, y }: Point, start: number): EdgePoint[] =>
    Array.from({ length: count }, (_, i) => {
      const turn = start + (Math.PI * i) / steps;
      return { x, y, nx: Math.cos(turn), ny: Math.sin(turn), reach: radius };
    });
  fillConvex(mesh, [...end(to, heading - Math.PI / 2), ...end(from, heading + Math.PI / 2)], vertexColor(color));
}

/** A smooth line through the points, reaching `reach` to each side, with mitred corners. */
export function stroke(
  mesh: ShapeMesh,
  through: readonly Point[],
  closed: boolean,
  reach: number,
  color: ColorAlpha,
): void {
  const points = through.filter((point, i) => i === 0 || !coincide(point, through[i - 1]));
  if (closed && points.length > 1 && coincide(points[0], points[points.length - 1])) points.pop();
  const count = closed && points.length > 2 ? points.length : points.length - 1;
  const normals = points.slice(0, count).map((from, i) => normalOf(from, points[(i + 1) % points.length]));
  const neighbour = (i: number): Point | undefined => normals[count === points.length ? (i + count) % count : i];
  const packed = vertexColor(color);
  normals.forEach((normal, i) => {
    const [left0, right0] = rimsAt(points[i], mitre(normal, neighbour(i - 1)), reach);
    const [left1, right1] = rimsAt(points[(i + 1) % points.length], mitre(normal, neighbour(i + 1)), reach);
    for (const rim of [left0, right0, right1, left1]) mesh.add(rim, Side.Inside, packed);
    soften(mesh, left0, left1, packed);
    soften(mesh, right0, right1, packed);
  });
}

function fillConvex(mesh: ShapeMesh, rim: readonly EdgePoint[], color: number): void {
  const last = rim.length - 1;
  for (let i = 1; i < last; i += 2) {
    for (const corner of [0, i, i + 1, Math.min(i + 2, last)]) mesh.add(rim[corner], Side.Inside, color);
  }
  rim.forEach((from, i) => soften(mesh, from, rim[(i + 1) % rim.length], color));
}

function soften(mesh: ShapeMesh, from: EdgePoint, to: EdgePoint, color: number): void {
  mesh.add(from, Side.Inside, color);
  mesh.add(to, Side.Inside, color);
  mesh.add(to, Side.Outside, CLEAR);
  mesh.add(from, Side.Outside, CLEAR);
}

function coincide(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1e-6;
}

function normalOf(from: Point, to: Point): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  return { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
}

function mitre(own: Point, other = own): Point {
  const scale = 1 / (1 + own.x * other.x + own.y * other.y);
  const fits = scale > 0 && 2 * scale <= MAX_MITRE ** 2;
  return fits ? { x: (own.x + other.x) * scale, y: (own.y + other.y) * scale } : own;
}

function rimsAt({ x, y }: Point, normal: Point, reach: number): EdgePoint[] {
  return [1, -1].map((sign) => ({ x, y, nx: sign * normal.x, ny: sign * normal.y, reach }));
}
