import type { Engine } from '../../engine.ts';
import type { Touch, TouchPhase } from '../../events/events.ts';
import type { ColorAlpha } from '../../math/color.ts';
import type { Rect } from '../../math/geometry.ts';
import { graphemes } from '../../text/clusters.ts';
import { Label } from '../../text/label.ts';
import type { Alignment } from '../../text/text-style.ts';
import { Picture } from '../picture.ts';
import type { Scale9Sprite } from '../scale9-sprite.ts';
import { type Look, Widget } from '../widget.ts';
import { type InputRules, takesLines } from './input-rules.ts';
import { type Cover, type Editable, TextEntry } from './text-entry.ts';

export type EditBoxEvent = 'began' | 'changed' | 'ended' | 'return';

const PADDING = 5;
const GRAY: ColorAlpha = { r: 166, g: 166, b: 166, a: 255 };
/** The size of text that is given none: a share of the box's height, or for several lines a size in points. */
const USUAL_SHARE = 2 / 3;
const USUAL_SIZE = 20;

/** A box with a nine-sliced background that text is typed into. */
export class EditBox extends Widget implements Editable {
  /** As in Cocos, `return` follows every `ended`. `submitted` tells whether the return key caused them. */
  onEdit: ((event: EditBoxEvent, sender: EditBox, submitted: boolean) => void) | undefined = undefined;
  readonly backgrounds: Record<Look, Picture> = {
    normal: new Picture(this),
    pressed: new Picture(this),
    disabled: new Picture(this),
  };
  readonly label: Label;
  readonly hint: Label;
  rules: InputRules = { mode: 'singleLine', flag: 'none', returnKey: 'enter', maxLength: -1 };
  /** Below zero, a size follows the box's. */
  fontSize = -1;
  placeholderFontSize = -1;
  align: Alignment = 'left';
  private content = '';
  private cover: Cover = 'none';
  private readonly entry: TextEntry;

  constructor(engine: Engine) {
    super(engine);
    this.entry = engine.service(TextEntry);
    this.label = new Label(engine);
    this.hint = new Label(engine);
    this.hint.textColor = GRAY;
    for (const label of [this.label, this.hint]) {
      label.setAnchor(0, 0);
      this.addPart(label, -1);
    }
    for (const picture of Object.values(this.backgrounds)) picture.fill = 'slice';
    this.touchEnabled = this.stale = true;
  }

  get text(): string {
    return this.content;
  }
  set text(text: string) {
    if (text === this.content) return;
    this.content = text;
    this.stale = true;
    this.entry.textWasSet(this);
  }

  get placeholder(): string {
    return this.hint.text;
  }
  set placeholder(text: string) {
    this.hint.text = text;
  }

  get inputColor(): ColorAlpha {
    return this.label.textColor;
  }

  get textBox(): Rect & { wraps: boolean } {
    const wraps = takesLines(this.rules);
    const y = wraps ? PADDING : 0;
    return {
      x: PADDING,
      y,
      width: Math.max(1, this.width - 2 * PADDING),
      height: Math.max(1, this.height - 2 * y),
      wraps,
    };
  }

  /** Takes the picture, insets and colour of a sprite for one of its looks. */
  setBackground(look: Look, { frame, capInsets, color, opacity }: Scale9Sprite): void {
    Object.assign(this.backgrounds[look], { frame, capInsets, color, opacity });
    this.stale = true;
  }

  openKeyboard(): void {
    this.refreshIfStale();
    this.entry.begin(this);
  }

  setCovered(cover: Cover): void {
    if (cover !== this.cover) this.stale = true;
    this.cover = cover;
  }

  editingBegan(): void {
    this.onEdit?.('began', this, false);
  }

  edited(text: string): void {
    this.content = text;
    this.stale = true;
    this.onEdit?.('changed', this, false);
  }

  editingEnded(submitted: boolean): void {
    this.onEdit?.('ended', this, submitted);
    this.onEdit?.('return', this, submitted);
  }

  protected override touched(phase: TouchPhase, touch: Touch): void {
    if (phase === 'began') this.entry.press(this);
    if (phase === 'ended') this.openKeyboard();
    super.touched(phase, touch);
  }

  protected override sizeChanged(): void {
    this.stale = true;
  }

  protected override showLook(): void {
    this.stale = true;
  }

  protected override refresh(): void {
    const { label, hint, backgrounds, content, cover, align } = this;
    const shown = backgrounds[this.look].loaded ? backgrounds[this.look] : backgrounds.normal;
    for (const picture of Object.values(backgrounds)) {
      picture.visible = picture === shown;
      picture.setAnchor(0.5, 0.5);
      picture.cover(this);
    }

    const { x, y, width: boxWidth, height: boxHeight, wraps } = this.textBox;
    const usual = wraps ? USUAL_SIZE : Math.floor(this.height * USUAL_SHARE);
    label.fontSize = this.fontSize > 0 ? this.fontSize : usual;
    hint.fontSize = this.placeholderFontSize > 0 ? this.placeholderFontSize : label.fontSize;
    label.text = this.rules.flag === 'password' ? '•'.repeat(graphemes(content).length) : content;
    label.visible = cover === 'none';
    hint.visible = cover === 'none' ? content === '' : cover === 'empty';
    for (const each of [label, hint]) {
      each.setPosition(x, y);
      each.restyle({ boxWidth, boxHeight, wraps, align, verticalAlign: wraps ? 'top' : 'center', overflow: 'clamp' });
    }
  }

  protected override copyFrom(model: this): void {
    const { rules, fontSize, placeholderFontSize, align, content, onEdit } = model;
    Object.assign(this, { rules, fontSize, placeholderFontSize, align, content, onEdit });
    this.label.copyText(model.label);
    this.hint.copyText(model.hint);
    for (const look of ['normal', 'pressed', 'disabled'] as const)
      this.backgrounds[look].copyFrom(model.backgrounds[look]);
    super.copyFrom(model);
  }
}
