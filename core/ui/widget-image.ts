import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Scale9Sprite } from './scale9-sprite.ts';

/** Whether a name is that of an image file, or of a cached sprite frame. */
export type ImageKind = 'file' | 'frame';

export interface ImageSource {
  readonly name: string;
  readonly kind: ImageKind;
}

export const NO_IMAGE: ImageSource = Object.freeze({ name: '', kind: 'file' });

/** An image that is a protected child of a widget, behind its other children. */
export class WidgetImage extends Scale9Sprite {
  source = NO_IMAGE;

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
    const frame = name === '' ? undefined : kind === 'file' ? frames.forFile(name) : frames.named(name);
    if (!frame && name !== '') return;
    const { anchor } = this;
    this.frame = frame;
    this.anchor = anchor;
    this.source = { name, kind };
  }

  /** Fills a box of the owner's space that starts at its origin. */
  fitTo({ width, height }: Size): void {
    this.setSize(width, height);
    this.setPosition(width / 2, height / 2);
  }

  copyFrom({ frame, source, capInsets, fill, blend, color, opacity, anchor }: WidgetImage): void {
    Object.assign(this, { frame, source, capInsets, fill, blend, color, opacity, anchor });
  }
}
