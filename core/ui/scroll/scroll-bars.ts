import type { SpriteFrame } from '../../assets/sprite-frame.ts';
import { Affine } from '../../math/affine.ts';
import { packColor } from '../../math/color.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import { BLEND_NORMAL } from '../../render/blend.ts';
import type { Renderer } from '../../render/renderer.ts';
import { Dirty } from '../../scene/dirty.ts';
import { Node } from '../../scene/node.ts';
import { CircleTexture } from '../circle-texture.ts';
import { nineSlice, type Slice } from '../../assets/nine-slice.ts';
import { type Axis, type Direction } from './scrolling.ts';

interface Scrolled extends Node {
  readonly content: Node;
  readonly direction: Direction;
  readonly held: boolean;
  overshoot(): Point;
}

/** Past an end, a bar shortens as if the content were longer by this many times the overshoot. */
const SHORTENING = 20;

/** The bars that show where a view is scrolled to. */
export class ScrollBars extends Node {
  thickness = 12;
  /** From the view's lower right corner to the end of the vertical bar's centre line. */
  verticalInset: Point = { x: 20, y: 20 };
  /** The same for the horizontal bar, from the lower left. */
  horizontalInset: Point = { x: 20, y: 20 };
  private _hides = true;
  private _hideSeconds = 0.2;
  /** The slices of each bar, for the length that it last had. */
  private readonly shapes: Partial<Record<Axis, { readonly length: number; readonly slices: Slice[] }>> = {};
  private readonly placed = new Affine();
  private lastActive = -Infinity;

  constructor(private readonly view: Scrolled) {
    super(view.engine);
    this.color = { r: 52, g: 65, b: 87 };
    this.opacity = 102;
  }

  get hides(): boolean {
    return this._hides;
  }
  set hides(hides: boolean) {
    this._hides = hides;
    this.invalidate(Dirty.Appearance);
  }

  /** How long they take to fade once the view is still. */
  get hideSeconds(): number {
    return this._hideSeconds;
  }
  set hideSeconds(seconds: number) {
    this._hideSeconds = seconds;
    this.invalidate(Dirty.Appearance);
  }

  /** Shows them, and starts their fading anew. */
  wake(): void {
    this.lastActive = this.engine.time;
    this.invalidate(Dirty.Appearance);
  }

  copyFrom(model: ScrollBars): void {
    const { visible, thickness, hides, hideSeconds, verticalInset, horizontalInset, color, opacity } = model;
    Object.assign(this, { visible, thickness, hides, hideSeconds, verticalInset, horizontalInset, color, opacity });
  }

  override get drawBounds(): undefined {
    return undefined;
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { view, engine, displayedColor: color } = this;
    if (view.held && engine.time - this.lastActive < this.hideSeconds) this.wake();
    const idle = engine.time - this.lastActive;
    const strength = this.hides && idle > 0 ? 1 - idle / this.hideSeconds : 1;
    if (!(strength > 0)) return;
    // While they show, they follow the time and the view's state.
    this.invalidate(Dirty.Appearance);
    const tint = packColor(color.r, color.g, color.b, Math.round(this.displayedOpacity * strength));
    if (view.direction !== 'vertical') this.drawBar(renderer, world, 'x', tint);
    if (view.direction !== 'horizontal') this.drawBar(renderer, world, 'y', tint);
  }

  private drawBar(renderer: Renderer, world: Affine, axis: Axis, tint: number): void {
    const { thickness, view } = this;
    const vertical = axis === 'y';
    const inset = vertical ? this.verticalInset : this.horizontalInset;
    const shown = vertical ? view.height : view.width;
    const whole = vertical ? view.content.height : view.content.width;
    if (!(whole > 0 && thickness > 0)) return;
    const track = shown - 2 * inset[axis];
    const past = Math.abs(view.overshoot()[axis]);
    const straight = (Math.abs(track) * shown) / (whole + SHORTENING * past);
    const share = clamp(-view.content[axis] / (whole - shown + past) || 0, 0, 1);
    const start = inset[axis] + (track - straight) * share - thickness / 2;
    const x = vertical ? view.width - inset.x - thickness / 2 : start;
    const y = vertical ? start : inset.y - thickness / 2;

    // The circle is nine-sliced through its centre and drawn at the scale that gives it the bar's thickness.
    const { frame } = this.engine.service(CircleTexture);
    const scale = thickness / frame.width;
    const placed = this.placed.multiply(world, this.placed.set(scale, 0, 0, scale, x, y));
    for (const slice of this.slicesOf(frame, axis, (straight + thickness) / scale)) {
      renderer.spriteRect(frame.texture, BLEND_NORMAL, placed, slice, slice.uv, tint);
    }
  }

  private slicesOf(frame: SpriteFrame, axis: Axis, length: number): Slice[] {
    const known = this.shapes[axis];
    if (known?.length === length) return known.slices;
    const [width, height] = axis === 'y' ? [frame.width, length] : [length, frame.height];
    const centre = { x: frame.width / 2, y: frame.height / 2, width: 0, height: 0 };
    const slices = nineSlice(frame, centre, { width, height, flippedX: false, flippedY: false });
    this.shapes[axis] = { length, slices };
    return slices;
  }
}
