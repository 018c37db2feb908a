import cp from 'chipmunk';
import { clamp, type Point } from '../math/geometry.ts';
import { flatten, hullOf, ORIGIN, pointsOf, scalePoint, TOLERANCE } from './geometry.ts';

/** The corners that stand for each round one. */
const ROUNDING_STEPS = 16;

/** One Chipmunk shape of a `PhysicsShape`. Scaling changes it in place, so its contacts last. */
export interface Collider {
  readonly native: cp.Shape;
  scale(by: Point): void;
}

/** @param grows Whether the radius is scaled as well as the centre. */
export function circle(centre: Point, radius: number, grows: boolean): Collider {
  const native = new cp.CircleShape(null, radius, centre);
  const scale = (by: Point): void => {
    native.c = scalePoint(centre, by);
    if (grows) native.r = radius * Math.abs(by.x);
  };
  return { native, scale };
}

export function capsule(from: Point, to: Point, radius: number): Collider {
  if (cp.v.dist(from, to) < TOLERANCE) return circle(from, radius, false);
  const native = new cp.SegmentShape(null, from, to, radius);
  native.collisionTable = native.collisionTable.with(1, collideSegments);
  return { native, scale: (by) => native.setEndpoints(scalePoint(from, by), scalePoint(to, by)) };
}

/** @param radius How far it reaches past the hull, with round corners. */
export function polygon(hull: readonly Point[], radius: number): Collider {
  if (hull.length < 3) return capsule(hull[0], hull[hull.length - 1], radius);
  const outline = radius > 0 ? hullOf(hull.flatMap((corner) => ring(corner, radius))) : hull;
  const clockwise = (by: Point): number[] => {
    const corners = outline.map((corner) => scalePoint(corner, by));
    return flatten(by.x * by.y > 0 ? corners.reverse() : corners);
  };
  const native = new cp.PolyShape(null, clockwise({ x: 1, y: 1 }), ORIGIN);
  return { native, scale: (by) => native.setVerts(clockwise(by), ORIGIN) };
}

/** Moves a point of contact along the normal to a collider's surface, where Chipmunk 7 has it. */
export function ontoSurface(collider: cp.Shape, point: Point, normal: Point): Point {
  if (Math.abs(collider.nearestPointQuery(point).d) < TOLERANCE) return point;
  const reach = (corners: readonly Point[]): number => Math.max(...corners.map((corner) => cp.v.dot(corner, normal)));
  let surface = cp.v.dot(point, normal);
  if (collider instanceof cp.PolyShape) surface = reach(pointsOf(collider.tVerts));
  else if (collider instanceof cp.SegmentShape) surface = reach([collider.ta, collider.tb]) + collider.r;
  else if (collider instanceof cp.CircleShape) surface = reach([collider.tc]) + collider.r;
  const distance = surface - cp.v.dot(point, normal);
  return { x: point.x + normal.x * distance, y: point.y + normal.y * distance };
}

function ring({ x, y }: Point, radius: number): Point[] {
  return Array.from({ length: ROUNDING_STEPS }, (_, i) => {
    const angle = (2 * Math.PI * i) / ROUNDING_STEPS;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
}

/** Chipmunk 7 lets edges meet, which this port does not: the nearest point of one is tried as a circle. */
function collideSegments(a: cp.SegmentShape, b: cp.SegmentShape): cp.Contact[] {
  const [along, other] = [cp.v.sub(a.tb, a.ta), cp.v.sub(b.tb, b.ta)];
  const facing = (end: Point): number => cp.v.dot(cp.v.sub(end, a.ta), along) / cp.v.dot(along, along);
  const crossing = cp.v.cross(cp.v.sub(b.ta, a.ta), other) / cp.v.cross(along, other);
  const nearest = [0, 1, facing(b.ta), facing(b.tb), crossing || 0]
    .map((fraction) => cp.v.lerp(a.ta, a.tb, clamp(fraction, 0, 1)))
    .reduce((best, point) => (b.nearestPointQuery(point).d < b.nearestPointQuery(best).d ? point : best));
  return cp.collideShapes(new cp.CircleShape(null, a.r, nearest), b);
}
