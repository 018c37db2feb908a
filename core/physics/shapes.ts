import cp from 'chipmunk';
import type { Point, Size } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { PhysicsBody } from './body.ts';
import { capsule, circle, type Collider, polygon } from './colliders.ts';
import { PHYSICS_INFINITY } from './constants.ts';
import { areaOf, centreOf, circleMoment, hullOf, ORIGIN, polygonMoment, scalePoint } from './geometry.ts';

/** The restitution and the friction of a contact are the products of its shapes'. */
export interface PhysicsMaterial {
  readonly density: number;
  readonly restitution: number;
  readonly friction: number;
}

/** Part of a body. Its lengths are in the body's space, and follow the scale of the body's node. */
export abstract class PhysicsShape extends Ref {
  /** Its number in Cocos's `PhysicsShape::Type`. */
  abstract readonly kind: number;
  body: PhysicsBody | undefined = undefined;
  tag = 0;
  /** Two shapes collide when each one's category is in the other's collision mask, and report it likewise. */
  categoryMask = -1;
  collisionMask = -1;
  contactMask = 0;
  /** Shapes of one group always collide if it is positive, and never meet if it is negative. */
  group = 0;
  /** It reports contacts, and nothing bounces off it. */
  sensor = false;
  restitution = 0;
  friction = 0;
  protected scale: Point = { x: 1, y: 1 };
  private _density = 0;
  private _mass = 0;
  private _moment = 0;

  constructor(readonly colliders: readonly Collider[]) {
    super();
  }

  abstract get area(): number;
  abstract get centre(): Point;
  /** The moment that its mass would have, spread evenly. */
  abstract get defaultMoment(): number;

  get offset(): Point {
    return ORIGIN;
  }

  get mass(): number {
    return this._mass;
  }
  set mass(mass: number) {
    if (mass < 0) return;
    this.body?.addMass(-this._mass);
    this.body?.addMass(mass);
    this._mass = mass;
  }

  get moment(): number {
    return this._moment;
  }
  set moment(moment: number) {
    if (moment < 0) return;
    this.body?.addMoment(-this._moment);
    this.body?.addMoment(moment);
    this._moment = moment;
  }

  /** Setting it changes the mass and, as in Cocos, not the moment. */
  get density(): number {
    return this._density;
  }
  set density(density: number) {
    if (density < 0) return;
    this._density = density;
    if (density >= PHYSICS_INFINITY || this.area > 0) this.mass = this.defaultMass;
  }

  get material(): PhysicsMaterial {
    return { density: this.density, restitution: this.restitution, friction: this.friction };
  }
  set material({ density, restitution, friction }: PhysicsMaterial) {
    Object.assign(this, { density, restitution, friction });
  }

  /** Whether it contains a point of world space. */
  contains(point: Point): boolean {
    const rigid = this.body?.syncWithNode().rigid;
    return this.colliders.some(({ native }) => {
      native.update(rigid?.p ?? ORIGIN, rigid?.rot ?? { x: 1, y: 0 });
      return native.nearestPointQuery(point).d < 0;
    });
  }

  /** Changes its mass and moment too, and leaves it to the body to account for that. */
  rescale(scale: Point): void {
    this.scale = scale;
    for (const collider of this.colliders) collider.scale(scale);
    this.updateInertia();
  }

  protected get defaultMass(): number {
    return this.density >= PHYSICS_INFINITY ? PHYSICS_INFINITY : Math.min(this.density * this.area, PHYSICS_INFINITY);
  }

  /** The last step of a constructor. */
  protected initMaterial(material: PhysicsMaterial): void {
    this.material = material;
    this.updateInertia();
  }

  private updateInertia(): void {
    this._mass = this.defaultMass;
    this._moment = Math.min(this.defaultMoment, PHYSICS_INFINITY);
  }
}

export class CircleShape extends PhysicsShape {
  readonly kind = 1;

  constructor(
    private readonly unscaledRadius: number,
    material: PhysicsMaterial,
    private readonly unscaledCentre: Point,
  ) {
    super([circle(unscaledCentre, unscaledRadius, true)]);
    this.initMaterial(material);
  }

  get radius(): number {
    return this.unscaledRadius * this.scale.x;
  }

  get area(): number {
    return Math.PI * this.radius ** 2;
  }

