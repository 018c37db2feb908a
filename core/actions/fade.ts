import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';
import { mixChannel } from './easing.ts';
import { FADE } from './plan-code.ts';
import type { StepPlan } from './step-plan.ts';

export class FadeTo extends ActionInterval {
  /** The opacity that it last started from. */
  from: number | undefined = undefined;

  constructor(
    duration: number,
    protected to: number,
  ) {
    super(duration);
  }

  clone(): FadeTo {
    return new FadeTo(this.duration, this.to);
  }

  protected override begin(target: Node): void {
    this.from = target.opacity;
  }

  override planUpdate(plan: StepPlan): boolean {
    plan.begin(FADE).add(this.from ?? 0, this.to);
    return true;
  }

  protected apply(target: Node, fraction: number): void {
    target.opacity = mixChannel(this.from ?? 0, this.to, fraction);
  }
}

/** A fade all the way. As the reverse of one that has run, it goes back only to where that one started. */
abstract class FullFade extends FadeTo {
  protected abstract readonly limit: number;

  constructor(
    duration: number,
    public undoes?: FadeTo,
  ) {
    super(duration, 0);
  }

  protected override begin(target: Node): void {
    super.begin(target);
    this.to = this.undoes?.from ?? this.limit;
  }
}

export class FadeIn extends FullFade {
  protected readonly limit = 255;

  override clone(): FadeIn {
    return new FadeIn(this.duration);
  }

  override reverse(): FadeOut {
    return new FadeOut(this.duration, this);
  }
}

export class FadeOut extends FullFade {
  protected readonly limit = 0;

  override clone(): FadeOut {
    return new FadeOut(this.duration);
  }

  override reverse(): FadeIn {
    return new FadeIn(this.duration, this);
  }
}
