import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import { type Color, type ColorAlpha, packColor, toChannel } from '../math/color.ts';
import { lerp, type Point, type Rect } from '../math/geometry.ts';
import { forPremultiplied } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Dirty } from '../scene/dirty.ts';
import { LayerColor } from '../scene/layer.ts';

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** A layer that fades from its own colour to another. */
export class LayerGradient extends LayerColor {
  private _startOpacity: number;
  private _endColor: Color;
  private _endOpacity: number;
  private _compressed = true;
  private _vector: Point;

  constructor(engine: Engine, start: ColorAlpha, end: ColorAlpha, vector: Point = { x: 0, y: -1 }) {
    super(engine, { ...start, a: 255 });
    this._startOpacity = start.a;
    this._endColor = end;
    this._endOpacity = end.a;
    this._vector = vector;
  }

  get startOpacity(): number {
    return this._startOpacity;
  }
  set startOpacity(startOpacity: number) {
    this._startOpacity = startOpacity;
    this.invalidate(Dirty.Appearance);
  }

  get endColor(): Color {
    return this._endColor;
  }
  set endColor(endColor: Color) {
    this._endColor = endColor;
    this.invalidate(Dirty.Appearance);
  }

  get endOpacity(): number {
    return this._endOpacity;
  }
  set endOpacity(endOpacity: number) {
    this._endOpacity = endOpacity;
    this.invalidate(Dirty.Appearance);
  }

  /** Whether both colours are reached in every direction, rather than along the diagonals only. */
  get compressed(): boolean {
    return this._compressed;
  }
  set compressed(compressed: boolean) {
    this._compressed = compressed;
    this.invalidate(Dirty.Appearance);
  }

  /** The direction from the start to the end. */
  get vector(): Point {
    return this._vector;
  }
  set vector(vector: Point) {
    this._vector = vector;
    this.invalidate(Dirty.Appearance);
  }

  override get drawBounds(): Rect {
    return this.ownRect;
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { width, height } = this;
    if (!renderer.isInView(world, this.ownRect)) return;
    // Premultiplied colours batch with sprites, but fade along another curve when the alpha changes too.
    const premultiplied = this.startOpacity === this.endOpacity && forPremultiplied(this.blend) !== this.blend;
    const { batch } = renderer;
    let at = batch.reserve(renderer.white.texture, premultiplied ? forPremultiplied(this.blend) : this.blend, 1);
    for (const [across, up] of CORNERS) {
      const { x, y } = world.apply({ x: across * width, y: up * height });
      const { r, g, b, a } = this.colorAt(2 * across - 1, 2 * up - 1);
      const color = premultiplied ? packColor(r, g, b, a) : r | (g << 8) | (b << 16) | (a << 24);
      at = batch.vertex(at, x, y, across, 1 - up, color);
    }
  }

  /** Each coordinate runs from -1 to 1. */
  private colorAt(x: number, y: number): ColorAlpha {
    const { vector, displayedColor: start, endColor: end } = this;
    const span = this.compressed
      ? Math.abs(vector.x) + Math.abs(vector.y)
      : Math.SQRT2 * Math.hypot(vector.x, vector.y);
    const fraction = span > 0 ? (1 + (x * vector.x + y * vector.y) / span) / 2 : 0;
    const mix = (from: number, to: number, scale = 1): number => toChannel(lerp(from, to, fraction) * scale + 0.5);
    const a = mix(this.startOpacity, this.endOpacity, this.displayedOpacity / 255);
    return { r: mix(start.r, end.r), g: mix(start.g, end.g), b: mix(start.b, end.b), a };
  }
}
