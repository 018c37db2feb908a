import type cp from 'chipmunk';
import type { Point } from '../math/geometry.ts';
import type { PhysicsBody } from './body.ts';
import { PHYSICS_INFINITY } from './constants.ts';
import { ORIGIN } from './geometry.ts';
import type { PhysicsWorld } from './world.ts';

/** The share of a joint's error that is left after a second, when 15% is corrected 60 times. */
const ERROR_BIAS = 0.85 ** 60;

/**
 * Ties two bodies while it is in a world. What it measures from them, it measures at its first step, so a script may
 * place their nodes after making it.
 */
export abstract class PhysicsJoint<C extends cp.Constraint[] = cp.Constraint[]> {
  world: PhysicsWorld | undefined = undefined;
  tag = 0;
  enabled = true;
  /** Whether its two bodies collide with each other. */
  collides = true;
  maxForce = PHYSICS_INFINITY;
  ended = false;
  /** Whether it has been taken from a world, and not added again. */
  removed = false;
  protected constraints: C | undefined = undefined;

  constructor(
    readonly bodyA: PhysicsBody,
    readonly bodyB: PhysicsBody,
  ) {
    if (bodyA === bodyB) throw new Error('a joint needs two different bodies');
    bodyA.joints.add(this);
    bodyB.joints.add(this);
  }

  get active(): boolean {
    return this.world !== undefined && this.enabled;
  }

  /** Where it holds each body, in that body's space. */
  get anchors(): readonly [Point, Point] {
    return [ORIGIN, ORIGIN];
  }

  /** Takes it from its world and its bodies for good. */
  end(): void {
    this.ended = true;
    this.bodyA.joints.delete(this);
    this.bodyB.joints.delete(this);
    this.world?.removeJoint(this);
  }

  /** Updates its constraints for a step. A joint between bodies that cannot move has no solution, and is skipped. */
  prepare(space: cp.Space): void {
    const { bodyA, bodyB } = this;
    const movable = [bodyA, bodyB].some(({ rigid }) => rigid.dynamic && rigid.space === space);
    if (!this.enabled || !movable || !bodyA.enabled || !bodyB.enabled) return this.uninstall(space);
    this.constraints ??= this.build(bodyA.syncWithNode().rigid, bodyB.syncWithNode().rigid);
    this.updateConstraints?.(...this.constraints);
    for (const constraint of this.constraints) {
      constraint.maxForce = this.maxForce;
      constraint.errorBias = ERROR_BIAS;
      if (!constraint.space) space.addConstraint(constraint);
    }
  }

  uninstall(space: cp.Space): void {
    for (const constraint of this.constraints ?? []) if (constraint.space === space) space.removeConstraint(constraint);
  }

  protected abstract build(a: cp.Body, b: cp.Body): C;

  /** Copies to the constraints the settings that a script may have changed. */
  protected updateConstraints?(...constraints: C): void;
}
