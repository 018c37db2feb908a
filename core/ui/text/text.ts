import type { Engine } from '../../engine.ts';
import type { Size } from '../../math/geometry.ts';
import { layOutText } from '../../text/text-layout.ts';
import { LabelWidget } from './label-widget.ts';

const PRESSED_SCALE = 1.5;

/** Text in a system font or a font file, which wraps within a size that is set. */
export class TextBase extends LabelWidget {
  /** The label's dimensions while the widget follows its content. */
  private area: Size = { width: 0, height: 0 };

  /** The box that the text is laid out in. A side of 0 follows the text. */
  get textArea(): Size {
    return this.label.dimensions;
  }
  set textArea(area: Size) {
    this.area = area;
    if (!this.ignoresSize) this.size = area;
    this.edit((label) => (label.dimensions = area));
  }

  /** The size that the text would have with no box. */
  get unboundedSize(): Size {
    const { text, typeface, style, size } = this.label;
    if (this.ignoresSize || text === '') return size;
    const { width, height } = layOutText(text, typeface, { ...style, boxWidth: 0, boxHeight: 0 });
    return { width, height };
  }

  protected override setIgnoresSize(ignores: boolean): void {
    if (ignores && !this.ignoresSize) this.label.dimensions = this.area;
    super.setIgnoresSize(ignores);
  }

  protected override arrange(): void {
    super.arrange();
    if (!this.ignoresSize) this.label.dimensions = this.size;
  }

  protected override copyFrom(model: this): void {
    this.area = model.area;
    super.copyFrom(model);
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
