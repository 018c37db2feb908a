import type { Rect } from '../math/geometry.ts';
import { WidgetImage } from './widget-image.ts';
import { Scale9Widget } from './scale9-widget.ts';

export class ImageView extends Scale9Widget {
  readonly image = new WidgetImage(this);
  protected readonly images = [this.image];

  /** Shows another part of the same texture. */
  setTextureRect(rect: Rect): void {
    if (!this.image.loaded) return;
    this.image.setLayout({ rect });
    this.imagesChanged();
  }
}
