import {
  type Color,
  multiplyChannels,
  multiplyColors,
  OPAQUE_WHITE,
  packColor,
  toChannel,
  WHITE,
} from '../math/color.ts';
import { Dirty } from './dirty.ts';
import { Transform } from './transform.ts';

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
    for (const child of this.allChildren) child.updateTint();
  }

  get cascadesOpacity(): boolean {
    return this.passesOpacity;
  }
  set cascadesOpacity(cascades: boolean) {
    this.passesOpacity = cascades;
    for (const child of this.allChildren) child.updateTint();
  }

  protected get cascades(): boolean {
    return this.passesColor || this.passesOpacity;
  }

  protected updateTint(): void {
    const { parent, isProtected, ownColor, ownOpacity } = this;
    const color =
      parent && (isProtected || parent.passesColor) ? multiplyColors(ownColor, parent.displayedColor) : ownColor;
    const opacity =
      parent && (isProtected || parent.passesOpacity)
        ? multiplyChannels(ownOpacity, parent.displayedOpacity)
        : ownOpacity;
    if (color === this.displayedColor && opacity === this.displayedOpacity) return;
    this.displayedColor = color;
    this.displayedOpacity = opacity;
    this.tint = packColor(color.r, color.g, color.b, opacity);
    this.invalidate(Dirty.Appearance);
    for (const child of this.allChildren) child.updateTint();
  }
}
