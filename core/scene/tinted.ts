import { type Color, multiplyChannels, multiplyColors, packColor, toChannel, WHITE } from '../math/color.ts';
import { Dirty } from './dirty.ts';
import { Transform } from './transform.ts';

/** The colour and opacity of a node, and how they cascade to its children. */
export abstract class Tinted extends Transform {
  abstract readonly parent: Tinted | undefined;
  abstract readonly isProtected: boolean;
  /** The node's own colour, multiplied by what its parent passes on. */
  displayedColor = WHITE;
  displayedOpacity = 255;

  private _color = WHITE;
  private _opacity = 255;
  private _cascadesColor = false;
  private _cascadesOpacity = false;

  protected abstract get allChildren(): readonly Tinted[];

  /** The displayed colour and opacity as a vertex colour. */
  get tint(): number {
    const { r, g, b } = this.displayedColor;
    return packColor(r, g, b, this.displayedOpacity);
  }

  get color(): Color {
    return this._color;
  }
  set color({ r, g, b }: Color) {
    this._color = r >= 255 && g >= 255 && b >= 255 ? WHITE : { r: toChannel(r), g: toChannel(g), b: toChannel(b) };
    this.updateTint();
  }

  /** From 0 to 255. */
  get opacity(): number {
    return this._opacity;
  }
  set opacity(opacity: number) {
    this._opacity = toChannel(opacity);
    this.updateTint();
  }

  get cascadesColor(): boolean {
    return this._cascadesColor;
  }
  set cascadesColor(cascades: boolean) {
    this._cascadesColor = cascades;
    this.cascadeChanged();
  }

  get cascadesOpacity(): boolean {
    return this._cascadesOpacity;
  }
  set cascadesOpacity(cascades: boolean) {
    this._cascadesOpacity = cascades;
    this.cascadeChanged();
  }

  protected get cascades(): boolean {
    return this._cascadesColor || this._cascadesOpacity;
  }

  /** Displays it as if its parent passed on this colour or opacity, until it is next updated. */
  inherit(color: Color | undefined, opacity: number | undefined): void {
    this.display(
      color ? multiplyColors(this._color, color) : this.displayedColor,
      opacity === undefined ? this.displayedOpacity : multiplyChannels(this._opacity, opacity),
    );
  }

  protected updateTint(): void {
    const { parent, isProtected, _color: color, _opacity: opacity } = this;
    this.display(
      parent && (isProtected || parent._cascadesColor) ? multiplyColors(color, parent.displayedColor) : color,
      parent && (isProtected || parent._cascadesOpacity) ? multiplyChannels(opacity, parent.displayedOpacity) : opacity,
    );
  }

  private display(color: Color, opacity: number): void {
    if (color === this.displayedColor && opacity === this.displayedOpacity) return;
    this.displayedColor = color;
    this.displayedOpacity = opacity;
    this.renderCache?.tint(this.cacheRow, color, opacity);
    this.updateChildTints();
  }

  /** A tile layer tints its cells as it would its children. */
  private cascadeChanged(): void {
    this.invalidate(Dirty.Color);
    this.updateChildTints();
  }

  private updateChildTints(): void {
    const { allChildren } = this;
    for (let i = 0; i < allChildren.length; i++) allChildren[i].updateTint();
  }
}
