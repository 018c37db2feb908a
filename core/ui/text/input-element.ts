import type { ColorAlpha } from '../../math/color.ts';
import type { Rect } from '../../math/geometry.ts';
import { Fonts } from '../../text/fonts.ts';
import type { Label } from '../../text/label.ts';
import { placementStyle } from '../page-placement.ts';
import type { Widget } from '../widget.ts';
import { constrain, type InputRules, isMultiline } from './input-rules.ts';

/** What the element needs to replace a widget's text. */
export interface InputTarget extends Widget {
  readonly text: string;
  readonly placeholder: string;
  readonly rules: InputRules;
  readonly inputColor: ColorAlpha;
  /** Gives the font and alignment of what is typed. */
  readonly label: Label;
  /** Where the text lies in the widget, and whether it wraps there. */
  readonly textBox: Rect & { readonly wraps: boolean };
}

interface InputEvents {
  /** The text without any composition that is in progress. */
  change(text: string): void;
  finish(submitted: boolean): void;
  /** Tab asks for the next field, or with Shift the previous. Returns whether there is one. */
  tab(step: 1 | -1): boolean;
}

const KEYBOARDS = {
  any: 'text',
  singleLine: 'text',
  email: 'email',
  numeric: 'numeric',
  phone: 'tel',
  url: 'url',
  decimal: 'decimal',
};
const CAPITALS: Partial<Record<InputRules['flag'], string>> = {
  capitalWords: 'words',
  capitalSentences: 'sentences',
  capitals: 'characters',
};
/** The `keyCode` of a key that an input method took. Safari sends its confirming Enter after the composition's end. */
const IME_KEY = 229;

/** In CSS pixels, between a field and an on-screen keyboard. */
const KEYBOARD_GAP = 8;

const BASE_STYLE =
  'all:initial;z-index:2147483647;overflow:hidden;' + 'cursor:text;white-space:pre-wrap;overflow-wrap:break-word';

/** A real input, laid over a widget while it is edited, which brings the caret, selection, clipboard and IME. */
export class InputElement {
  private readonly element: HTMLInputElement | HTMLTextAreaElement;
  private readonly listening = new AbortController();
  private composing = false;
  private appliedStyle = '';
  /** How far the canvas has been moved up to clear an on-screen keyboard, in CSS pixels, and what moves it. */
  private lift = 0;
  private lifting: Animation | undefined = undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly target: InputTarget,
    private readonly events: InputEvents,
  ) {
    const element = (this.element = document.createElement(target.textBox.wraps ? 'textarea' : 'input'));
    element.value = target.text;
    element.autocomplete = 'off';
    element.spellcheck = false;
    this.update();
    // Beside the canvas, so that it shows when their container is full screen.
    canvas.after(element);
    element.focus({ preventScroll: true });
    element.setSelectionRange(element.value.length, element.value.length);

    const listen = <K extends keyof HTMLElementEventMap>(
      type: K,
      handler: (event: HTMLElementEventMap[K]) => unknown,
    ): void => (element as HTMLElement).addEventListener(type, handler, { signal: this.listening.signal });
    listen('compositionstart', () => (this.composing = true));
    listen('compositionend', () => this.accept());
    listen('input', () => this.composing || this.accept());
    listen('keydown', (event) => this.onKey(event));
    // Switching to another window, say to copy something, leaves the element the page's active one.
    listen('blur', () => this.hasFocus || events.finish(false));
  }

  show(text: string): void {
    if (this.element.value === text) return;
    this.composing = false;
    this.element.value = text;
  }

  /** Follows the widget's place, font and rules. */
  update(): void {
    const { element } = this;
    const { rules, placeholder } = this.target;
    const attributes = {
      type: rules.flag === 'password' ? 'password' : 'text',
      inputmode: KEYBOARDS[rules.mode],
      enterkeyhint: rules.returnKey,
      autocapitalize: CAPITALS[rules.flag] ?? 'off',
      autocorrect: 'off',
      'aria-label': placeholder,
    };
    for (const [name, value] of Object.entries(attributes)) {
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    }
    this.clearKeyboard();
    const style = `${BASE_STYLE};${this.fontStyle()};${placementStyle(this.canvas, this.target, this.target.textBox)}`;
    if (style !== this.appliedStyle) element.style.cssText = this.appliedStyle = style;
  }

  /** Whether it shows nothing, so that a placeholder can. */
  get empty(): boolean {
    return this.element.value === '';
  }

  close(): void {
    if (this.composing) this.accept();
    this.listening.abort();
    this.lifting?.cancel();
    if (this.hasFocus) this.canvas.focus({ preventScroll: true });
    this.element.remove();
  }

  private get hasFocus(): boolean {
    return (this.element.getRootNode() as Document | ShadowRoot).activeElement === this.element;
  }

  /** A keyboard covers the foot of a page that cannot scroll. An animation leaves the canvas's own style alone. */
  private clearKeyboard(): void {
    const { visualViewport: visible } = window;
    if (!visible || !this.element.isConnected) return;
    const [top, bottom] = [visible.offsetTop, visible.offsetTop + visible.height];
    const box = this.element.getBoundingClientRect();
    const isCovered = visible.height * visible.scale < window.innerHeight - 1;
    const needed = this.lift + Math.min(box.bottom + KEYBOARD_GAP - bottom, box.top - top);
    const lift = isCovered ? Math.max(0, Math.round(needed)) : 0;
    if (lift === this.lift) return;
    this.lift = lift;
    this.lifting?.cancel();
    const frame = { translate: `0 ${-lift}px` };
    this.lifting = this.canvas.animate([frame, frame], { fill: 'forwards', composite: 'add' });
  }

  private accept(): void {
    const { element } = this;
    this.composing = false;
    const { text, caret } = constrain(element.value, element.selectionEnd ?? element.value.length, this.target.rules);
    if (text !== element.value) {
      element.value = text;
      element.setSelectionRange(caret, caret);
    }
    this.events.change(text);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === IME_KEY) return;
    if (event.key === 'Tab' && this.events.tab(event.shiftKey ? -1 : 1)) return event.preventDefault();
    const submits = event.key === 'Enter' && !isMultiline(this.target.rules);
    if (!submits && event.key !== 'Escape') return;
    event.preventDefault();
    this.events.finish(submits);
  }

  private fontStyle(): string {
    const { label, engine, textBox } = this.target;
    const { r, g, b, a } = this.target.inputColor;
    const { displayedColor: tint, displayedOpacity } = label;
    const color = `rgb(${(r * tint.r) / 255} ${(g * tint.g) / 255} ${(b * tint.b) / 255} / ${(a * displayedOpacity) / 255 ** 2})`;
    const font = engine.service(Fonts).css(label.fontName, label.fontSize);
    const lines = textBox.wraps
      ? `line-height:${label.layout.lineHeight}px`
      : `line-height:${textBox.height}px;white-space:pre`;
    return `font:${font};color:${color};text-align:${label.align};${lines}`;
  }
}
