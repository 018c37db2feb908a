import { clamp, type Point, type Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Action } from './action.ts';

/** Moves its target so that one of the target's children stays in the middle of the screen, while that is on stage. */
export class Follow extends Action {
  bounded: boolean;

  /**
   * @param bounds The part of the target that the screen may show; an empty one sets no limit.
   * @param offset From the middle of the screen to where the followed node is kept.
   */
  constructor(
    readonly followed: Node,
    readonly bounds: Rect = { x: 0, y: 0, width: 0, height: 0 },
    readonly offset: Point = { x: 0, y: 0 },
  ) {
    super();
    followed.retain();
    this.bounded = bounds.width !== 0 || bounds.height !== 0;
  }

  step(): void {
    const { followed, bounds, offset } = this;
    const { width, height } = followed.engine.view.designSize;
    const x = width / 2 + offset.x - followed.x;
    const y = height / 2 + offset.y - followed.y;
    this.done = !followed.running;
    if (!this.bounded) this.target?.setPosition(x, y);
    else if (bounds.width > width || bounds.height > height) {
      this.target?.setPosition(confine(x, bounds.x, bounds.width, width), confine(y, bounds.y, bounds.height, height));
    }
  }

  clone(): Follow {
    return new Follow(this.followed, this.bounds, this.offset);
  }

  override reverse(): Follow {
    return this.clone();
  }

  protected override dispose(): void {
    this.followed.release('it was removed from its parent');
  }
}

/** Keeps the screen within a range of the world, or centres a range that is shorter than the screen. */
function confine(position: number, start: number, length: number, screen: number): number {
  return length < screen ? (screen - length) / 2 - start : clamp(position, screen - length - start, 0 - start);
}
