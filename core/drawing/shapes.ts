/** Turns shapes into a mesh's triangles. */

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
  const vertices = points.map((point) => mesh.addVertex(point, packed));
  for (let at = 0; at < corners.length; at += 3) {
    mesh.addTriangle(vertices[corners[at]], vertices[corners[at + 1]], vertices[corners[at + 2]]);
  }
}

export function fillSquare(mesh: ShapeMesh, { x, y }: Point, side: number, color: ColorAlpha): void {
  if (!(side > 0)) return;
  const packed = vertexColor(color);
  const corner = (nx: number, ny: number): number =>
    mesh.addEdgeVertex({ x, y, nx, ny, offset: side / 2 }, Side.On, packed);
  mesh.addQuad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1));
}

export function fillEllipse(
  mesh: ShapeMesh,
  { center, radius, angle, segments, scaleX, scaleY }: Ellipse,
  color: ColorAlpha,
): void {
  const offset = Math.abs(radius) * Math.sqrt(Math.abs(scaleX * scaleY));
  if (!(offset > 0) || checkedSegments(segments) < 3) return;
  const outline = Array.from({ length: segments }, (_, i) => {
    const turn = angle + (2 * Math.PI * i) / segments;
    const [nx, ny] = [(Math.cos(turn) * scaleX * radius) / offset, (Math.sin(turn) * scaleY * radius) / offset];
    return { x: center.x, y: center.y, nx, ny, offset };
  });
  fillConvex(mesh, outline, vertexColor(color));
}

/** A line with round ends, or a disc where they are one point. */
export function fillCapsule(mesh: ShapeMesh, from: Point, to: Point, radius: number, color: ColorAlpha): void {
  if (!(radius > 0)) return;
  // Enough to keep the outline within a tenth of a point of the true circle, up to a radius of 330.
  const steps = clamp(Math.ceil(3.5 * Math.sqrt(radius)), 6, 64);
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const count = coincide(from, to) ? steps : steps + 1;
  const end = ({ x, y }: Point, start: number): EdgePoint[] =>
    Array.from({ length: count }, (_, i) => {
      const turn = start + (Math.PI * i) / steps;
      return { x, y, nx: Math.cos(turn), ny: Math.sin(turn), offset: radius };
    });
  fillConvex(mesh, [...end(to, heading - Math.PI / 2), ...end(from, heading + Math.PI / 2)], vertexColor(color));
}

/** A smooth line through the points, extending `offset` to each side, with mitred corners. */
export function stroke(
  mesh: ShapeMesh,
  through: readonly Point[],
  closed: boolean,
  offset: number,
  color: ColorAlpha,
): void {
  const points = through.filter((point, i) => i === 0 || !coincide(point, through[i - 1]));
  if (closed && points.length > 1 && coincide(points[0], points[points.length - 1])) points.pop();
  const count = closed && points.length > 2 ? points.length : points.length - 1;
  const normals = points.slice(0, count).map((from, i) => normalOf(from, points[(i + 1) % points.length]));
  const neighbour = (i: number): Point | undefined => normals[count === points.length ? (i + count) % count : i];
  const packed = vertexColor(color);
  normals.forEach((normal, i) => {
    const [left0, right0] = addLineEnd(mesh, points[i], mitre(normal, neighbour(i - 1)), offset, packed);
    const [left1, right1] = addLineEnd(
      mesh,
      points[(i + 1) % points.length],
      mitre(normal, neighbour(i + 1)),
      offset,
      packed,
    );
    mesh.addQuad(left0, right0, right1, left1);
    soften(mesh, left0, left1);
    soften(mesh, right0, right1);
  });
}

function fillConvex(mesh: ShapeMesh, outline: readonly EdgePoint[], color: number): void {
  const vertices = outline.map((point) => addSmoothVertex(mesh, point, color));
  for (let i = 2; i < vertices.length; i++) mesh.addTriangle(vertices[0], vertices[i - 1], vertices[i]);
  vertices.forEach((from, i) => soften(mesh, from, vertices[(i + 1) % vertices.length]));
}

/** Adds a coloured vertex just inside an edge, and returns its index. The next vertex is a clear one just outside. */
function addSmoothVertex(mesh: ShapeMesh, point: EdgePoint, color: number): number {
  const inside = mesh.addEdgeVertex(point, Side.Inside, color);
  mesh.addEdgeVertex(point, Side.Outside, CLEAR);
  return inside;
}

/** Fades the edge between two smooth vertices. */
function soften(mesh: ShapeMesh, from: number, to: number): void {
  mesh.addQuad(from, to, to + 1, from + 1);
}

/** Adds the smooth vertices to the left and to the right of a line's end. */
function addLineEnd(mesh: ShapeMesh, { x, y }: Point, normal: Point, offset: number, color: number): number[] {
  return [1, -1].map((sign) =>
    addSmoothVertex(mesh, { x, y, nx: sign * normal.x, ny: sign * normal.y, offset }, color),
  );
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
