import type { Engine } from '../../engine.ts';
import type { Touch, TouchPhase } from '../../events/events.ts';
import type { ColorAlpha } from '../../math/color.ts';
import type { Rect } from '../../math/geometry.ts';
import { Dirty } from '../../scene/dirty.ts';
import { graphemes } from '../../text/clusters.ts';
import { Label } from '../../text/label.ts';
import type { Alignment } from '../../text/text-style.ts';
import { WidgetImage } from '../widget-image.ts';
import type { Scale9Sprite } from '../scale9-sprite.ts';
import { type WidgetState, Widget } from '../widget.ts';
import { type InputRules, isMultiline } from './input-rules.ts';
import { type OverlayState, type Editable, TextInput } from './text-input.ts';

export type EditBoxEvent = 'began' | 'changed' | 'ended' | 'return';

const PADDING = 5;
const GRAY: ColorAlpha = { r: 166, g: 166, b: 166, a: 255 };
/** The size of text that is given none: a share of the box's height, or for several lines a size in points. */
const DEFAULT_FONT_RATIO = 2 / 3;
const DEFAULT_FONT_SIZE = 20;

/** A box with a nine-sliced background that text is typed into. */
export class EditBox extends Widget implements Editable {
  /** As in Cocos, `return` follows every `ended`. `submitted` tells whether the return key caused them. */
  onEdit: ((event: EditBoxEvent, sender: EditBox, submitted: boolean) => void) | undefined = undefined;
  readonly backgrounds: Record<WidgetState, WidgetImage> = {
    normal: new WidgetImage(this),
    pressed: new WidgetImage(this),
    disabled: new WidgetImage(this),
  };
  readonly label: Label;
  readonly placeholderLabel: Label;
  rules: InputRules = { mode: 'singleLine', flag: 'none', returnKey: 'enter', maxLength: -1 };
  /** Below zero, a size follows the box's. */
  fontSize = -1;
  placeholderFontSize = -1;
  align: Alignment = 'left';
  private _text = '';
  private overlay: OverlayState = 'none';
  private readonly textInput: TextInput;

  constructor(engine: Engine) {
    super(engine);
    this.textInput = engine.service(TextInput);
    this.textInput.register(this);
    this.label = new Label(engine);
    this.placeholderLabel = new Label(engine);
    this.placeholderLabel.textColor = GRAY;
    for (const label of [this.label, this.placeholderLabel]) {
      label.setAnchor(0, 0);
      this.addProtectedChild(label, -1);
    }
    for (const image of Object.values(this.backgrounds)) image.fill = 'slice';
    this.touchEnabled = true;
    this.invalidate(Dirty.Layout);
  }

  get text(): string {
    return this._text;
  }
  set text(text: string) {
    if (text === this._text) return;
    this._text = text;
    this.invalidate(Dirty.Layout);
    this.textInput.textWasSet(this);
  }

  get placeholder(): string {
    return this.placeholderLabel.text;
  }
  set placeholder(text: string) {
    this.placeholderLabel.text = text;
  }

  get inputColor(): ColorAlpha {
    return this.label.textColor;
  }

  get textBox(): Rect & { wraps: boolean } {
    const wraps = isMultiline(this.rules);
    const y = wraps ? PADDING : 0;
    return {
      x: PADDING,
      y,
      width: Math.max(1, this.width - 2 * PADDING),
      height: Math.max(1, this.height - 2 * y),
      wraps,
    };
  }

  /** Takes the frame, insets and colour of a sprite for one of its states. */
  setBackground(state: WidgetState, { frame, capInsets, color, opacity }: Scale9Sprite): void {
    Object.assign(this.backgrounds[state], { frame, capInsets, color, opacity });
    this.invalidate(Dirty.Layout);
  }

  openKeyboard(): void {
    this.layoutIfNeeded();
    this.textInput.begin(this);
  }

  setOverlay(overlay: OverlayState): void {
    if (overlay !== this.overlay) this.invalidate(Dirty.Layout);
    this.overlay = overlay;
  }

  editingBegan(): void {
    this.onEdit?.('began', this, false);
  }

  edited(text: string): void {
    this._text = text;
    this.invalidate(Dirty.Layout);
    this.onEdit?.('changed', this, false);
  }

  editingEnded(submitted: boolean): void {
    this.onEdit?.('ended', this, submitted);
    this.onEdit?.('return', this, submitted);
  }

  protected override touched(phase: TouchPhase, touch: Touch): void {
    if (phase === 'began') this.textInput.press(this);
    if (phase === 'ended') this.openKeyboard();
    super.touched(phase, touch);
  }

  protected override sizeChanged(): void {
    this.invalidate(Dirty.Layout);
  }

  protected override stateChanged(): void {
    this.invalidate(Dirty.Layout);
  }

  protected override updateLayout(): void {
    const { label, placeholderLabel, backgrounds, text, overlay, align } = this;
    const shown = backgrounds[this.state].loaded ? backgrounds[this.state] : backgrounds.normal;
    for (const image of Object.values(backgrounds)) {
      image.visible = image === shown;
      image.setAnchor(0.5, 0.5);
      image.fitTo(this);
    }

    const { x, y, width: boxWidth, height: boxHeight, wraps } = this.textBox;
    const defaultSize = wraps ? DEFAULT_FONT_SIZE : Math.floor(this.height * DEFAULT_FONT_RATIO);
    label.fontSize = this.fontSize > 0 ? this.fontSize : defaultSize;
    placeholderLabel.fontSize = this.placeholderFontSize > 0 ? this.placeholderFontSize : label.fontSize;
    label.text = this.rules.flag === 'password' ? '•'.repeat(graphemes(text).length) : text;
    label.visible = overlay === 'none';
    placeholderLabel.visible = overlay === 'none' ? text === '' : overlay === 'empty';
    for (const each of [label, placeholderLabel]) {
      each.setPosition(x, y);
      each.restyle({ boxWidth, boxHeight, wraps, align, verticalAlign: wraps ? 'top' : 'center', overflow: 'clamp' });
    }
  }

  protected override copyFrom(model: this): void {
    const { rules, fontSize, placeholderFontSize, align, _text, onEdit } = model;
    Object.assign(this, { rules, fontSize, placeholderFontSize, align, _text, onEdit });
    this.label.copyText(model.label);
    this.placeholderLabel.copyText(model.placeholderLabel);
    for (const state of ['normal', 'pressed', 'disabled'] as const)
      this.backgrounds[state].copyFrom(model.backgrounds[state]);
    super.copyFrom(model);
  }
}
