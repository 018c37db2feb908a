import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import { type Color, multiplyVertexColors } from '../math/color.ts';
import { clamp, lerp, type Point } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { Mesh } from '../render/mesh.ts';
import type { Renderer } from '../render/renderer.ts';
import { Node } from '../scene/node.ts';
import type { Sprite } from '../scene/sprite.ts';

const TURN = 2 * Math.PI;
/** Of the unit square, clockwise from the top, as x and y. */
const CORNERS = [1, 1, 1, 0, 0, 0, 0, 1];

/**
 * Shows part of a sprite: a sector, or a bar. It measures the whole image, trimmed edges included, so a frame from
 * an atlas looks as the loose image does.
 */
export class ProgressTimer extends Node {
  kind: 'radial' | 'bar' = 'radial';
  /** A sector sweeps anticlockwise; a bar shows what it would have hidden to its left and right. */
  reversed = false;
  /** How much of the width and of the height a bar's percentage governs. */
  barChangeRate: Point = { x: 1, y: 1 };
  private _percent = 0;
  private _midpoint: Point = { x: 0.5, y: 0.5 };
  private _sprite: Sprite;
  /** A convex polygon in the unit square, as x and y, and a second list to clip it into. */
  private outline: number[] = [];
  private clipped: number[] = [];
  private readonly mesh = new Mesh();

  constructor(engine: Engine, sprite: Sprite) {
    super(engine);
    this.setAnchor(0.5, 0.5);
    this._sprite = sprite.retain();
    this.size = sprite.size;
  }

  get percent(): number {
    return this._percent;
  }
  set percent(percent: number) {
    this._percent = clamp(percent, 0, 100) || 0;
  }

