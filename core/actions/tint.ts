import { type Color, WHITE } from '../math/color.ts';
import type { Node } from '../scene/node.ts';
import { ActionInterval } from './action.ts';
import { mixChannel } from './easing.ts';

abstract class Tint extends ActionInterval {
  private from = WHITE;
  private to = WHITE;
  /** Reused, as a node copies the colour that it is given. */
  private readonly mixed = { r: 0, g: 0, b: 0 };

  constructor(
    duration: number,
    readonly color: Color,
  ) {
    super(duration);
  }

  protected abstract goal(from: Color): Color;

  protected channel(from: number, to: number, fraction: number): number {
    return mixChannel(from, to, fraction);
  }

  protected override begin(target: Node): void {
    this.from = target.color;
    this.to = this.goal(this.from);
  }

  protected apply(target: Node, fraction: number): void {
    const { from, to, mixed } = this;
    mixed.r = this.channel(from.r, to.r, fraction);
    mixed.g = this.channel(from.g, to.g, fraction);
    mixed.b = this.channel(from.b, to.b, fraction);
    target.color = mixed;
  }
}

export class TintTo extends Tint {
  clone(): TintTo {
    return new TintTo(this.duration, this.color);
  }

  protected goal(): Color {
    return this.color;
  }
}

export class TintBy extends Tint {
  clone(): TintBy {
    return new TintBy(this.duration, this.color);
  }

  override reverse(): TintBy {
    const { r, g, b } = this.color;
    return new TintBy(this.duration, { r: -r, g: -g, b: -b });
  }

  /** As in Cocos, a channel that passes 255 or 0 comes round from the other end. */
  protected override channel(from: number, to: number, fraction: number): number {
    return mixChannel(from, to, fraction) & 255;
  }

  protected goal({ r, g, b }: Color): Color {
    return { r: r + this.color.r, g: g + this.color.g, b: b + this.color.b };
  }
}
