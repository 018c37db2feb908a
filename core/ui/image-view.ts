import type { Rect, Size } from '../math/geometry.ts';
import { WidgetImage } from './widget-image.ts';
import { Scale9Widget } from './scale9-widget.ts';

export class ImageView extends Scale9Widget {
  readonly image = new WidgetImage(this, -1);
  protected readonly images = [this.image];

  /** The size of the whole image, while a part of it is shown. */
  private textureSize: Size | undefined = undefined;

  override get naturalSize(): Size {
    return this.textureSize ?? super.naturalSize;
  }

  protected override firstImageChanged(): void {
    this.textureSize = undefined;
    super.firstImageChanged();
  }

  /** Shows another part of the same texture. As in Cocos, the widget keeps its size, and the part is not stretched to it. */
  setTextureRect(rect: Rect): void {
    if (!this.image.loaded || this.sliced) return;
    this.textureSize ??= this.image.originalSize;
    this.image.setLayout({ rect });
  }
}
