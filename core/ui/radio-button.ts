import { CheckButton } from './check-box.ts';
import { keepAlive } from './keep-alive.ts';
import { Widget } from './widget.ts';

/** A check button that a click can only select. */
export class RadioButton extends CheckButton {
  group: RadioGroup | undefined = undefined;

  protected clicked(): void {
    if (this.selected) return;
    this.selected = true;
    this.onChange?.(this, true);
    this.group?.choose(this);
  }
}

/** Keeps at most one of its buttons selected. It owns them, but is not their parent. */
export class RadioGroup extends Widget {
  onChoose: ((button: RadioButton | undefined, index: number) => void) | undefined = undefined;
  private readonly radios: RadioButton[] = [];
  private chosen: RadioButton | undefined = undefined;
  private optional = false;

  get buttons(): readonly RadioButton[] {
    return this.radios;
  }

  /** -1 for none. */
  get selectedIndex(): number {
    return this.chosen ? this.radios.indexOf(this.chosen) : -1;
  }

  get allowsNone(): boolean {
    return this.optional;
  }
  set allowsNone(allows: boolean) {
    this.optional = allows;
    if (!allows && !this.chosen && this.radios.length > 0) this.choose(this.radios[0]);
  }

  add(button: RadioButton): void {
    if (button.group) throw new Error('this radio button is already in a group');
    button.group = this;
    this.radios.push(button.retain());
    if (!this.optional && !this.chosen) this.select(button);
  }

  remove(button: RadioButton): void {
    this.checkMember(button);
    this.radios.splice(this.radios.indexOf(button), 1);
    button.group = undefined;
    if (button === this.chosen) this.mark(this.optional ? undefined : this.radios[0]);
    button.release('it was removed from its group');
  }

  /** Selects a button without calling `onChoose`. */
  select(button: RadioButton | undefined): void {
    if (button) this.checkMember(button);
    if (button || this.optional) this.mark(button);
  }

  choose(button: RadioButton | undefined): void {
    keepAlive(this).select(button);
    this.onChoose?.(this.chosen, this.selectedIndex);
  }

  private mark(button: RadioButton | undefined): void {
    const previous = this.chosen;
    this.chosen = button;
    if (button) button.selected = true;
    if (!previous || previous === button) return;
    previous.selected = false;
    previous.onChange?.(previous, false);
  }

  private checkMember(button: RadioButton): void {
    if (button.group !== this) throw new Error('this radio button is not in the group');
  }

  protected override dispose(): void {
    for (const button of this.radios.splice(0)) {
      button.group = undefined;
      button.release('its group was destroyed');
    }
    super.dispose();
  }
}
