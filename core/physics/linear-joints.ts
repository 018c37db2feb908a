/** Joints that tie positions. Anchors are in the space of their bodies. */

import cp from 'chipmunk';
import type { Point } from '../math/geometry.ts';
import type { PhysicsBody } from './body.ts';
import { ORIGIN } from './geometry.ts';
import { PhysicsJoint } from './joint.ts';

abstract class AnchoredJoint<C extends cp.Constraint[]> extends PhysicsJoint<C> {
  constructor(
    a: PhysicsBody,
    b: PhysicsBody,
    public anchorA: Point,
    public anchorB: Point,
  ) {
    super(a, b);
  }

  override get anchors(): readonly [Point, Point] {
    return [this.anchorA, this.anchorB];
  }

  protected anchorDistance(onA: Point, onB: Point): number {
    return cp.v.dist(
      this.bodyA.syncWithNode().rigid.local2World(onA),
      this.bodyB.syncWithNode().rigid.local2World(onB),
    );
  }

  /** Cocos measures a spring or a limit with the anchors exchanged, and games are tuned to that. */
  protected get swappedAnchorDistance(): number {
    return this.anchorDistance(this.anchorB, this.anchorA);
  }

  protected moveAnchors(constraint: cp.Anchored): void {
    constraint.anchr1 = this.anchorA;
    constraint.anchr2 = this.anchorB;
  }
}

/** A hinge. */
export class PinJoint extends AnchoredJoint<cp.Constraint[]> {
  /** A point of the world, from which the anchors are worked out. */
  pivot: Point | undefined = undefined;

  protected build(a: cp.Body, b: cp.Body): cp.Constraint[] {
    if (this.pivot) [this.anchorA, this.anchorB] = [a.world2Local(this.pivot), b.world2Local(this.pivot)];
    return [new cp.PivotJoint(a, b, this.anchorA, this.anchorB)];
  }
}

/** A hinge that cannot turn. */
export class FixedJoint extends PinJoint {
  override collides = false;

  constructor(
    a: PhysicsBody,
    b: PhysicsBody,
    override pivot: Point,
  ) {
    super(a, b, ORIGIN, ORIGIN);
  }

  protected override build(a: cp.Body, b: cp.Body): cp.Constraint[] {
    // As in Cocos. A body that this step moves puts its node back.
    for (const { node } of [this.bodyA, this.bodyB]) node?.setPosition(this.pivot.x, this.pivot.y);
    return [...super.build(a, b), new cp.GearJoint(a, b, 0, 1)];
  }
}

/** A rope, or a rod with play. */
export class LimitJoint extends AnchoredJoint<[cp.SlideJoint]> {
  min = 0;
  private _max: number | undefined = undefined;

  get max(): number {
    return this._max ?? this.swappedAnchorDistance;
  }
  set max(max: number) {
    this._max = max;
  }

  protected build(a: cp.Body, b: cp.Body): [cp.SlideJoint] {
    return [new cp.SlideJoint(a, b, this.anchorA, this.anchorB, this.min, (this._max = this.max))];
  }

  protected override updateConstraints(slide: cp.SlideJoint): void {
    this.moveAnchors(slide);
    slide.min = this.min;
    slide.max = this.max;
  }
}

/** A rod. */
export class DistanceJoint extends AnchoredJoint<[cp.PinJoint]> {
  private length: number | undefined = undefined;

  get distance(): number {
    return this.length ?? this.anchorDistance(this.anchorA, this.anchorB);
  }
  set distance(distance: number) {
    this.length = distance;
  }

  protected build(a: cp.Body, b: cp.Body): [cp.PinJoint] {
    this.length = this.distance;
    // Chipmunk writes to the console when the anchors coincide, so it is given two that do not; `updateConstraints` follows.
    return [new cp.PinJoint(a, b, ORIGIN, b.world2Local(cp.v.add(a.p, cp.v(1, 0))))];
  }

  protected override updateConstraints(rod: cp.PinJoint): void {
    this.moveAnchors(rod);
    rod.dist = this.distance;
  }
}

export class SpringJoint extends AnchoredJoint<[cp.DampedSpring]> {
  stiffness = 0;
  damping = 0;
  private length: number | undefined = undefined;

  get restLength(): number {
    return this.length ?? this.swappedAnchorDistance;
  }
  set restLength(length: number) {
    this.length = length;
  }

  protected build(a: cp.Body, b: cp.Body): [cp.DampedSpring] {
    this.length = this.restLength;
    return [new cp.DampedSpring(a, b, this.anchorA, this.anchorB, this.length, this.stiffness, this.damping)];
  }

  protected override updateConstraints(spring: cp.DampedSpring): void {
    this.moveAnchors(spring);
    spring.restLength = this.restLength;
    spring.stiffness = this.stiffness;
    spring.damping = this.damping;
  }
}

/** The second body's anchor slides along a line on the first, which runs from its anchor to `grooveEnd`. */
export class GrooveJoint extends AnchoredJoint<[cp.GrooveJoint]> {
  grooveEnd = ORIGIN;

  protected build(a: cp.Body, b: cp.Body): [cp.GrooveJoint] {
    return [new cp.GrooveJoint(a, b, this.anchorA, this.grooveEnd, this.anchorB)];
  }

  protected override updateConstraints(groove: cp.GrooveJoint): void {
    const { anchorA, grooveEnd } = this;
    groove.anchr2 = this.anchorB;
    groove.setGrooveA(anchorA);
    // A groove of no length has no direction.
    groove.setGrooveB(cp.v.dist(anchorA, grooveEnd) > 0 ? grooveEnd : cp.v.add(anchorA, cp.v(1e-3, 0)));
  }
}
