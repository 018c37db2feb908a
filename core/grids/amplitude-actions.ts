import { type FiniteTimeAction, WrappingAction } from '../actions/action.ts';
import type { Node } from '../scene/node.ts';
import { GridAction } from './grid-action.ts';

/** Plays a grid action while it changes that one's amplitude. */
export abstract class AmplitudeAction extends WrappingAction {
  /** The power to which the amplitude's curve is raised. */
  rate = 1;

  clone(): this {
    return this.around(this.inner.clone());
  }

  override reverse(): this {
    return this.around(this.inner.reverse());
  }

  protected abstract amplitudeAt(fraction: number): number;

  protected apply(_: Node, fraction: number): void {
    if (this.inner instanceof GridAction)
      this.inner.amplitudeRate = Math.max(0, this.amplitudeAt(fraction)) ** this.rate;
    this.inner.update(fraction);
  }

  private around(inner: FiniteTimeAction): this {
    const Type = this.constructor as new (inner: FiniteTimeAction, duration: number) => this;
    return Object.assign(new Type(inner, this.duration), { rate: this.rate });
  }
}

export class AccelAmplitude extends AmplitudeAction {
  protected amplitudeAt(fraction: number): number {
    return fraction;
  }
}

export class DeccelAmplitude extends AmplitudeAction {
  protected amplitudeAt(fraction: number): number {
    return 1 - fraction;
  }
}

export class AccelDeccelAmplitude extends AmplitudeAction {
  protected amplitudeAt(fraction: number): number {
    return 1 - Math.abs(2 * fraction - 1);
  }
}
