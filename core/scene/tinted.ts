import { type Color, multiplyChannels, multiplyColors, packColor, toChannel, WHITE } from '../math/color.ts';
import { Transform } from './transform.ts';

const OPAQUE_WHITE = packColor(255, 255, 255, 255);

/** The colour and opacity of a node, and how they cascade to its children. */
export abstract class Tinted extends Transform {
  abstract readonly parent: Tinted | undefined;
  abstract readonly isProtected: boolean;
  /** The displayed colour and opacity as a vertex colour. */
  tint = OPAQUE_WHITE;
  /** The node's own colour, multiplied by what its parent passes on. */
  displayedColor = WHITE;
  displayedOpacity = 255;

  private ownColor = WHITE;
  private ownOpacity = 255;
  private passesColor = false;
  private passesOpacity = false;

  protected abstract get allChildren(): readonly Tinted[];

  get color(): Color {
    return this.ownColor;
  }
  set color({ r, g, b }: Color) {
    this.ownColor = { r: toChannel(r), g: toChannel(g), b: toChannel(b) };
    this.updateTint();
  }

  /** From 0 to 255. */
  get opacity(): number {
    return this.ownOpacity;
  }
  set opacity(opacity: number) {
    this.ownOpacity = toChannel(opacity);
    this.updateTint();
  }

  get cascadesColor(): boolean {
    return this.passesColor;
  }
  set cascadesColor(cascades: boolean) {
    this.passesColor = cascades;
    for (const heir of this.allChildren) heir.updateTint();
  }

  get cascadesOpacity(): boolean {
    return this.passesOpacity;
  }
  set cascadesOpacity(cascades: boolean) {
    this.passesOpacity = cascades;
    for (const heir of this.allChildren) heir.updateTint();
  }

  protected get cascades(): boolean {
    return this.passesColor || this.passesOpacity;
  }

  protected updateTint(): void {
    const { parent, isProtected: isPart, ownColor, ownOpacity } = this;
    const color = parent && (isPart || parent.passesColor) ? multiplyColors(ownColor, parent.displayedColor) : ownColor;
    const opacity =
      parent && (isPart || parent.passesOpacity) ? multiplyChannels(ownOpacity, parent.displayedOpacity) : ownOpacity;
    if (color === this.displayedColor && opacity === this.displayedOpacity) return;
    this.displayedColor = color;
    this.displayedOpacity = opacity;
    this.tint = packColor(color.r, color.g, color.b, opacity);
    this.changed();
    for (const heir of this.allChildren) heir.updateTint();
  }
}
