import type { Engine } from '../../engine.ts';
import type { Size } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';
import { Label } from '../../text/label.ts';
import { Widget } from '../widget.ts';

/** A widget whose content is one label, in its middle. */
export class LabelWidget extends Widget {
  readonly label: Label;

  constructor(engine: Engine) {
    super(engine);
    this.label = new Label(engine);
    this.addProtectedChild(this.label, -1);
  }

  /** Changes the label, and refits the widget. */
  edit(change: (label: Label) => unknown): this {
    change(this.label);
    this.fitSize();
    this.arrange();
    return this;
  }

  override get naturalSize(): Size {
    return this.label.size;
  }

  override get virtualRenderer(): Node {
    return this.label;
  }

  protected override setIgnoresSize(ignores: boolean): void {
    super.setIgnoresSize(ignores);
    this.arrange();
  }

  protected override sizeChanged(): void {
    this.arrange();
  }

  protected arrange(): void {
    this.label.setPosition(this.width / 2, this.height / 2);
  }

  protected override copyFrom(model: this): void {
    this.label.copyText(model.label);
    super.copyFrom(model);
  }
}
