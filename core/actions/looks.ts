import { type Color, WHITE } from '../math/color.ts';
import type { Node } from '../scene/node.ts';
import { checkCount, IntervalAction } from './action.ts';
import { mix } from './curves.ts';

export class FadeTo extends IntervalAction {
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

  protected apply(target: Node, fraction: number): void {
    target.opacity = mix(this.from ?? 0, this.to, fraction);
  }
}

/** A fade all the way. As the reverse of one that has run, it goes back only to where that one started. */
abstract class FullFade extends FadeTo {
  protected abstract readonly limit: number;

  constructor(
    duration: number,
    private readonly undoes?: FadeTo,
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

abstract class Tint extends IntervalAction {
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

  protected override begin(target: Node): void {
    this.from = target.color;
    this.to = this.goal(this.from);
  }

  protected apply(target: Node, fraction: number): void {
    const { from, to, mixed } = this;
    mixed.r = mix(from.r, to.r, fraction);
    mixed.g = mix(from.g, to.g, fraction);
    mixed.b = mix(from.b, to.b, fraction);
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

  protected goal({ r, g, b }: Color): Color {
    return { r: r + this.color.r, g: g + this.color.g, b: b + this.color.b };
  }
}

/** Each blink is hidden for its first half. At the end the node is as visible as it was. */
export class Blink extends IntervalAction {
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
    target.visible = fraction === 1 ? this.wasVisible : (fraction * this.blinks) % 1 > 0.5;
  }

  protected override end(target: Node): void {
    target.visible = this.wasVisible;
  }
}
