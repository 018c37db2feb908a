import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';
import { mix } from './easing.ts';

/** Calls back with a number on its way from one value to another. */
export class ActionFloat extends ActionInterval {
  constructor(
    duration: number,
    readonly from: number,
    readonly to: number,
    public callback: ((value: number) => void) | undefined,
  ) {
    super(duration);
  }

  clone(): ActionFloat {
    return this.between(this.from, this.to);
  }

  override reverse(): ActionFloat {
    return this.between(this.to, this.from);
  }

  protected between(from: number, to: number): ActionFloat {
    return new ActionFloat(this.duration, from, to, this.callback);
  }

  protected apply(_: Node, fraction: number): void {
    this.callback?.(mix(this.from, this.to, fraction));
  }
}
