import { LabelWidget } from './label-widget.ts';

/** Text in a bitmap font, which is stretched to a size that is set. */
export class BitmapText extends LabelWidget {
  protected override arrange(): void {
    super.arrange();
    const { label } = this;
    if (this.ignoresSize || !label.width || !label.height) label.setScale(1);
    else label.setScale(this.width / label.width, this.height / label.height);
  }
}

export class TextAtlas extends BitmapText {}
export class TextBMFont extends BitmapText {}
