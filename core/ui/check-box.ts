import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { WidgetImage } from './widget-image.ts';
import { Scale9Widget } from './scale9-widget.ts';

/** A box, with a mark in it while it is selected. */
export abstract class AbstractCheckButton extends Scale9Widget {
  /** Called for the changes that the player makes. */
  onChange: ((button: AbstractCheckButton, selected: boolean) => void) | undefined = undefined;
  readonly normal = new WidgetImage(this);
  readonly pressed = new WidgetImage(this);
  readonly disabled = new WidgetImage(this);
  readonly mark = new WidgetImage(this, -1);
  readonly disabledMark = new WidgetImage(this, -1);
  /** How much it scales up when it has no pressed image. */
  zoomScale = 0.1;
  protected readonly images = [this.normal, this.pressed, this.disabled, this.mark, this.disabledMark];
  private _selected = false;

  constructor(engine: Engine) {
    super(engine);
    this.touchEnabled = true;
    this.stateChanged();
  }

  get selected(): boolean {
    return this._selected;
  }
  set selected(selected: boolean) {
    if (selected !== this._selected) this.mark.visible = selected;
    this._selected = selected;
  }

  protected abstract clicked(): void;

  protected override touched(phase: TouchPhase, touch: Touch): void {
    super.touched(phase, touch);
    if (phase === 'ended') this.clicked();
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    if (this.ignoresSize) for (const image of this.images) image.size = image.originalSize;
  }

  /** As in Cocos, a box that is disabled shows only its disabled mark, and its disabled image only with that. */
  protected override stateChanged(): void {
    const { state, normal, pressed, disabled, mark, disabledMark, _selected: selected } = this;
    const isDisabled = state === 'disabled';
    pressed.visible = state === 'pressed' && pressed.loaded;
    disabled.visible = isDisabled && disabled.loaded && disabledMark.loaded;
    normal.visible = !pressed.visible && !disabled.visible;
    mark.visible = selected && !isDisabled;
    disabledMark.visible = selected && isDisabled;
    normal.gray = mark.gray = isDisabled && !disabled.visible;
    const zoom = state === 'pressed' && !pressed.loaded ? this.zoomScale : 0;
    for (const image of [normal, mark]) image.setScale(1 + zoom);
  }

  protected override copyFrom(model: this): void {
    const { _selected, zoomScale, onChange } = model;
    Object.assign(this, { _selected, zoomScale, onChange });
    super.copyFrom(model);
  }
}

export class CheckBox extends AbstractCheckButton {
  protected clicked(): void {
    this.selected = !this.selected;
    this.onChange?.(this, this.selected);
  }
}
