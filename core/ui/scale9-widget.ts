import type { Rect, Size } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { NO_INSETS } from './scale9-sprite.ts';
import type { ImageKind, WidgetImage } from './widget-image.ts';
import { Widget } from './widget.ts';

/** A widget of images that can be nine-sliced. While they are, it takes the size that it is given. */
export abstract class Scale9Widget extends Widget {
  /** The first gives the natural size. */
  protected abstract readonly images: readonly WidgetImage[];
  /** What all the images were last given, for one that is made later. */
  protected commonInsets = NO_INSETS;
  private _sliced = false;
  private savedIgnoresSize = true;

  override get naturalSize(): Size {
    return this.images[0].originalSize;
  }

  override get virtualRenderer(): Node {
    return this.images[0];
  }

  get sliced(): boolean {
    return this._sliced;
  }
  set sliced(sliced: boolean) {
    if (sliced === this._sliced) return;
    this._sliced = sliced;
    for (const image of this.images) {
      image.fill = sliced ? 'slice' : 'stretch';
      image.giveInsets(image.givenInsets);
    }
    const { ignoresSize } = this;
    this.setIgnoresSize(!sliced && this.savedIgnoresSize);
    if (sliced) this.savedIgnoresSize = ignoresSize;
    this.sizeChanged();
  }

  protected override setIgnoresSize(ignores: boolean): void {
    if (this._sliced && ignores) return;
    this.savedIgnoresSize = ignores;
    super.setIgnoresSize(ignores);
  }

  /** Setting it applies to all the images. */
  get capInsets(): Rect {
    return this.images[0].givenInsets;
  }
  set capInsets(insets: Rect) {
    this.commonInsets = insets;
    for (const image of this.images) image.giveInsets(insets);
  }

  /** Loads one of the widget's own images. An empty name clears any but the first, which it leaves as it is. */
  load(image: WidgetImage, name: string, kind: ImageKind): void {
    const isFirst = image === this.images[0];
    if (isFirst && name === '') return;
    image.load(name, kind);
    if (isFirst) this.firstImageChanged();
    this.imagesChanged();
  }

  protected firstImageChanged(): void {
    const { width, height } = this.customSize;
    if (!this.ignoresSize && width === 0 && height === 0) this.customSize = this.images[0].originalSize;
    this.fitSize();
  }

  protected imagesChanged(): void {
    this.sizeChanged();
    this.stateChanged();
  }

  protected override sizeChanged(): void {
    for (const image of this.images) image.fitTo(this);
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    this._sliced = model._sliced;
    this.savedIgnoresSize = model.savedIgnoresSize;
    this.commonInsets = model.commonInsets;
    this.copyImages(model);
    this.imagesChanged();
  }

  protected copyImages(model: this): void {
    this.images.forEach((image, i) => image.copyFrom(model.images[i]));
  }
}
