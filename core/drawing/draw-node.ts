import type { Affine } from '../math/affine.ts';
import { Bounds } from '../math/bounds.ts';
import type { ColorAlpha } from '../math/color.ts';
import type { Point, Rect } from '../math/geometry.ts';
import { type Blend, BLEND_NORMAL, forPremultiplied } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import { type Ellipse, ellipsePoints } from './curves.ts';
import { ShapeMesh } from './shape-mesh.ts';
import { fillCapsule, fillEllipse, fillPolygon, fillSquare, stroke } from './shapes.ts';

export const DEFAULT_LINE_WIDTH = 2;

/** Keeps shapes, which batch with sprites. As in Cocos, lines lie over points, and points over all that is filled. */
export class DrawNode extends Node {
  private _blend: Blend = BLEND_NORMAL;
  private _lineWidth = DEFAULT_LINE_WIDTH;
  private _isolated = false;
  private readonly fills = new ShapeMesh();
  private readonly points = new ShapeMesh();
  private readonly lines = new ShapeMesh();

  get blend(): Blend {
    return this._blend;
  }
  set blend(blend: Blend) {
    this._blend = blend;
    this.invalidate(Dirty.Appearance);
  }

  /** Of every `line`, in design points, whatever the node's scale. */
  get lineWidth(): number {
    return this._lineWidth;
  }
  set lineWidth(lineWidth: number) {
    this._lineWidth = lineWidth;
    this.invalidate(Dirty.Appearance);
  }

  /** Whether it keeps its own opacity, whatever its parent passes on. */
  get isolated(): boolean {
    return this._isolated;
  }
  set isolated(isolated: boolean) {
    this._isolated = isolated;
    this.invalidate(Dirty.Appearance);
  }

  /** A square of `size` design points, whatever the node's scale. */
  point(center: Point, size: number, color: ColorAlpha): void {
    fillSquare(this.edit(this.points), center, size, color);
  }

  line(through: readonly Point[], closed: boolean, color: ColorAlpha): void {
    stroke(this.edit(this.lines), through, closed, 0.5, color);
  }

  circle(ellipse: Ellipse, withRadius: boolean, color: ColorAlpha): void {
    const outline = ellipsePoints(ellipse);
    this.line(outline, true, color);
    if (withRadius && outline.length > 0) this.line([outline[0], ellipse.center], false, color);
  }

  solidCircle(ellipse: Ellipse, color: ColorAlpha): void {
    fillEllipse(this.edit(this.fills), ellipse, color);
  }

  /** A line with round ends. */
  segment(from: Point, to: Point, radius: number, color: ColorAlpha): void {
    fillCapsule(this.edit(this.fills), from, to, radius, color);
  }

  /** @param borderWidth How far the border reaches to each side of the edge. */
  polygon(corners: readonly Point[], fill: ColorAlpha, borderWidth = 0, border = fill): void {
    fillPolygon(this.edit(this.fills), corners, fill);
    if (borderWidth > 0 && border.a > 0) stroke(this.edit(this.fills), corners, true, borderWidth, border);
  }

  clear(): void {
    for (const mesh of [this.fills, this.points, this.lines]) this.edit(mesh).clear();
  }

  override get drawBounds(): Rect {
    const { fills, points, lines } = this;
    const { renderer } = this.engine;
    renderer.boundsMargin = Math.max(renderer.boundsMargin, points.maxOffset, lines.maxOffset * this.lineWidth || 0);
    const bounds = new Bounds();
    for (const mesh of [fills, points, lines]) mesh.addTo(bounds);
    return bounds.rect();
  }

  override draw(renderer: Renderer, world: Affine): void {
    const blend = forPremultiplied(this.blend);
    const opacity = this.isolated ? this.opacity : this.displayedOpacity;
    this.fills.draw(renderer, world, blend, opacity);
    this.points.draw(renderer, world, blend, opacity, 1);
    this.lines.draw(renderer, world, blend, opacity, this.lineWidth);
  }

  /** Its own opacity may change while the displayed one does not. */
  protected override updateTint(): void {
    super.updateTint();
    this.invalidate(Dirty.Color);
  }

  /** Reports a change to a mesh, which the caller is about to make. */
  private edit(mesh: ShapeMesh): ShapeMesh {
    this.invalidate(Dirty.Appearance);
    return mesh;
  }
}