  get centre(): Point {
    return scalePoint(this.unscaledCentre, this.scale);
  }

  override get offset(): Point {
    return this.centre;
  }

  get defaultMoment(): number {
    return circleMoment(this.mass, this.radius, this.centre);
  }

  /** A circle cannot be stretched: it keeps its size while the two scales differ. */
  override rescale({ x, y }: Point): void {
    if (x === y) super.rescale({ x: Math.abs(x), y: Math.abs(y) });
  }
}

/** A shape that is given by its corners. */
export abstract class PointsShape extends PhysicsShape {
  constructor(
    private readonly corners: readonly Point[],
    colliders: readonly Collider[],
  ) {
    super(colliders);
  }

  get points(): Point[] {
    return this.corners.map((corner) => scalePoint(corner, this.scale));
  }

  get centre(): Point {
    return centreOf(this.points);
  }
}

function checkPointCount(count: number, points: readonly Point[]): readonly Point[] {
  if (points.length < count) throw new Error(`this shape needs at least ${count} points, not ${points.length}`);
  return points;
}

function boxCorners({ width, height }: Size, { x, y }: Point): Point[] {
  const [left, right, bottom, top] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  return [cp.v(left, bottom), cp.v(right, bottom), cp.v(right, top), cp.v(left, top)];
}

/** The convex hull of the points that it is given. */
export class PolygonShape extends PointsShape {
  readonly kind: number = 3;

  constructor(
    points: readonly Point[],
    material: PhysicsMaterial,
    offset: Point,
    private readonly rounding: number,
  ) {
    const hull = hullOf(checkPointCount(3, points).map((point) => cp.v.add(point, offset)));
    super(hull, [polygon(hull, rounding)]);
    this.initMaterial(material);
  }

  get area(): number {
    const { points, rounding } = this;
    const perimeter = points.reduce((sum, corner, i) => sum + cp.v.dist(corner, points.at(i - 1)!), 0);
    return areaOf(points) + rounding * (perimeter + Math.PI * rounding);
  }

  get defaultMoment(): number {
    return polygonMoment(this.mass, this.points);
  }
}

export class BoxShape extends PolygonShape {
  override readonly kind = 2;

  constructor(
    private readonly unscaledSize: Size,
    material: PhysicsMaterial,
    offset: Point,
    radius: number,
  ) {
    super(boxCorners(unscaledSize, ORIGIN), material, offset, radius);
  }

  get size(): Size {
    const { unscaledSize, scale } = this;
    return { width: Math.abs(unscaledSize.width * scale.x), height: Math.abs(unscaledSize.height * scale.y) };
  }

  override get offset(): Point {
    return this.centre;
  }
}

/** Lines with no inside and a mass of `PHYSICS_INFINITY`. The border is how far they reach to each side. */
abstract class EdgeShape extends PointsShape {
  constructor(points: readonly Point[], closed: boolean, material: PhysicsMaterial, border: number) {
    const starts = closed ? points : points.slice(0, -1);
    super(
      checkPointCount(2, points),
      starts.map((start, i) => capsule(start, points[(i + 1) % points.length], border)),
    );
    this.initMaterial(material);
  }

  get area(): number {
    return 0;
  }

  get defaultMoment(): number {
    return PHYSICS_INFINITY;
  }

  protected override get defaultMass(): number {
    return PHYSICS_INFINITY;
  }
}

export class EdgeSegmentShape extends EdgeShape {
  readonly kind = 4;

  constructor(from: Point, to: Point, material: PhysicsMaterial, border: number) {
    super([from, to], false, material, border);
  }
}

export class EdgePolygonShape extends EdgeShape {
  readonly kind: number = 6;

  constructor(points: readonly Point[], material: PhysicsMaterial, border: number) {
    super(points, true, material, border);
  }
}

export class EdgeBoxShape extends EdgePolygonShape {
  override readonly kind = 5;

  constructor(size: Size, material: PhysicsMaterial, border: number, offset: Point) {
    super(boxCorners(size, offset), material, border);
  }

  override get offset(): Point {
    return this.centre;
  }
}

export class EdgeChainShape extends EdgeShape {
  readonly kind = 7;

  constructor(points: readonly Point[], material: PhysicsMaterial, border: number) {
    super(points, false, material, border);
  }
}
