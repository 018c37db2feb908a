import type { Rect, Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import type { ImageKind, Picture } from './picture.ts';
import { Widget } from './widget.ts';

/** A widget of pictures that can be nine-sliced. While they are, it takes the size that it is given. */
export abstract class SlicedWidget extends Widget {
  /** The first gives the natural size. */
  protected abstract readonly pictures: readonly Picture[];
  private slicing = false;
  private ignoredSize = true;

  override get naturalSize(): Size {
    return this.pictures[0].originalSize;
  }

  override get virtualRenderer(): Node {
    return this.pictures[0];
  }

  get sliced(): boolean {
    return this.slicing;
  }
  set sliced(sliced: boolean) {
    if (sliced === this.slicing) return;
    this.slicing = sliced;
    for (const picture of this.pictures) picture.fill = sliced ? 'slice' : 'stretch';
    if (sliced) this.ignoredSize = this.ignoresSize;
    super.setIgnoresSize(!sliced && this.ignoredSize);
    this.sizeChanged();
  }

  protected override setIgnoresSize(ignores: boolean): void {
    if (this.slicing && ignores) return;
    this.ignoredSize = ignores;
    super.setIgnoresSize(ignores);
  }

  /** Setting it applies to all the pictures. */
  get capInsets(): Rect {
    return this.pictures[0].capInsets;
  }
  set capInsets(insets: Rect) {
    for (const picture of this.pictures) picture.capInsets = insets;
  }

  /** Loads one of the widget's own pictures. */
  load(picture: Picture, name: string, kind: ImageKind): void {
    picture.load(name, kind);
    this.picturesChanged();
  }

  protected picturesChanged(): void {
    const { width, height } = this.customSize;
    if (width === 0 && height === 0) this.customSize = this.pictures[0].originalSize;
    this.fitSize();
    this.sizeChanged();
    this.showLook();
  }

  protected override sizeChanged(): void {
    for (const picture of this.pictures) picture.cover(this);
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    this.slicing = model.slicing;
    this.ignoredSize = model.ignoredSize;
    this.pictures.forEach((picture, i) => picture.copyFrom(model.pictures[i]));
    this.picturesChanged();
  }
}
