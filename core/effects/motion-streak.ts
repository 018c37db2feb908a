import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Color } from '../math/color.ts';
import { lerp } from '../math/geometry.ts';
import { BLEND_STRAIGHT } from '../render/blend.ts';
import { Bounds } from '../math/bounds.ts';
import { packColor } from '../math/color.ts';
import { BLEND_FACTORS, BLEND_NORMAL, sourceFactor } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { EffectNode } from './effect-node.ts';

/** Past this, the oldest go early. */
const MAX_POINTS = 4096;

/** A place that the streak has been, in its parent's space. */
interface StreakPoint {
  readonly x: number;
  readonly y: number;
  /** In the streak's own seconds. */
  readonly time: number;
  color: Color;
}

/** A fading ribbon through the places where the node has been. */
export class MotionStreak extends EffectNode {
  /** Whether it has been given a position. Until then it leaves no trail, or it would start from the origin. */
  hasPosition = false;
  /** Kept for scripts: the whole ribbon is always smoothed. */
  fastMode = true;
  private points: StreakPoint[] = [];
  private time = 0;

  /**
   * @param fade Seconds until a place has faded.
   * @param spacing The least distance between places.
   * @param stroke The ribbon's width.
   */
  constructor(
    engine: Engine,
    public fade: number,
    public spacing: number,
    public stroke: number,
    frame: SpriteFrame | undefined,
  ) {
    super(engine);
    this.frame = frame;
    this.blend = BLEND_STRAIGHT;
    this.ignoresAnchor = true;
  }

  override setPosition(x: number, y: number): void {
    super.setPosition(x, y);
    this.hasPosition = true;
  }

  reset(): void {
    this.points = [];
  }

  /** Unlike `color`, it changes the trail that is already there too. */
  recolor(color: Color): void {
    this.color = color;
    for (const point of this.points) point.color = this.displayedColor;
  }

  update(seconds: number): void {
    const { points, x, y } = this;
    const time = (this.time += seconds);
    while (points.length >= MAX_POINTS || (points.length > 0 && time - points[0].time >= this.fade)) points.shift();
    const last = points.at(-1);
    const moved = last ? Math.hypot(x - last.x, y - last.y) : Infinity;
    if (this.hasPosition && moved > 0 && moved >= this.spacing) points.push({ x, y, time, color: this.displayedColor });
  }

  /**
   * A vertex colour, from channels of 0 to 255. Streaks are authored against Cocos, which multiplies the colour by its
   * alpha only under the normal blend. The node's opacity fades it under any blend.
   */
  private vertexColor(r: number, g: number, b: number, alpha: number): number {
    const { blend, displayedOpacity, frame } = this;
    const faded = (alpha * displayedOpacity) / 255;
    if (blend === BLEND_NORMAL || frame?.texture.blendFor(blend) !== blend) return packColor(r, g, b, faded);
    const strength = sourceFactor(blend) === BLEND_FACTORS.SRC_ALPHA ? 255 : displayedOpacity;
    return (packColor(r, g, b, strength) & 0xffffff) | (faded << 24);
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { points, frame } = this;
    if (points.length < 2 || !frame) return;
    const extent = new Bounds();
    for (const { x, y } of points) extent.add(x - this.x, y - this.y);
    if (!renderer.isInView(world, extent.rect(Math.abs(this.stroke)))) return;
    let at = renderer.batch.reserve(frame.texture, frame.texture.blendFor(this.blend), points.length - 1);
    for (let i = 1; i < points.length; i++) {
      at = this.vertex(renderer, at, world, frame, i - 1, 0);
      at = this.vertex(renderer, at, world, frame, i - 1, 1);
      at = this.vertex(renderer, at, world, frame, i, 1);
      at = this.vertex(renderer, at, world, frame, i, 0);
    }
  }

  /** The texture's top is at the tail. `side` is 0 for its left edge, and 1 for its right. */
  private vertex({ batch }: Renderer, at: number, world: Affine, { uv }: SpriteFrame, i: number, side: number): number {
    const { points } = this;
    const [before, point, after] = [points[Math.max(0, i - 1)], points[i], points[Math.min(i + 1, points.length - 1)]];
    const [alongX, alongY] = [after.x - before.x, after.y - before.y];
    const reach = ((side - 0.5) * this.stroke) / (Math.hypot(alongX, alongY) || Infinity);
    const x = point.x - this.x - alongY * reach;
    const y = point.y - this.y + alongX * reach;
    const up = 1 - i / points.length;
    const u = lerp(uv[0], uv[2], side) + up * (uv[6] - uv[0]);
    const v = lerp(uv[1], uv[3], side) + up * (uv[7] - uv[1]);
    const { r, g, b } = point.color;
    const color = this.vertexColor(r, g, b, 255 * (1 - (this.time - point.time) / this.fade));
    return batch.vertex(at, world.a * x + world.c * y + world.tx, world.b * x + world.d * y + world.ty, u, v, color);
  }
}
