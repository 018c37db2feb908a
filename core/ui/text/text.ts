import type { Engine } from '../../engine.ts';
import type { Size } from '../../math/geometry.ts';
import { layOutText } from '../../text/overflow.ts';
import { LabelWidget } from './label-widget.ts';

const PRESSED_SCALE = 1.5;

/** Text in a system font or a font file, which wraps within a size that is set. */
export class TextBase extends LabelWidget {
  /** The box that the text is laid out in. A side of 0 follows the text. */
  get textArea(): Size {
    return this.label.dimensions;
  }
  set textArea(area: Size) {
    if (!this.ignoresSize) this.customSize = area;
    this.edit((label) => (label.dimensions = area));
  }

  /** The size that the text would have with no box. */
  get unboundedSize(): Size {
    const { text, typeface, style, size } = this.label;
    if (this.ignoresSize || text === '') return size;
    const { width, height } = layOutText(
      text,
      typeface,
      { ...style, boxWidth: 0, boxHeight: 0, maxLineWidth: 0 },
      this.engine.view.contentScale,
    );
    return { width, height };
  }

  protected override updateLayout(): void {
    if (!this.ignoresSize) this.label.dimensions = this.size;
    super.updateLayout();
  }
}

export class Text extends TextBase {
  touchScaleEnabled = false;

  constructor(engine: Engine) {
    super(engine);
    this.label.fontName = 'Thonburi';
    this.label.fontSize = 10;
  }

  protected override stateChanged(): void {
    if (this.touchScaleEnabled) this.label.setScale(this.state === 'pressed' ? PRESSED_SCALE : 1);
  }

  protected override copyFrom(model: this): void {
    this.touchScaleEnabled = model.touchScaleEnabled;
    super.copyFrom(model);
  }
}
