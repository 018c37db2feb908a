import type { Point } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { InstantAction } from './action.ts';

export class Show extends InstantAction {
  clone(): Show {
    return new Show();
  }

  override reverse(): Hide {
    return new Hide();
  }

  protected apply(target: Node): void {
    target.visible = true;
  }
}

export class Hide extends InstantAction {
  clone(): Hide {
    return new Hide();
  }

  override reverse(): Show {
    return new Show();
  }

  protected apply(target: Node): void {
    target.visible = false;
  }
}

export class ToggleVisibility extends InstantAction {
  clone(): ToggleVisibility {
    return new ToggleVisibility();
  }

  protected apply(target: Node): void {
    target.visible = !target.visible;
  }
}

export class RemoveSelf extends InstantAction {
  constructor(public cleansUp = true) {
    super();
  }

  clone(): RemoveSelf {
    return new RemoveSelf(this.cleansUp);
  }

  protected apply(target: Node): void {
    target.removeFromParent(this.cleansUp);
  }
}

export class Place extends InstantAction {
  constructor(readonly position: Point) {
    super();
  }

  clone(): Place {
    return new Place(this.position);
  }

  protected apply(target: Node): void {
    target.setPosition(this.position.x, this.position.y);
  }
}

abstract class Flip extends InstantAction {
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

export class CallFunc extends InstantAction {
  constructor(public callback: ((target: Node) => void) | undefined) {
    super();
  }

  clone(): CallFunc {
    return new CallFunc(this.callback);
  }

  protected apply(target: Node): void {
    this.callback?.(target);
  }
}
