import cp from 'chipmunk';
import { clamp, type Point } from '../math/geometry.ts';
import { ORIGIN } from './outlines.ts';
import { IMMENSE } from './units.ts';

/** The speed that an ordinary blow gives an immense body is far below this. */
const NEGLIGIBLE = 1e-12;

/** Chipmunk's body, moving by Cocos's rules. */
export class Rigid extends cp.Body {
  /** One that is not keeps its velocity, whatever acts on it. */
  dynamic = true;
  feelsGravity = true;
  /** The share of the velocity that is lost in a second. */
  linearDamping = 0;
  angularDamping = 0;
  /** It hangs where it is until something gives it a velocity. */
  resting = false;
  /** Set when its motion has left the range of numbers, and it was stopped. */
  overflowed = false;
  override v_limit = IMMENSE;
  override w_limit = IMMENSE;

  stop(): void {
    this.vx = this.vy = this.w = this.v_biasx = this.v_biasy = this.w_bias = 0;
  }

  /**
   * One that is not dynamic has infinite mass. A handler may make it so when the step already counts on it to give way,
   * which would have no solution, so in a space it is only immense until it settles.
   */
  weigh(mass: number, moment: number): void {
    const unmoved = this.space && this.m < Infinity ? IMMENSE : Infinity;
    this.setMass(this.dynamic ? mass : unmoved);
    this.setMoment(this.dynamic ? moment : unmoved);
  }

  /** A force lasts one step. */
  override velocity_func(gravity: Point, damping: number, seconds: number): void {
    if (this.dynamic) super.velocity_func(this.feelsGravity && !this.resting ? gravity : ORIGIN, damping, seconds);
    this.f = ORIGIN;
    this.t = 0;
  }

  override position_func(seconds: number): void {
    this.settle();
    const motion = Math.abs(this.vx + this.v_biasx) + Math.abs(this.vy + this.v_biasy) + Math.abs(this.w + this.w_bias);
    if (motion === 0) return;
    this.resting = false;
    if (motion < IMMENSE) return super.position_func(seconds);
    this.overflowed = true;
    this.stop();
  }

  damp(seconds: number): void {
    if (!this.dynamic) return this.settle();
    const kept = clamp(1 - seconds * this.linearDamping, 0, 1);
    this.vx *= kept;
    this.vy *= kept;
    this.w *= clamp(1 - seconds * this.angularDamping, 0, 1);
  }

  private settle(): void {
    if (this.dynamic || this.m === Infinity) return;
    this.setMass(Infinity);
    this.setMoment(Infinity);
    if (Math.hypot(this.vx, this.vy, this.w) < NEGLIGIBLE) this.stop();
  }
}

/** A body's mass or moment: a stand-in value until something gives it one. */
export class Inertia {
  value: number;
  /** Whether it was set outright, so that scaling the node leaves it alone. */
  fixed = false;
  private given = false;

  constructor(private readonly standIn: number) {
    this.value = standIn;
  }

  set(value: number): void {
    this.value = value;
    this.given = true;
  }

  /** What is immense stays so. */
  add(amount: number): void {
    if (amount <= -IMMENSE || this.value >= IMMENSE) return;
    const before = this.given ? this.value : 0;
    const sum = Math.min(before + amount, IMMENSE);
    // Taking away all that was added may leave a rounding error.
    this.given = sum > before * 1e-12;
    this.value = this.given ? sum : this.standIn;
  }
}
