import type { Engine } from '../../engine.ts';
import type { Size } from '../../math/geometry.ts';
import { Dirty } from '../../scene/dirty.ts';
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
    this.invalidate(Dirty.Layout);
    return this;
  }

  override get naturalSize(): Size {
    return this.label.size;
  }

  override get virtualRenderer(): Node {
    return this.label;
  }

  protected override sizeChanged(): void {
    this.label.setPosition(this.width / 2, this.height / 2);
    this.invalidate(Dirty.Layout);
  }

  /** Stretches the label to a size that is set. As in Cocos, this waits until the widget is drawn. */
  protected override updateLayout(): void {
    const { label } = this;
    if (this.ignoresSize || !label.width || !label.height) label.setScale(1);
    else label.setScale(this.width / label.width, this.height / label.height);
  }

  protected override copyFrom(model: this): void {
    this.label.copyText(model.label);
    super.copyFrom(model);
  }
}