  /** The centre of the sector, or where the bar grows from, as a fraction of the size. */
  get midpoint(): Point {
    return this._midpoint;
  }
  set midpoint({ x, y }: Point) {
    this._midpoint = { x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
  }

  get sprite(): Sprite {
    return this._sprite;
  }
  set sprite(sprite: Sprite) {
    this._sprite = swapRef(this._sprite, sprite);
    this.size = sprite.size;
  }

  // As in Cocos, the colour and the opacity are the sprite's.
  override get color(): Color {
    return this._sprite.color;
  }
  override set color(color: Color) {
    this._sprite.color = color;
  }

  override get opacity(): number {
    return this._sprite.opacity;
  }
  override set opacity(opacity: number) {
    this._sprite.opacity = opacity;
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { sprite, mesh } = this;
    const { width, height } = sprite;
    if (!renderer.isInView(world, { x: 0, y: 0, width, height })) return;
    mesh.clear();
    if (this.kind === 'bar') this.buildBar();
    else this.buildSector();
    const color = multiplyVertexColors(sprite.tint, this.tint);
    renderer.mesh(this.frame.texture, sprite.blend, world, mesh, color);
  }

  protected override dispose(): void {
    this._sprite.release('its ProgressTimer was destroyed');
    super.dispose();
  }

  private get frame(): SpriteFrame {
    return this.sprite.frame ?? this.engine.whiteFrame;
  }

  private buildBar(): void {
    const { barChangeRate: rate, midpoint } = this;
    const width = clamp(lerp(1, this.percent / 100, rate.x), 0, 1);
    const height = clamp(lerp(1, this.percent / 100, rate.y), 0, 1);
    const left = clamp(midpoint.x - width / 2, 0, 1 - width);
    const bottom = clamp(midpoint.y - height / 2, 0, 1 - height);
    const [right, top] = [left + width, bottom + height];
    if (!this.reversed) {
      if (width > 0 && height > 0) this.addPolygon([left, bottom, right, bottom, right, top, left, top]);
      return;
    }
    if (left > 0) this.addPolygon([0, 0, left, bottom, left, top, 0, 1]);
    if (right < 1) this.addPolygon([right, bottom, 1, 0, 1, 1, right, top]);
  }

  /** A fan of triangles, one for each edge that the sweep reaches. An anticlockwise one is worked out in a mirror. */
  private buildSector(): void {
    const mirror = (x: number): number => (this.reversed ? 1 - x : x);
    const [centreX, centreY] = [mirror(this._midpoint.x), this._midpoint.y];
    const sweep = (TURN * this.percent) / 100;
    let [fromX, fromY] = [centreX, 1];
    for (let edge = 0; edge < 5 && sweep > 0; edge++) {
      let [x, y] = edge < 4 ? [CORNERS[2 * edge], CORNERS[2 * edge + 1]] : [centreX, 1];
      // Measured from the corner's own quadrant, so that a centre on an edge cannot wrap it round.
      const [across, up] = [Math.abs(x - centreX), Math.abs(y - centreY)];
      const angle =
        edge === 4 ? TURN : (edge * TURN) / 4 + (edge % 2 ? Math.atan2(up, across) : Math.atan2(across, up));
      const last = angle >= sweep;
      if (last) {
        const [sin, cos] = [Math.sin(sweep), Math.cos(sweep)];
        const reach = (edge % 2 ? (x - centreX) / sin : (y - centreY) / cos) || 0;
        [x, y] = [centreX + reach * sin, centreY + reach * cos];
      }
      this.addPolygon([mirror(centreX), centreY, mirror(fromX), fromY, mirror(x), y]);
      if (last) return;
      [fromX, fromY] = [x, y];
    }
  }

  /** Adds what the frame stores of a convex polygon in the unit square. */
  private addPolygon(polygon: number[]): void {
    const { sprite, frame, mesh } = this;
    // A flip mirrors the image but not the sweep, so the outline goes into the image's space and back.
    for (let i = 0; i < polygon.length; i++) if (i % 2 ? sprite.flippedY : sprite.flippedX) polygon[i] = 1 - polygon[i];
    this.outline = polygon;
    this.clip(0, 1, frame.left / frame.width);
    this.clip(0, -1, frame.right / frame.width);
    this.clip(1, 1, frame.bottom / frame.height);
    this.clip(1, -1, frame.top / frame.height);
    const corners = this.outline.length / 2;
    const first = mesh.vertexCount;
    for (let corner = 0; corner < corners; corner++) this.addVertex(frame, corner);
    for (let corner = 2; corner < corners; corner++) mesh.addTriangle(first, first + corner - 1, first + corner);
  }

  /** Keeps the part of the outline on one side of a line: beyond `limit` for a `side` of 1, short of it for -1. */
  private clip(axis: 0 | 1, side: 1 | -1, limit: number): void {
    const { outline, clipped } = this;
    clipped.length = 0;
    for (let i = 0; i < outline.length; i += 2) {
      const next = (i + 2) % outline.length;
      const [here, there] = [side * (outline[i + axis] - limit), side * (outline[next + axis] - limit)];
      if (here >= 0) clipped.push(outline[i], outline[i + 1]);
      if (here * there >= 0) continue;
      const cut = here / (here - there);
      clipped.push(lerp(outline[i], outline[next], cut), lerp(outline[i + 1], outline[next + 1], cut));
    }
    [this.outline, this.clipped] = [clipped, outline];
  }

  private addVertex(frame: SpriteFrame, corner: number): void {
    const { sprite, outline } = this;
    const [unitX, unitY] = [outline[2 * corner], outline[2 * corner + 1]];
    const across = (unitX * frame.width - frame.left) / (frame.right - frame.left);
    const up = (unitY * frame.height - frame.bottom) / (frame.top - frame.bottom);
    const { uv } = frame;
    const u = uv[0] + across * (uv[2] - uv[0]) + up * (uv[6] - uv[0]);
    const v = uv[1] + across * (uv[3] - uv[1]) + up * (uv[7] - uv[1]);
    const x = (sprite.flippedX ? 1 - unitX : unitX) * sprite.width;
    const y = (sprite.flippedY ? 1 - unitY : unitY) * sprite.height;
    this.mesh.addVertex(x, y, u, v);
  }
}
