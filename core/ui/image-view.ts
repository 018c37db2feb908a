import type { Rect, Size } from '../math/geometry.ts';
import { Dirty } from '../scene/dirty.ts';
import { WidgetImage } from './widget-image.ts';
import { Scale9Widget } from './scale9-widget.ts';

export class ImageView extends Scale9Widget {
  readonly image = new WidgetImage(this, -1);
  protected readonly images = [this.image];

  /** The size of the whole image, while a part of it is shown. */
  private textureSize: Size | undefined = undefined;

  /** Whether it has been drawn since its size or image changed. Cocos fits the image to the widget only then. */
  private fitted = false;

  override get naturalSize(): Size {
    return this.textureSize ?? super.naturalSize;
  }

  protected override firstImageChanged(): void {
    this.textureSize = undefined;
    super.firstImageChanged();
  }

  protected override sizeChanged(): void {
    this.fitted = false;
    this.invalidate(Dirty.Appearance);
    super.sizeChanged();
  }

  override get drawBounds(): Rect | undefined {
    return super.drawBounds;
  }

  override draw(): void {
    this.fitted = true;
  }

  /** Shows another part of the same texture. The widget keeps its size, and stretches the part only if it is yet to be fitted. */
  setTextureRect(rect: Rect): void {
    if (!this.image.loaded || this.sliced) return;
    this.textureSize ??= this.image.originalSize;
    this.image.setLayout({ rect });
    if (!this.fitted) this.image.fitTo(this);
  }
}
