import type { Node } from '../scene/node.ts';
import { type FiniteTimeAction, WrappingAction } from './action.ts';
import { cubicBezier, type Curve, CURVE_LIST, type CurveName, CURVES } from './easing.ts';
import { EASE } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

/** Applies an easing function to the time of an action. */
export abstract class ActionEase extends WrappingAction {
  /** The ease of an instant is an instant, so that a sequence runs it once. */
  constructor(inner: FiniteTimeAction) {
    super(inner);
    this.duration = inner.duration;
  }

  protected abstract ease(fraction: number): number;

  protected apply(_: Node, fraction: number): void {
    this.inner.update(Math.fround(this.ease(fraction)));
  }
}

/** An ease along one of the named curves. It starts and ends exactly where the action does. */
export class CurveEase extends ActionEase {
  private readonly curve: Curve;

  /** @param shape The rate of `In`, `Out` and `InOut`, or the period of an elastic curve. */
  constructor(
    inner: FiniteTimeAction,
    readonly name: CurveName,
    private _shape = 0,
  ) {
    super(inner);
    this.curve = CURVES[name];
  }

  get shape(): number {
    return this._shape;
  }
  set shape(shape: number) {
    this.plan?.discard();
    this._shape = shape;
  }

  override planUpdate(plan: StepPlan): boolean {
    plan.begin(EASE).add(CURVE_LIST.indexOf(this.curve), this._shape).isEased = true;
    return plan.include(this.inner);
  }

  clone(): CurveEase {
    return new CurveEase(this.inner.clone(), this.name, this.shape);
  }

  /** As in Cocos: a rate is inverted, the `Action` families keep their curve, and the rest swap in for out. */
  override reverse(): CurveEase {
    const { name, shape } = this;
    const inner = this.inner.reverse();
    if (/^(In|Out)/.test(name)) return new CurveEase(inner, name, 1 / shape);
    if (/Action|InOut/.test(name)) return new CurveEase(inner, name, shape);
    const opposite = name.endsWith('In') ? name.replace(/In$/, 'Out') : name.replace(/Out$/, 'In');
    return new CurveEase(inner, opposite as CurveName, shape);
  }

  protected ease(fraction: number): number {
    const easing = { t: fraction, shape: this._shape };
    if (fraction !== 0 && fraction !== 1) this.curve(easing);
    return easing.t;
  }
}

/** Cocos's base class of the power curves. It has a rate, but leaves the time as it is. */
export class EaseRateAction extends CurveEase {
  constructor(inner: FiniteTimeAction, rate: number) {
    super(inner, 'In', rate);
  }

  override clone(): EaseRateAction {
    return new EaseRateAction(this.inner.clone(), this.shape);
  }

  override reverse(): EaseRateAction {
    return new EaseRateAction(this.inner.reverse(), this.shape);
  }

  override planUpdate(plan: StepPlan): boolean {
    return plan.include(this.inner);
  }

  protected override ease(fraction: number): number {
    return fraction;
  }
}

type Controls = readonly [number, number, number, number];

export class EaseBezierAction extends ActionEase {
  /** @param controls The four values of a cubic curve; the default is a straight line. */
  constructor(
    inner: FiniteTimeAction,
    public controls: Controls = [0, 1 / 3, 2 / 3, 1],
  ) {
    super(inner);
  }

  clone(): EaseBezierAction {
    return new EaseBezierAction(this.inner.clone(), this.controls);
  }

  override reverse(): EaseBezierAction {
    const [a, b, c, d] = this.controls;
    return new EaseBezierAction(this.inner.reverse(), [d, c, b, a]);
  }

  protected ease(fraction: number): number {
    const { controls } = this;
    return cubicBezier(controls[0], controls[1], controls[2], controls[3], fraction);
  }
}
