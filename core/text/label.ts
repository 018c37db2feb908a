import type { Engine } from '../engine.ts';
import type { Affine } from '../math/affine.ts';
import { type ColorAlpha, toChannel, WHITE } from '../math/color.ts';
import type { Rect, Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { Dirty } from '../scene/dirty.ts';
import { Node } from '../scene/node.ts';
import type { BitmapFont } from './bitmap-font.ts';
import { Fonts, isFontFile } from './fonts.ts';
import { GlyphAtlas } from './glyph-atlas.ts';
import { Letter, letterBounds } from './letter.ts';
import { layOutText } from './overflow.ts';
import type { TextLayout } from './text-layout.ts';
import { TextMesh } from './text-mesh.ts';
import { fadedColor, TextRenderer, tintedColor } from './text-renderer.ts';
import {
  type Alignment,
  changedStyle,
  type DraftStyle,
  DEFAULT_TEXT_STYLE,
  type TextStyle,
  type VerticalAlignment,
} from './text-style.ts';
import type { FontKind, Typeface } from './typeface.ts';

const OPAQUE_WHITE: ColorAlpha = Object.freeze({ r: 255, g: 255, b: 255, a: 255 });
/** In degrees. */
const ITALIC_SKEW = 12;

/** Text in a system font, a font file, a BMFont or a char map. Its size is right as soon as it is asked for. */
export class Label extends Node {
  /** Cocos keeps this flag, and never reads it. */
  clipsMargin = false;
  private _blend: Blend = BLEND_NORMAL;
  private _text = '';
  private _fontName = 'Helvetica';
  /** `undefined` for a system font, which depends on the style. */
  private font: Typeface | undefined = undefined;
  private _textColor = OPAQUE_WHITE;
  private _style = DEFAULT_TEXT_STYLE;
  private _layout: TextLayout | undefined = undefined;
  /** The size that the text last shrank to. As in Cocos, shorter text does not grow back. */
  private shrunkSize: number | undefined = undefined;
  private bounds: Rect | undefined = undefined;
  private mesh: TextMesh | undefined = undefined;
  /** By code point index. */
  private letters: Map<number, Letter> | undefined = undefined;
  private readonly textRenderer: TextRenderer;
  private readonly atlas: GlyphAtlas;

  constructor(engine: Engine, text = '') {
    super(engine);
    this.textRenderer = engine.service(TextRenderer);
    this.atlas = engine.service(GlyphAtlas);
    this.setAnchor(0.5, 0.5);
    this.text = text;
  }

  get blend(): Blend {
    return this._blend;
  }
  set blend(blend: Blend) {
    this._blend = blend;
    this.invalidate(Dirty.Appearance);
  }

  get text(): string {
    return this._text;
  }
  set text(text: string) {
    if (text === this._text) return;
    this._text = text;
    this.resetLayout();
  }

  /** A system font, or the path of a font file. For a file that cannot be read, there is a warning and a system font. */
  get fontName(): string {
    return this._fontName;
  }
  set fontName(name: string) {
    if (name === this._fontName && !this.font?.isBitmap) return;
    if (!isFontFile(name) || !this.useFontFile(name)) this.useFont(name, undefined);
  }

  get fontKind(): FontKind {
    return this.font?.kind ?? 'system';
  }

  /** Changes to a TrueType or OpenType file, and returns whether it could. */
  useFontFile(name: string): boolean {
    const font = this.engine
      .service(Fonts)
      .file(name, () => !this.dead && this._fontName === name && this.useFontFile(name));
    if (font) this.useFont(name, font);
    return font !== undefined;
  }

  /** Changes to a BMFont or a char map at its natural size, and returns whether there was one. */
  useBitmapFont(name: string, font: BitmapFont | undefined): boolean {
    if (!font) return false;
    this.useFont(name, font);
    this.fontSize = font.naturalSize;
    return true;
  }

  /** Takes its font as the file is now. A file that has gone bad leaves the old font, with a warning. */
  reopenFont(): void {
    const font = this.font?.reopen?.();
    if (font) this.useFont(this._fontName, font);
  }

  get fontSize(): number {
    return this._style.fontSize;
  }
  set fontSize(fontSize: number) {
    this.restyle({ fontSize });
  }

  /** Multiplied by the node's colour and opacity. */
  get textColor(): ColorAlpha {
    return this._textColor;
  }
  set textColor({ r, g, b, a }: ColorAlpha) {
    this._textColor = { r: toChannel(r), g: toChannel(g), b: toChannel(b), a: toChannel(a) };
    this.invalidate(Dirty.Appearance);
  }

  get align(): Alignment {
    return this._style.align;
  }
  set align(align: Alignment) {
    this.restyle({ align });
  }

  get verticalAlign(): VerticalAlignment {
    return this._style.verticalAlign;
  }
  set verticalAlign(verticalAlign: VerticalAlignment) {
    this.restyle({ verticalAlign });
  }

  /** The box that the text is laid out in. A side of 0 follows the text. */
  get dimensions(): Size {
    return { width: this._style.boxWidth, height: this._style.boxHeight };
  }
  set dimensions({ width, height }: Size) {
    this.restyle({ boxWidth: width, boxHeight: height });
  }

  get style(): TextStyle {
    return this._style;
  }

  /** A size below zero counts as zero. */
  restyle(changes: Partial<TextStyle>): void {
    const style = changedStyle(this._style, changes);
    if (!style) return;
    this.deriveStyle(style, changes);
    this._style = style;
    this.resetLayout();
  }

  /** Completes a new style with what its changes bring about in Cocos. */
  private deriveStyle(style: DraftStyle, asked: Partial<TextStyle>): void {
    const { _style: old, fontKind } = this;
    if (style.overflow === 'resizeHeight') [style.boxHeight, style.wraps] = [0, true];
    if (style.overflow === 'shrink' && fontKind === 'charmap') style.overflow = old.overflow;
    const resized = style.boxWidth !== old.boxWidth || style.boxHeight !== old.boxHeight;
    if (resized || style.boxWidth > 0) style.maxLineWidth = style.boxWidth;
    if (resized || 'fontSize' in asked || 'overflow' in asked || 'wraps' in asked) this.shrunkSize = undefined;
    if (style.italic !== old.italic) this.rotationSkewX = style.italic ? ITALIC_SKEW : 0;
    if (fontKind !== 'system') style.letterSpacing += Number(style.bold) - Number(old.bold);
    if (fontKind !== 'ttf') return;
    if (asked.glow) style.outline = undefined;
    else if (asked.outline) style.glow = undefined;
    const otherGlyphs =
      style.fontSize !== old.fontSize || style.outline?.size !== old.outline?.size || !style.glow !== !old.glow;
    if (otherGlyphs) style.lineHeight = this.initialLineHeight(style);
  }

  /**
   * In Cocos an outline makes lines higher only once text has been laid out in that font, size and outline. So the first
   * label that uses them keeps the height that it has without one.
   */
  private initialLineHeight(style: TextStyle): number | undefined {
    if (!style.outline || this.engine.service(Fonts).outlinedFonts.has(this.outlineKey(style))) return undefined;
    const strike = this.font?.strike(style.fontSize, this.engine.view.contentScale, false);
    return strike && strike.ascent + strike.descent;
  }

  private outlineKey({ fontSize, outline }: TextStyle): string {
    return `${fontSize} ${outline?.size} ${this._fontName}`;
  }

  /** Takes the text, font and style of another label. */
  copyText(other: Label): void {
    this._text = other._text;
    this._textColor = other._textColor;
    this._style = other._style;
    if (other._style.italic) this.rotationSkewX = ITALIC_SKEW;
    this.blend = other.blend;
    this.useFont(other._fontName, other.font);
  }

  get typeface(): Typeface {
    return this.font ?? this.engine.service(Fonts).system(this._fontName, this._style.bold);
  }

  get layout(): TextLayout {
    return (this._layout ??= this.makeLayout());
  }

  protected makeLayout(): TextLayout {
    const { _style: style, shrunkSize: fontSize, typeface, engine } = this;
    const shrunk = fontSize && { ...style, fontSize, lineHeight: typeface.isBitmap ? style.lineHeight : undefined };
    const layout = layOutText(this._text, typeface, shrunk || style, engine.view.contentScale);
    if (this.font && layout.fontSize < style.fontSize) this.shrunkSize = layout.fontSize;
    if (style.outline && typeface.kind === 'ttf' && this._text !== '') {
      engine.service(Fonts).outlinedFonts.add(this.outlineKey(style));
    }
    return layout;
  }

  override get width(): number {
    this.layoutIfNeeded();
    return super.width;
  }

  override get height(): number {
    this.layoutIfNeeded();
    return super.height;
  }

  /** The character at a code point index as a sprite, unless it is blank or past the end. */
  letter(index: number): Letter | undefined {
    this.layoutIfNeeded();
    if (!letterBounds(this.layout, index)) return undefined;
    let letter = this.letters?.get(index);
    if (letter?.parent === this) return letter;
    letter = new Letter(this.engine, (renderer, world, self) => this.paint(renderer, world, self));
    letter.moveToGlyph(this.layout, index);
    (this.letters ??= new Map()).set(index, letter);
    this.addProtectedChild(letter);
    this.invalidate(Dirty.Appearance);
    return letter;
  }

  override get drawBounds(): Rect {
    return (this.bounds ??= this.measureBounds());
  }

  private measureBounds(): Rect {
    if (this.isBlank) return { x: 0, y: 0, width: 0, height: 0 };
    const { width, height, textWidth, textHeight, fontSize } = this.layout;
    const { shadow, outline } = this._style;
    const effects = (outline?.size ?? 0) + (shadow ? Math.abs(shadow.x) + Math.abs(shadow.y) : 0);
    const reach = fontSize + effects + Math.max(0, textWidth - width, textHeight - height);
    return { x: -reach, y: -reach, width: width + 2 * reach, height: height + 2 * reach };
  }

  override draw(renderer: Renderer, world: Affine): void {
    if (!this.isBlank && renderer.isInView(world, this.drawBounds)) this.paint(renderer, world, undefined);
  }

  private get isBlank(): boolean {
    return this._text === '' || this._style.fontSize === 0;
  }

  protected override updateLayout(): void {
    const { layout } = this;
    if (this._text === '') this.setSize(0, 0);
    else this.setSize(layout.width, layout.height);
    if (!this.letters) return;
    for (const [index, letter] of this.letters) {
      if (letter.parent === this) letter.moveToGlyph(layout, index);
      else this.letters.delete(index);
    }
  }

  protected override dispose(): void {
    if (this.font) this.engine.service(Fonts).users.delete(this);
    this.font = swapRef(this.font, undefined);
    this.letters = this._layout = this.mesh = undefined;
    super.dispose();
  }

  private useFont(name: string, font: Typeface | undefined): void {
    const { users } = this.engine.service(Fonts);
    if (font) users.add(this);
    else if (this.font) users.delete(this);
    this._fontName = name;
    this.font = swapRef(this.font, font);
    this.shrunkSize = undefined;
    const lineHeight = font?.kind === 'ttf' ? this.initialLineHeight(this._style) : undefined;
    if (lineHeight !== this._style.lineHeight) this._style = { ...this._style, lineHeight };
    this.resetLayout();
  }

  protected resetLayout(): void {
    this._layout = this.mesh = this.bounds = undefined;
    this.invalidate(Dirty.Layout | Dirty.Appearance);
  }

  /** Draws one letter, or else all that no letter draws. */
  private paint(renderer: Renderer, placed: Affine, letter: Letter | undefined): void {
    const { textRenderer, atlas, layout, style } = this;
    const { isBitmap } = layout.face;
    const density = isBitmap ? 1 : letter && this.mesh ? this.mesh.density : textRenderer.densityOf(placed);
    if (!(density > 0)) return;
    if (this.mesh?.density !== density || this.mesh.generation !== atlas.generation) {
      this.mesh = new TextMesh(layout, style, density, atlas, this.engine.whiteFrame);
    }
    const world = isBitmap ? placed : textRenderer.snap(placed);
    const node = letter ?? this;
    const taken =
      this.letters && !letter ? new Set(Array.from(this.letters.values(), ({ glyph }) => glyph)) : undefined;
    taken?.delete(-1);
    for (const { color: effect, quads } of this.mesh.passes) {
      // As in Cocos, a bitmap font has no text colour, and its shadow does not take on the node's.
      const color = effect ?? (isBitmap ? OPAQUE_WHITE : this._textColor);
      const plain = tintedColor(color, effect && isBitmap ? WHITE : node.displayedColor, node.displayedOpacity);
      for (const quad of quads) {
        if (letter ? quad.glyph !== letter.glyph : taken?.has(quad.glyph)) continue;
        renderer.spriteRect(
          quad.texture,
          this.blend,
          world,
          quad,
          quad.uv,
          quad.colored ? fadedColor(color, node) : plain,
        );
      }
    }
  }
}
