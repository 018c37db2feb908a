import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { showOneOf } from './looks.ts';
import { Picture } from './picture.ts';
import { SlicedWidget } from './sliced-widget.ts';

/** A box, with a mark in it while it is selected. */
export abstract class CheckButton extends SlicedWidget {
  /** Hears of the changes that the player makes. */
  onChange: ((button: CheckButton, selected: boolean) => void) | undefined = undefined;
  readonly normal = new Picture(this);
  readonly pressed = new Picture(this);
  readonly disabled = new Picture(this);
  readonly mark = new Picture(this, -1);
  readonly disabledMark = new Picture(this, -1);
  /** How much it swells when it has no pressed picture. */
  zoomScale = 0.1;
  protected readonly pictures = [this.normal, this.pressed, this.disabled, this.mark, this.disabledMark];
  private marked = false;

  constructor(engine: Engine) {
    super(engine);
    this.touchEnabled = true;
  }

  get selected(): boolean {
    return this.marked;
  }
  set selected(selected: boolean) {
    this.marked = selected;
    this.showLook();
  }

  protected abstract clicked(): void;

  protected override touched(phase: TouchPhase, touch: Touch): void {
    super.touched(phase, touch);
    if (phase === 'ended') this.clicked();
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    if (this.ignoresSize) for (const picture of this.pictures) picture.size = picture.originalSize;
  }

  protected override showLook(): void {
    const { look, mark, disabledMark } = this;
    showOneOf(this, look, this.zoomScale);
    const shown = look === 'disabled' && disabledMark.loaded ? disabledMark : mark;
    for (const picture of [mark, disabledMark]) picture.visible = this.marked && picture === shown;
    mark.gray = look === 'disabled';
    mark.setScale(this.normal.visible ? this.normal.scaleX : 1);
  }

  protected override copyFrom(model: this): void {
    const { marked, zoomScale, onChange } = model;
    Object.assign(this, { marked, zoomScale, onChange });
    super.copyFrom(model);
  }
}

export class CheckBox extends CheckButton {
  protected clicked(): void {
    this.selected = !this.selected;
    this.onChange?.(this, this.selected);
  }
}
