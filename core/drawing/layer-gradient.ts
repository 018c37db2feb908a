import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import { type Color, type ColorAlpha, packColor, toChannel } from '../math/color.ts';
import { lerp, type Point, type Rect } from '../math/geometry.ts';
import { forPremultiplied } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Dirty } from '../scene/dirty.ts';
import { LayerColor } from '../scene/layer.ts';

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
    const { ownRect, vector, displayedColor: start, endColor: end, startOpacity, endOpacity } = this;
    if (!renderer.isInView(world, ownRect)) return;
    // Premultiplied colours batch with sprites, but fade along another curve when the alpha changes too.
    const premultiplied = startOpacity === endOpacity && forPremultiplied(this.blend) !== this.blend;
    const span = this.compressed
      ? Math.abs(vector.x) + Math.abs(vector.y)
      : Math.SQRT2 * Math.hypot(vector.x, vector.y);
    const { batch } = renderer;
    let at = batch.reserve(renderer.white.texture, premultiplied ? forPremultiplied(this.blend) : this.blend, 1);
    for (let corner = 0; corner < 4; corner++) {
      const up = corner >> 1;
      const across = (corner & 1) ^ up;
      const fraction = span > 0 ? (1 + ((2 * across - 1) * vector.x + (2 * up - 1) * vector.y) / span) / 2 : 0;
      const r = toChannel(lerp(start.r, end.r, fraction) + 0.5);
      const g = toChannel(lerp(start.g, end.g, fraction) + 0.5);
      const b = toChannel(lerp(start.b, end.b, fraction) + 0.5);
      const a = toChannel(lerp(startOpacity, endOpacity, fraction) * (this.displayedOpacity / 255) + 0.5);
      const color = premultiplied ? packColor(r, g, b, a) : r | (g << 8) | (b << 16) | (a << 24);
      const { x, y } = world.apply({ x: across * ownRect.width, y: up * ownRect.height });
      at = batch.vertex(at, x, y, across, 1 - up, color);
    }
  }
}
