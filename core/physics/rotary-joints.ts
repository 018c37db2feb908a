/** Joints that tie angles, which are in radians, anticlockwise. */

import cp from 'chipmunk';
import { PhysicsJoint } from './joint.ts';

export class RotarySpringJoint extends PhysicsJoint<[cp.DampedRotarySpring]> {
  stiffness = 0;
  damping = 0;
  private rest: number | undefined = undefined;

  /** The first body's angle less the second's. */
  get restAngle(): number {
    return this.rest ?? this.bodyA.syncWithNode().rigid.a - this.bodyB.syncWithNode().rigid.a;
  }
  set restAngle(angle: number) {
    this.rest = angle;
  }

  protected build(a: cp.Body, b: cp.Body): [cp.DampedRotarySpring] {
    return [new cp.DampedRotarySpring(a, b, (this.rest = this.restAngle), this.stiffness, this.damping)];
  }

  protected override updateConstraints(spring: cp.DampedRotarySpring): void {
    spring.restAngle = this.restAngle;
    spring.stiffness = this.stiffness;
    spring.damping = this.damping;
  }
}

/** Bounds the second body's angle less the first's. */
export class RotaryLimitJoint extends PhysicsJoint<[cp.RotaryLimitJoint]> {
  min = 0;
  max = 0;

  protected build(a: cp.Body, b: cp.Body): [cp.RotaryLimitJoint] {
    return [new cp.RotaryLimitJoint(a, b, this.min, this.max)];
  }

  protected override updateConstraints(limit: cp.RotaryLimitJoint): void {
    limit.min = this.min;
    limit.max = this.max;
  }
}

/** Turns one way only, from click to click. */
export class RatchetJoint extends PhysicsJoint<[cp.RatchetJoint]> {
  phase = 0;
  /** The angle between clicks, whose sign is the free direction. */
  ratchet = 1;
  private nextAngle: number | undefined = undefined;

  /** The click that it cannot turn back past. */
  get angle(): number {
    return (
      this.nextAngle ??
      this.constraints?.[0].angle ??
      this.bodyB.syncWithNode().rigid.a - this.bodyA.syncWithNode().rigid.a
    );
  }
  set angle(angle: number) {
    this.nextAngle = angle;
  }

  protected build(a: cp.Body, b: cp.Body): [cp.RatchetJoint] {
    return [new cp.RatchetJoint(a, b, this.phase, this.ratchet)];
  }

  protected override updateConstraints(ratchet: cp.RatchetJoint): void {
    ratchet.angle = this.angle;
    ratchet.phase = this.phase;
    ratchet.ratchet = this.ratchet;
    this.nextAngle = undefined;
  }
}

/** The first body turns `ratio` times for each turn of the second. */
export class GearJoint extends PhysicsJoint<[cp.GearJoint]> {
  phase = 0;
  ratio = 1;

  protected build(a: cp.Body, b: cp.Body): [cp.GearJoint] {
    return [new cp.GearJoint(a, b, this.phase, this.ratio)];
  }

  protected override updateConstraints(gear: cp.GearJoint): void {
    gear.phase = this.phase;
    gear.setRatio(this.ratio);
  }
}

/** Keeps the first body turning faster than the second by `rate`. */
export class MotorJoint extends PhysicsJoint<[cp.SimpleMotor]> {
  rate = 0;

  protected build(a: cp.Body, b: cp.Body): [cp.SimpleMotor] {
    return [new cp.SimpleMotor(a, b, this.rate)];
  }

  protected override updateConstraints(motor: cp.SimpleMotor): void {
    motor.rate = this.rate;
  }
}
