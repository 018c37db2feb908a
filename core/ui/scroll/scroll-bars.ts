import type { Affine } from '../../math/affine.ts';
import { packColor } from '../../math/color.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import { BLEND_NORMAL } from '../../render/blend.ts';
import type { Renderer } from '../../render/renderer.ts';
import { Dirty } from '../../scene/dirty.ts';
import { Node } from '../../scene/node.ts';
import { CircleTexture } from '../circle-texture.ts';
import { nineSlice } from '../../assets/nine-slice.ts';
import { AXES, type Axis, type Direction } from './scrolling.ts';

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
    for (const axis of AXES)
      if (view.direction !== (axis === 'x' ? 'vertical' : 'horizontal')) this.drawBar(renderer, world, axis, tint);
  }

  private drawBar(renderer: Renderer, world: Affine, axis: Axis, tint: number): void {
    const { thickness, view } = this;
    const vertical = axis === 'y';
    const side = vertical ? 'height' : 'width';
    const [inset, shown, whole] = [
      vertical ? this.verticalInset : this.horizontalInset,
      view[side],
      view.content[side],
    ];
    if (!(whole > 0 && thickness > 0)) return;
    const [track, past] = [shown - 2 * inset[axis], Math.abs(view.overshoot()[axis])];
    const straight = (Math.abs(track) * shown) / (whole + SHORTENING * past);
    const share = clamp(-view.content[axis] / (whole - shown + past) || 0, 0, 1);
    const [start, length] = [inset[axis] + (track - straight) * share - thickness / 2, straight + thickness];
    const [x, y] = vertical ? [view.width - inset.x - thickness / 2, start] : [start, inset.y - thickness / 2];

    // The circle is nine-sliced through its centre and drawn at the scale that gives it the bar's thickness.
    const { frame } = this.engine.service(CircleTexture);
    const scale = thickness / frame.width;
    const [width, height] = vertical ? [frame.width, length / scale] : [length / scale, frame.height];
    const centre = { x: frame.width / 2, y: frame.height / 2, width: 0, height: 0 };
    for (const slice of nineSlice(frame, centre, { width, height, flippedX: false, flippedY: false })) {
      const [left, right] = [x + slice.left * scale, x + slice.right * scale];
      const [bottom, top] = [y + slice.bottom * scale, y + slice.top * scale];
      renderer.rect(frame.texture, BLEND_NORMAL, world, left, bottom, right, top, slice.uv, tint);
    }
  }
}
