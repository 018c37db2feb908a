import { LayerGradient } from '../../drawing/layer-gradient.ts';
import { type Color, WHITE } from '../../math/color.ts';
import type { Point, Rect } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';
import { type ImageKind, WidgetImage } from '../widget-image.ts';
import { NO_INSETS } from '../scale9-sprite.ts';

export interface BackgroundStyle {
  readonly fill: 'none' | 'solid' | 'gradient';
  readonly color: Color;
  readonly startColor: Color;
  readonly endColor: Color;
  /** The direction from the start colour to the end. */
  readonly vector: Point;
  readonly opacity: number;
  /** Whether the image is nine-sliced over the whole box. Otherwise it is in the middle, at its own size. */
  readonly sliced: boolean;
  readonly capInsets: Rect;
  readonly imageColor: Color;
  readonly imageOpacity: number;
}

const DEFAULT_STYLE: BackgroundStyle = {
  fill: 'none',
  color: WHITE,
  startColor: WHITE,
  endColor: WHITE,
  vector: { x: 0, y: -1 },
  opacity: 255,
  sliced: false,
  capInsets: NO_INSETS,
  imageColor: WHITE,
  imageOpacity: 255,
};

/** The colour and the image behind a layout. Their nodes are made when they are first needed. */
export class LayoutBackground {
  style = DEFAULT_STYLE;
  image: WidgetImage | undefined = undefined;
  private gradient: LayerGradient | undefined = undefined;

  constructor(private readonly owner: Node) {}

  restyle(change: Partial<BackgroundStyle>): void {
    this.style = { ...this.style, ...change };
    this.update();
  }

  load(name: string, kind: ImageKind): void {
    if (name === '') return;
    (this.image ??= new WidgetImage(this.owner, -1)).load(name, kind);
    this.update();
  }

  copyFrom({ style, image }: LayoutBackground): void {
    if (image) (this.image ??= new WidgetImage(this.owner, -1)).copyFrom(image);
    // Cocos does not copy the image's tint.
    this.restyle({ ...style, imageColor: WHITE, imageOpacity: 255 });
  }

  /** Call it when the owner's size changes. */
  update(): void {
    const { owner, image, style } = this;
    if (style.fill !== 'none' && !this.gradient) {
      const white = { ...WHITE, a: 255 };
      owner.addProtectedChild((this.gradient = new LayerGradient(owner.engine, white, white)), -2);
    }
    if (this.gradient) {
      const { endColor, opacity } = style;
      // With no direction, a gradient is all of its first colour.
      const [color, vector] = style.fill === 'solid' ? [style.color, { x: 0, y: 0 }] : [style.startColor, style.vector];
      Object.assign(this.gradient, {
        visible: style.fill !== 'none',
        size: owner.size,
        color,
        endColor,
        vector,
        opacity,
      });
    }
    if (!image) return;
    image.fill = style.sliced ? 'slice' : 'stretch';
    image.capInsets = style.capInsets;
    image.color = style.imageColor;
    image.opacity = style.imageOpacity;
    image.fitTo(owner);
    if (!style.sliced) image.size = image.originalSize;
  }
}
