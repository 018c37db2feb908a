import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { Rect, Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { isNinePatch } from './nine-patch.ts';
import { NO_INSETS, Scale9Sprite } from './scale9-sprite.ts';

/** Whether a name is that of an image file, or of a cached sprite frame. */
export type ImageKind = 'file' | 'frame';

export interface ImageSource {
  readonly name: string;
  readonly kind: ImageKind;
}

export const NO_IMAGE: ImageSource = Object.freeze({ name: '', kind: 'file' });

/** Cap insets that are longer than the image become one point at its middle, or nothing without an image. */
export function restrictInsets({ x, y, width, height }: Rect, image: Size): Rect {
  const wide = width > image.width;
  const tall = height > image.height;
  return {
    x: wide ? image.width / 2 : x,
    y: tall ? image.height / 2 : y,
    width: wide ? Math.sign(image.width) : width,
    height: tall ? Math.sign(image.height) : height,
  };
}

/** An image that is a protected child of a widget, behind its other children. */
export class WidgetImage extends Scale9Sprite {
  source = NO_IMAGE;
  /** The cap insets that the widget was given for it. They apply whenever the widget is made sliced. */
  givenInsets = NO_INSETS;

  constructor(owner: Node, localZ = -2) {
    super(owner.engine);
    this.fill = 'stretch';
    owner.addProtectedChild(this, localZ);
  }

  get loaded(): boolean {
    return this.frame !== undefined;
  }

  /** An empty name clears the image. One that cannot be found gives a warning and changes nothing. */
  load(name: string, kind: ImageKind): void {
    const frames = this.engine.service(SpriteFrameCache);
    const frame = name === '' ? undefined : kind === 'file' ? frames.sharedForFile(name) : frames.named(name);
    if (!frame && name !== '') return;
    const { anchor } = this;
    const centre = this.loaded && this.centre;
    this.frame = frame;
    // As in Cocos, the next image stretches at the same place, even where that was the middle third of the last.
    if (centre && frame) this.capInsets = isNinePatch(frame) ? NO_INSETS : centre;
    this.anchor = anchor;
    this.source = { name, kind };
  }

  giveInsets(insets: Rect): void {
    this.givenInsets = restrictInsets(insets, this.originalSize);
    if (this.fill === 'slice') this.capInsets = this.givenInsets;
  }

  /** Fills a box of the owner's space that starts at its origin. */
  fitTo({ width, height }: Size): void {
    this.setSize(width, height);
    this.setPosition(width / 2, height / 2);
  }

  copyFrom({ frame, source, capInsets, givenInsets, fill, blend, color, opacity, anchor }: WidgetImage): void {
    this.frame = frame;
    this.source = source;
    this.capInsets = capInsets;
    this.givenInsets = givenInsets;
    this.fill = fill;
    this.blend = blend;
    this.color = color;
    this.opacity = opacity;
    this.anchor = anchor;
  }
}
