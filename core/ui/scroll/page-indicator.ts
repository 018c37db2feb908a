import type { Affine } from '../../math/affine.ts';
import { type Color, multiplyChannels, multiplyColors, packColor, WHITE } from '../../math/color.ts';
import type { Point } from '../../math/geometry.ts';
import type { Renderer } from '../../render/renderer.ts';
import type { Node } from '../../scene/node.ts';
import { CircleTexture } from '../circle-texture.ts';
import { WidgetImage } from '../widget-image.ts';
import type { Direction } from './scrolling.ts';

const CURRENT_COLOR: Color = { r: 100, g: 100, b: 255 };

interface Paged extends Node {
  readonly items: readonly unknown[];
  readonly middlePage: number;
  readonly direction: Direction;
}

export interface IndicatorStyle {
  gap: number;
  scale: number;
  color: Color;
  opacity: number;
  currentColor: Color;
  currentOpacity: number;
}

/** A dot for each page of a view. Without an image of its own, a dot is a circle. */
export class PageIndicator extends WidgetImage {
  style: IndicatorStyle = {
    gap: 23,
    scale: 1,
    color: WHITE,
    opacity: 76,
    currentColor: CURRENT_COLOR,
    currentOpacity: 255,
  };
  private _relativePosition: Point | undefined = undefined;

  constructor(private readonly view: Paged) {
    super(view, 3);
    this.setAnchor(0, 0);
    this.visible = false;
  }

  /** The middle of the row's lower or left edge, as fractions of the view's size. By default it is near the bottom, or the left. */
  get relativePosition(): Point {
    return this._relativePosition ?? (this.view.direction === 'vertical' ? { x: 0.1, y: 0.5 } : { x: 0.5, y: 0.1 });
  }
  set relativePosition(relativePosition: Point) {
    this._relativePosition = relativePosition;
  }

  override copyFrom(model: PageIndicator): void {
    super.copyFrom(model);
    const { visible, style, _relativePosition } = model;
    Object.assign(this, { visible, style: { ...style }, _relativePosition });
  }

  override draw(renderer: Renderer, world: Affine): void {
    const { view, style, relativePosition } = this;
    const { middlePage: page, items } = view;
    const frame = this.frame ?? this.engine.service(CircleTexture).frame;
    const { scale, gap } = style;
    const [width, height] = [frame.width * scale, frame.height * scale];
    // As in Cocos, the scale does not change the spacing, and the row stands on its position.
    const vertical = view.direction === 'vertical';
    const step = vertical ? { x: 0, y: -frame.height - gap } : { x: frame.width + gap, y: 0 };
    const [shiftX, shiftY] = vertical ? [frame.width / 2, 0] : [0, frame.height / 2];
    const [plain, current] = [
      this.tintOf(style.color, style.opacity),
      this.tintOf(style.currentColor, style.currentOpacity),
    ];
    for (let index = 0; index < items.length; index++) {
      const fromMiddle = index - (items.length - 1) / 2;
      const x = view.width * relativePosition.x + step.x * fromMiddle + shiftX - width / 2;
      const y = view.height * relativePosition.y + step.y * fromMiddle + shiftY - height / 2;
      const [left, right] = [x + frame.left * scale, x + frame.right * scale];
      const [bottom, top] = [y + frame.bottom * scale, y + frame.top * scale];
      const tint = index === page ? current : plain;
      renderer.rect(frame.texture, this.blend, world, left, bottom, right, top, frame.uv, tint);
    }
  }

  private tintOf(color: Color, opacity: number): number {
    const { r, g, b } = multiplyColors(color, this.displayedColor);
    return packColor(r, g, b, multiplyChannels(opacity, this.displayedOpacity));
  }
}
