import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import type { Color } from '../math/color.ts';
import { lerp } from '../math/geometry.ts';
import { BLEND_STRAIGHT } from '../render/blend.ts';
import { Extent } from '../render/extent.ts';
import type { Renderer } from '../render/renderer.ts';
import { Emitter } from './emitter.ts';

/** Past this, the oldest go early. */
const MOST_POINTS = 4096;

/** A place that the streak has been, in its parent's space. */
interface Mark {
  readonly x: number;
  readonly y: number;
  /** In the streak's own seconds. */
  readonly time: number;
  color: Color;
}

/** A fading ribbon through the places where the node has been. */
export class MotionStreak extends Emitter {
  /** Whether it has been given a position. Until then it leaves no trail, or it would start from the origin. */
  placed = false;
  private marks: Mark[] = [];
  private time = 0;

  /**
   * @param fade Seconds until a place has faded.
   * @param spacing The least distance between places.
   * @param stroke The ribbon's width.
   */
  constructor(
    engine: Engine,
    private readonly fade: number,
    private readonly spacing: number,
    public stroke: number,
    frame: SpriteFrame,
  ) {
    super(engine);
    this.frame = frame;
    this.blend = BLEND_STRAIGHT;
  }

  override setPosition(x: number, y: number): void {
    super.setPosition(x, y);
    this.placed = true;
  }

  reset(): void {
    this.marks = [];
  }

  /** Unlike `color`, it changes the trail that is already there too. */
  recolor(color: Color): void {
    this.color = color;
    for (const mark of this.marks) mark.color = this.displayedColor;
  }

  update(seconds: number): void {
    const { marks, x, y } = this;
    const time = (this.time += seconds);
    while (marks.length >= MOST_POINTS || (marks.length > 0 && time - marks[0].time >= this.fade)) marks.shift();
    const last = marks.at(-1);
    const moved = last ? Math.hypot(x - last.x, y - last.y) : Infinity;
    if (this.placed && moved > 0 && moved >= this.spacing) marks.push({ x, y, time, color: this.displayedColor });
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { marks, frame } = this;
    if (marks.length < 2 || !frame) return;
    const extent = new Extent();
    for (const { x, y } of marks) extent.add(x - this.x, y - this.y);
    if (!renderer.sees(world, extent.rect(Math.abs(this.stroke)))) return;
    let at = renderer.batch.reserve(frame.texture, this.blend, marks.length - 1);
    for (let i = 1; i < marks.length; i++) {
      at = this.vertex(renderer, at, world, frame, i - 1, 0);
      at = this.vertex(renderer, at, world, frame, i - 1, 1);
      at = this.vertex(renderer, at, world, frame, i, 1);
      at = this.vertex(renderer, at, world, frame, i, 0);
    }
  }

  /** The picture's top is at the tail. `side` is 0 for its left edge, and 1 for its right. */
  private vertex({ batch }: Renderer, at: number, world: Affine, { uv }: SpriteFrame, i: number, side: number): number {
    const { marks } = this;
    const [before, mark, after] = [marks[Math.max(0, i - 1)], marks[i], marks[Math.min(i + 1, marks.length - 1)]];
    const [alongX, alongY] = [after.x - before.x, after.y - before.y];
    const reach = ((side - 0.5) * this.stroke) / (Math.hypot(alongX, alongY) || Infinity);
    const x = mark.x - this.x - alongY * reach;
    const y = mark.y - this.y + alongX * reach;
    const up = 1 - i / marks.length;
    const u = lerp(uv[0], uv[2], side) + up * (uv[6] - uv[0]);
    const v = lerp(uv[1], uv[3], side) + up * (uv[7] - uv[1]);
    const { r, g, b } = mark.color;
    const color = this.vertexColor(r, g, b, 255 * (1 - (this.time - mark.time) / this.fade));
    return batch.vertex(at, world.a * x + world.c * y + world.tx, world.b * x + world.d * y + world.ty, u, v, color);
  }
}
