import cp from 'chipmunk';
import { clamp, type Point } from '../math/geometry.ts';
import { PHYSICS_INFINITY } from './constants.ts';
import { ORIGIN } from './geometry.ts';

/** An ordinary impulse gives a body of mass `PHYSICS_INFINITY` a speed far below this. */
const NEGLIGIBLE = 1e-12;

/** Chipmunk's body, moving by Cocos's rules. */
export class RigidBody extends cp.Body {
  /** A body that is not dynamic keeps its velocity, whatever acts on it. */
  dynamic = true;
  gravityEnabled = true;
  /** The share of the velocity that is lost in a second. */
  linearDamping = 0;
  angularDamping = 0;
  /** It hangs where it is until something gives it a velocity. */
  resting = false;
  /** Set when its motion has left the range of numbers, and it was stopped. */
  overflowed = false;
  override v_limit = PHYSICS_INFINITY;
  override w_limit = PHYSICS_INFINITY;

  stop(): void {
    this.vx = this.vy = this.w = this.v_biasx = this.v_biasy = this.w_bias = 0;
  }

  /**
   * A body that is not dynamic has infinite mass. If a handler makes it so in the middle of a step, that step would
   * have no solution, so in a space its mass is `PHYSICS_INFINITY` until `makeStatic` runs.
   */
  setInertia(mass: number, moment: number): void {
    const unmoved = this.space && this.m < Infinity ? PHYSICS_INFINITY : Infinity;
    this.setMass(this.dynamic ? mass : unmoved);
    this.setMoment(this.dynamic ? moment : unmoved);
  }

  /** A force lasts one step. */
  override velocity_func(gravity: Point, damping: number, seconds: number): void {
    if (this.dynamic) super.velocity_func(this.gravityEnabled && !this.resting ? gravity : ORIGIN, damping, seconds);
    this.f = ORIGIN;
    this.t = 0;
  }

  override position_func(seconds: number): void {
    this.makeStatic();
    const motion = Math.abs(this.vx + this.v_biasx) + Math.abs(this.vy + this.v_biasy) + Math.abs(this.w + this.w_bias);
    if (motion === 0) return;
    this.resting = false;
    if (motion < PHYSICS_INFINITY) return super.position_func(seconds);
    this.overflowed = true;
    this.stop();
  }

  damp(seconds: number): void {
    if (!this.dynamic) return;
    const kept = clamp(1 - seconds * this.linearDamping, 0, 1);
    this.vx *= kept;
    this.vy *= kept;
    this.w *= clamp(1 - seconds * this.angularDamping, 0, 1);
  }

  makeStatic(): void {
    if (this.dynamic || this.m === Infinity) return;
    this.setMass(Infinity);
    this.setMoment(Infinity);
    if (Math.hypot(this.vx, this.vy, this.w) < NEGLIGIBLE) this.stop();
  }
}

/** A body's mass or moment, which has a default value until one is set or added. */
export class Inertia {
  value: number;
  /** Whether it was set outright, so that scaling the node leaves it alone. */
  fixed = false;
  private given = false;

  constructor(private readonly defaultValue: number) {
    this.value = defaultValue;
  }

  set(value: number): void {
    this.value = value;
    this.given = true;
  }

  /** `PHYSICS_INFINITY` stays as it is. */
  add(amount: number): void {
    if (amount <= -PHYSICS_INFINITY || this.value >= PHYSICS_INFINITY) return;
    const before = this.given ? this.value : 0;
    const sum = Math.min(before + amount, PHYSICS_INFINITY);
    // Taking away all that was added may leave a rounding error.
    this.given = sum > before * 1e-12;
    this.value = this.given ? sum : this.defaultValue;
  }
}
