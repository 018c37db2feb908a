import type { Rect } from '../math/geometry.ts';
import { Picture } from './picture.ts';
import { SlicedWidget } from './sliced-widget.ts';

export class ImageView extends SlicedWidget {
  readonly picture = new Picture(this);
  protected readonly pictures = [this.picture];

  /** Shows another part of the same texture. */
  showPart(rect: Rect): void {
    if (!this.picture.loaded) return;
    this.picture.setLayout({ rect });
    this.picturesChanged();
  }
}
