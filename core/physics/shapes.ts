import cp from 'chipmunk';
import type { Point, Size } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { Body } from './body.ts';
import {
  areaOf,
  capsule,
  centreOf,
  circleMoment,
  disc,
  hullOf,
  ORIGIN,
  polygon,
  polygonMoment,
  type Solid,
  stretch,
} from './outlines.ts';
import { IMMENSE } from './units.ts';

/** The restitution and the friction of a contact are the products of its shapes'. */
export interface Material {
  readonly density: number;
  readonly restitution: number;
  readonly friction: number;
}

/** Part of a body. Its lengths are in the body's space, and follow the scale of the body's node. */
export abstract class Shape extends Ref {
  /** Its number in Cocos's `PhysicsShape::Type`. */
  abstract readonly kind: number;
  body: Body | undefined = undefined;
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
  private ownDensity = 0;
  private ownMass = 0;
  private ownMoment = 0;

  constructor(readonly solids: readonly Solid[]) {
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
    return this.ownMass;
  }
  set mass(mass: number) {
    if (mass < 0) return;
    this.body?.addMass(-this.ownMass);
    this.body?.addMass(mass);
    this.ownMass = mass;
  }

  get moment(): number {
    return this.ownMoment;
  }
  set moment(moment: number) {
    if (moment < 0) return;
    this.body?.addMoment(-this.ownMoment);
    this.body?.addMoment(moment);
    this.ownMoment = moment;
  }

  /** Setting it changes the mass and, as in Cocos, not the moment. */
  get density(): number {
    return this.ownDensity;
  }
  set density(density: number) {
    if (density < 0) return;
    this.ownDensity = density;
    if (density >= IMMENSE || this.area > 0) this.mass = this.defaultMass;
  }

  get material(): Material {
    return { density: this.density, restitution: this.restitution, friction: this.friction };
  }
  set material({ density, restitution, friction }: Material) {
    Object.assign(this, { density, restitution, friction });
  }

  /** Whether it holds a point of the world. */
  contains(point: Point): boolean {
    const rigid = this.body?.placed().rigid;
    return this.solids.some(({ native }) => {
      native.update(rigid?.p ?? ORIGIN, rigid?.rot ?? { x: 1, y: 0 });
      return native.nearestPointQuery(point).d < 0;
    });
  }

  /** Changes its mass and moment too, and leaves it to the body to account for that. */
  rescale(scale: Point): void {
    this.scale = scale;
    for (const solid of this.solids) solid.scale(scale);
    this.weigh();
  }

  protected get defaultMass(): number {
    return this.density >= IMMENSE ? IMMENSE : Math.min(this.density * this.area, IMMENSE);
  }

  /** The last step of a constructor. */
  protected makeOf(material: Material): void {
    this.material = material;
    this.weigh();
  }

  private weigh(): void {
    this.ownMass = this.defaultMass;
    this.ownMoment = Math.min(this.defaultMoment, IMMENSE);
  }
}

export class CircleShape extends Shape {
  readonly kind = 1;

  constructor(
    private readonly ownRadius: number,
    material: Material,
    private readonly ownCentre: Point,
  ) {
    super([disc(ownCentre, ownRadius, true)]);
    this.makeOf(material);
  }

  get radius(): number {
    return this.ownRadius * this.scale.x;
  }

  get area(): number {
    return Math.PI * this.radius ** 2;
  }

  get centre(): Point {
    return stretch(this.ownCentre, this.scale);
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
export abstract class Outlined extends Shape {
  constructor(
    private readonly corners: readonly Point[],
    solids: readonly Solid[],
  ) {
    super(solids);
  }

  get points(): Point[] {
    return this.corners.map((corner) => stretch(corner, this.scale));
  }

  get centre(): Point {
    return centreOf(this.points);
  }
}

function need(count: number, points: readonly Point[]): readonly Point[] {
  if (points.length < count) throw new Error(`this shape needs at least ${count} points, not ${points.length}`);
  return points;
}

function boxCorners({ width, height }: Size, { x, y }: Point): Point[] {
  const [left, right, bottom, top] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  return [cp.v(left, bottom), cp.v(right, bottom), cp.v(right, top), cp.v(left, top)];
}

/** The convex hull of the points that it is given. */
export class PolygonShape extends Outlined {
  readonly kind: number = 3;

  constructor(points: readonly Point[], material: Material, offset: Point, radius: number) {
    const hull = hullOf(need(3, points).map((point) => cp.v.add(point, offset)));
    super(hull, [polygon(hull, radius)]);
    this.makeOf(material);
  }

  get area(): number {
    return areaOf(this.points);
  }

  get defaultMoment(): number {
    return polygonMoment(this.mass, this.points);
  }
}

export class BoxShape extends PolygonShape {
  override readonly kind = 2;

  constructor(
    private readonly ownSize: Size,
    material: Material,
    offset: Point,
    radius: number,
  ) {
    super(boxCorners(ownSize, ORIGIN), material, offset, radius);
  }

  get size(): Size {
    const { ownSize, scale } = this;
    return { width: Math.abs(ownSize.width * scale.x), height: Math.abs(ownSize.height * scale.y) };
  }

  override get offset(): Point {
    return this.centre;
  }
}

/** Lines with no inside and an immense mass. The border is how far they reach to each side. */
abstract class Edges extends Outlined {
  constructor(points: readonly Point[], closed: boolean, material: Material, border: number) {
    const starts = closed ? points : points.slice(0, -1);
    super(
      need(2, points),
      starts.map((start, i) => capsule(start, points[(i + 1) % points.length], border)),
    );
    this.makeOf(material);
  }

  get area(): number {
    return 0;
  }

  get defaultMoment(): number {
    return IMMENSE;
  }

  protected override get defaultMass(): number {
    return IMMENSE;
  }
}

export class EdgeSegmentShape extends Edges {
  readonly kind = 4;

  constructor(from: Point, to: Point, material: Material, border: number) {
    super([from, to], false, material, border);
  }
}

export class EdgePolygonShape extends Edges {
  readonly kind: number = 6;

  constructor(points: readonly Point[], material: Material, border: number) {
    super(points, true, material, border);
  }
}

export class EdgeBoxShape extends EdgePolygonShape {
  override readonly kind = 5;

  constructor(size: Size, material: Material, border: number, offset: Point) {
    super(boxCorners(size, offset), material, border);
  }

  override get offset(): Point {
    return this.centre;
  }
}

export class EdgeChainShape extends Edges {
  readonly kind = 7;

  constructor(points: readonly Point[], material: Material, border: number) {
    super(points, false, material, border);
  }
}
