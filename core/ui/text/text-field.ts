import type { Engine } from '../../engine.ts';
import type { Touch, TouchPhase } from '../../events/events.ts';
import type { ColorAlpha } from '../../math/color.ts';
import { type Point, type Rect, rectContains, type Size } from '../../math/geometry.ts';
import { graphemes } from '../../text/clusters.ts';
import type { Label } from '../../text/label.ts';
import { ALIGN_FACTORS } from '../../text/text-style.ts';
import { type InputRules, truncate } from './input-rules.ts';
import { type OverlayState, type Editable, TextInput } from './text-input.ts';
import { TextBase } from './text.ts';

export const TEXT_FIELD_EVENTS = ['attach', 'detach', 'insert', 'delete'] as const;

/** The extra width, in ems, that a field which follows its text leaves for what is being composed. */
const SPARE_EMS = 8;

/** Bare text that can be edited. */
export class TextField extends TextBase implements Editable {
  onInput: ((sender: TextField, event: (typeof TEXT_FIELD_EVENTS)[number]) => void) | undefined = undefined;
  textColor: ColorAlpha = { r: 255, g: 255, b: 255, a: 255 };
  placeholder = '';
  placeholderColor: ColorAlpha = { r: 127, g: 127, b: 127, a: 255 };
  isPassword = false;
  /** What stands for each character of a password. */
  mask = '•';
  /** In code points. It applies only while `limitsLength`. */
  maxLength = 0;
  limitsLength = false;
  /** The area that takes touches, about the anchor. It applies only while `usesTouchSize`. */
  touchSize: Size = { width: 0, height: 0 };
  usesTouchSize = false;
  private _text = '';
  private overlay: OverlayState = 'none';
  private readonly textInput: TextInput;

  constructor(engine: Engine) {
    super(engine);
    this.textInput = engine.service(TextInput);
    this.textInput.register(this);
    this.label.fontSize = 20;
    this.touchEnabled = true;
  }

  get text(): string {
    return this._text;
  }
  set text(text: string) {
    const kept = this.limitsLength ? truncate(text, this.maxLength) : text;
    if (kept === this._text) return;
    this._text = kept;
    this.textInput.textWasSet(this);
    this.show();
  }

  /** Cuts the text to a new limit. */
  limitTo(maxLength: number): void {
    this.maxLength = maxLength;
    this.text = this._text;
  }

  get editing(): boolean {
    return this.textInput.isEditing(this);
  }
  set editing(editing: boolean) {
    if (editing) this.textInput.begin(this);
    else if (this.editing) this.textInput.end();
  }

  get rules(): InputRules {
    const maxLength = this.limitsLength ? this.maxLength : -1;
    return { mode: 'singleLine', flag: this.isPassword ? 'password' : 'none', returnKey: 'done', maxLength };
  }

  get textBox(): Rect & { wraps: boolean } {
    const { label, width, height } = this;
    const { lineHeight } = label.layout;
    if (!this.ignoresSize && !this.isPassword && height >= 2 * lineHeight)
      return { x: 0, y: 0, width, height, wraps: true };
    const spare = this.ignoresSize ? SPARE_EMS * label.fontSize : 0;
    const y = (height - lineHeight) * (this.ignoresSize ? 0.5 : 1 - ALIGN_FACTORS[label.verticalAlign]);
    return { x: -spare * ALIGN_FACTORS[label.align], y, width: width + spare, height: lineHeight, wraps: false };
  }

  get inputColor(): ColorAlpha {
    return this.textColor;
  }

  /** Call it after changing the colours, the placeholder or how a password looks. */
  show(): void {
    this.edit((label) => this.updateLabel(label));
  }

  setOverlay(overlay: OverlayState): void {
    this.overlay = overlay;
    this.label.visible = overlay === 'none' || (overlay === 'empty' && this._text === '');
  }

  editingBegan(): void {
    this.onInput?.(this, 'attach');
  }

  edited(text: string): void {
    const event = text.length < this._text.length ? 'delete' : 'insert';
    this._text = text;
    this.show();
    this.onInput?.(this, event);
  }

  editingEnded(): void {
    this.onInput?.(this, 'detach');
  }

  override hitTest(point: Point): boolean {
    if (!this.usesTouchSize) return super.hitTest(point);
    const { touchSize: area, anchor } = this;
    const [x, y] = [(this.width - area.width) * anchor.x, (this.height - area.height) * anchor.y];
    return rectContains({ x, y, ...area }, this.fromWorld(point));
  }

  protected override touched(phase: TouchPhase, touch: Touch): void {
    if (phase === 'began') this.textInput.press(this);
    if (phase === 'ended') this.editing = true;
    super.touched(phase, touch);
  }

  protected override copyFrom(model: this): void {
    const { textColor, placeholder, placeholderColor, isPassword, mask, maxLength, limitsLength } = model;
    Object.assign(this, { textColor, placeholder, placeholderColor, isPassword, mask, maxLength, limitsLength });
    const { touchSize, usesTouchSize, _text, onInput } = model;
    Object.assign(this, { touchSize, usesTouchSize, _text, onInput });
    super.copyFrom(model);
  }

  private updateLabel(label: Label): void {
    const { text } = this;
    label.text = text === '' ? this.placeholder : this.isPassword ? this.mask.repeat(graphemes(text).length) : text;
    label.textColor = text === '' ? this.placeholderColor : this.textColor;
    this.setOverlay(this.overlay);
  }
}
