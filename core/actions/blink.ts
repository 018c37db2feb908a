import type { Node } from '../scene/node.ts';
import { ActionInterval, checkCount } from './action.ts';

/** Each blink is hidden for its first half. At the end the node is as visible as it was. */
export class Blink extends ActionInterval {
  private wasVisible = true;

  constructor(
    duration: number,
    readonly blinks: number,
  ) {
    super(duration);
    checkCount(blinks, 'blinks');
  }

  clone(): Blink {
    return new Blink(this.duration, this.blinks);
  }

  override reverse(): Blink {
    return this.clone();
  }

  protected override begin(target: Node): void {
    this.wasVisible = target.visible;
  }

  protected apply(target: Node, fraction: number): void {
    // In single precision, on which Cocos's last step depends.
    const period = Math.fround(1 / this.blinks);
    target.visible = Math.fround(fraction) % period > period / 2;
  }

  protected override end(target: Node): void {
    target.visible = this.wasVisible;
  }
}
