import type { Node } from '../scene/node.ts';
import { ActionInstant } from './action.ts';

abstract class Flip extends ActionInstant {
  protected abstract readonly key: 'flippedX' | 'flippedY';

  constructor(readonly flipped: boolean) {
    super();
  }

  clone(): Flip {
    return this.with(this.flipped);
  }

  override reverse(): Flip {
    return this.with(!this.flipped);
  }

  protected override begin(target: Node): void {
    if (!(this.key in target)) throw new Error('FlipX and FlipY must run on a node that can flip, such as a Sprite');
  }

  protected apply(target: Node & Record<Flip['key'], boolean>): void {
    target[this.key] = this.flipped;
  }

  private with(flipped: boolean): Flip {
    return new (this.constructor as new (flipped: boolean) => Flip)(flipped);
  }
}

export class FlipX extends Flip {
  protected readonly key = 'flippedX';
}

export class FlipY extends Flip {
  protected readonly key = 'flippedY';
}
