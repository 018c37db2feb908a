import { AbstractCheckButton } from './check-box.ts';
import { keepAlive } from './keep-alive.ts';
import { Widget } from './widget.ts';

/** A check button that a click can only select. */
export class RadioButton extends AbstractCheckButton {
  group: RadioButtonGroup | undefined = undefined;

  protected clicked(): void {
    if (this.selected) return;
    this.selected = true;
    this.onChange?.(this, true);
    this.group?.choose(this);
  }
}

/** Keeps at most one of its buttons selected. It owns them, but is not their parent. */
export class RadioButtonGroup extends Widget {
  onChoose: ((button: RadioButton | undefined, index: number) => void) | undefined = undefined;
  private readonly _buttons: RadioButton[] = [];
  private selectedButton: RadioButton | undefined = undefined;
  private _allowsNone = false;

  get buttons(): readonly RadioButton[] {
    return this._buttons;
  }

  /** -1 for none. */
  get selectedIndex(): number {
    return this.selectedButton ? this._buttons.indexOf(this.selectedButton) : -1;
  }

  get allowsNone(): boolean {
    return this._allowsNone;
  }
  set allowsNone(allows: boolean) {
    this._allowsNone = allows;
    if (!allows && !this.selectedButton && this._buttons.length > 0) this.choose(this._buttons[0]);
  }

  add(button: RadioButton): void {
    if (button.group) throw new Error('this radio button is already in a group');
    button.group = this;
    this._buttons.push(button.retain());
    if (!this._allowsNone && !this.selectedButton) this.select(button);
  }

  remove(button: RadioButton): void {
    this.checkMember(button);
    button.group = undefined;
    if (button === this.selectedButton) this.setSelected(undefined);
    this._buttons.splice(this._buttons.indexOf(button), 1);
    if (!this._allowsNone && !this.selectedButton) this.setSelected(this._buttons[0]);
    button.release('it was removed from its group');
  }

  /** Selects a button without calling `onChoose`. */
  select(button: RadioButton | undefined): void {
    if (button) this.checkMember(button);
    if (button || this._allowsNone) this.setSelected(button);
  }

  choose(button: RadioButton | undefined): void {
    keepAlive(this).select(button);
    this.onChoose?.(this.selectedButton, this.selectedIndex);
  }

  private setSelected(button: RadioButton | undefined): void {
    const previous = this.selectedButton;
    if (previous && previous !== button) {
      previous.selected = false;
      previous.onChange?.(previous, false);
    }
    this.selectedButton = button;
    if (button) button.selected = true;
  }

  private checkMember(button: RadioButton): void {
    if (button.group !== this) throw new Error('this radio button is not in the group');
  }

  protected override dispose(): void {
    for (const button of this._buttons.splice(0)) {
      button.group = undefined;
      button.release('its group was destroyed');
    }
    super.dispose();
  }
}
