import type { Engine } from '../../engine.ts';
import type { Touch, TouchPhase } from '../../events/events.ts';
import type { ColorAlpha } from '../../math/color.ts';
import { type Point, type Rect, rectContains, type Size } from '../../math/geometry.ts';
import { graphemes } from '../../text/clusters.ts';
import type { Label } from '../../text/label.ts';
import { SHARE_BEFORE } from '../../text/text-style.ts';
import { type InputRules, truncate } from './input-rules.ts';
import { type Cover, type Editable, TextEntry } from './text-entry.ts';
import { BoxedText } from './text.ts';

export const TEXT_FIELD_EVENTS = ['attach', 'detach', 'insert', 'delete'] as const;

/** The room, in ems, that a field which follows its text leaves for what is being composed. */
const SPARE_EMS = 8;

/** Bare text that can be edited. */
export class TextField extends BoxedText implements Editable {
  onInput: ((sender: TextField, event: (typeof TEXT_FIELD_EVENTS)[number]) => void) | undefined = undefined;
  textColor: ColorAlpha = { r: 255, g: 255, b: 255, a: 255 };
  placeholder = '';
  placeholderColor: ColorAlpha = { r: 127, g: 127, b: 127, a: 255 };
  isPassword = false;
  /** What stands for each character of a password. */
  mask = '•';
  /** In code points. It holds only while `limitsLength`. */
  maxLength = 0;
  limitsLength = false;
  /** The area that takes touches, about the anchor. It holds only while `usesTouchSize`. */
  touchSize: Size = { width: 0, height: 0 };
  usesTouchSize = false;
  private content = '';
  private cover: Cover = 'none';
  private readonly entry: TextEntry;

  constructor(engine: Engine) {
    super(engine);
    this.entry = engine.service(TextEntry);
    this.label.fontSize = 20;
    this.touchEnabled = true;
  }

  get text(): string {
    return this.content;
  }
  set text(text: string) {
    const kept = this.limitsLength ? truncate(text, this.maxLength) : text;
    if (kept === this.content) return;
    this.content = kept;
    this.entry.textWasSet(this);
    this.show();
  }

  get editing(): boolean {
    return this.entry.isEditing(this);
  }
  set editing(editing: boolean) {
    if (editing) this.entry.begin(this);
    else if (this.editing) this.entry.end();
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
    const y = (height - lineHeight) * (this.ignoresSize ? 0.5 : 1 - SHARE_BEFORE[label.verticalAlign]);
    return { x: -spare * SHARE_BEFORE[label.align], y, width: width + spare, height: lineHeight, wraps: false };
  }

  get inputColor(): ColorAlpha {
    return this.textColor;
  }

  /** Call it after changing the colours, the placeholder or how a password looks. */
  show(): void {
    this.edit((label) => this.dress(label));
  }

  setCovered(cover: Cover): void {
    this.cover = cover;
    this.label.visible = cover === 'none' || (cover === 'empty' && this.content === '');
  }

  editingBegan(): void {
    this.onInput?.(this, 'attach');
  }

  edited(text: string): void {
    const event = text.length < this.content.length ? 'delete' : 'insert';
    this.content = text;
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
    if (phase === 'began') this.entry.press(this);
    if (phase === 'ended') this.editing = true;
    super.touched(phase, touch);
  }

  protected override copyFrom(model: this): void {
    const { textColor, placeholder, placeholderColor, isPassword, mask, maxLength, limitsLength } = model;
    Object.assign(this, { textColor, placeholder, placeholderColor, isPassword, mask, maxLength, limitsLength });
    const { touchSize, usesTouchSize, content, onInput } = model;
    Object.assign(this, { touchSize, usesTouchSize, content, onInput });
    super.copyFrom(model);
  }

  private dress(label: Label): void {
    const { content } = this;
    label.text =
      content === '' ? this.placeholder : this.isPassword ? this.mask.repeat(graphemes(content).length) : content;
    label.textColor = content === '' ? this.placeholderColor : this.textColor;
    this.setCovered(this.cover);
  }
}
