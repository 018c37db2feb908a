import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Point } from '../math/geometry.ts';
import { type Fnt, type FntChar, pairKey } from './fnt.ts';
import { type Glyph, type GlyphMetrics, remember, type Strike, Typeface } from './typeface.ts';

const CORNER: Point = { x: 0, y: 0 };

/** A font whose glyphs are parts of images, which it owns while it has owners itself. */
export class BitmapFont extends Typeface {
  readonly ascent: number;
  readonly descent: number;
  /** The size, in points, at which its glyphs are not scaled. */
  readonly naturalSize: number;
  private readonly pixelsPerPoint: number;

  /**
   * @param warn Called for each character that it cannot show, which is left out.
   * @param offset Where the glyphs start in their pages, in points.
   */
  constructor(
    readonly kind: 'bmfont' | 'charmap',
    private readonly fnt: Fnt,
    readonly pages: ReadonlyMap<number, SpriteFrame>,
    private readonly warn: (fault: string) => void,
    private readonly offset = CORNER,
  ) {
    super();
    this.pixelsPerPoint = [...pages.values()][0].texture.scale;
    this.naturalSize = fnt.size / this.pixelsPerPoint;
    this.ascent = fnt.base / fnt.size;
    this.descent = (fnt.lineHeight - fnt.base) / fnt.size;
  }

  protected makeGlyph(text: string): Glyph {
    const { chars, size, base } = this.fnt;
    const char = chars.get(text.normalize('NFC').codePointAt(0)!) ?? chars.get(text.codePointAt(0)!);
    if (!char) {
      if (text.trim() !== '') this.warn(`has no "${text}"`);
      return { text, advance: 0 };
    }
    const advance = char.xadvance / size;
    if (char.width === 0 || char.height === 0) return { text, advance };
    const [across, down] = pixelSize(this.pages.get(char.page)!);
    if (Math.max(-char.x, -char.y, char.x + char.width - across, char.y + char.height - down) > OVERHANG) {
      this.warn(`puts "${text}" outside "${this.fnt.pages.get(char.page)}" (${across}x${down})`);
      return { text, advance };
    }
    const frame = this.frameOf(char);
    const scale = this.pixelsPerPoint / size;
    const [x, y] = [char.xoffset / size, (base - char.yoffset - char.height) / size];
    const [left, right] = [x + frame.left * scale, x + frame.right * scale];
    const [bottom, top] = [y + frame.bottom * scale, y + frame.top * scale];
    return { text, advance, bitmap: { frame, left, bottom, right, top } };
  }

  protected makeStrike(size: number): Strike {
    const { fnt, pixelsPerPoint } = this;
    const points = (ems: number): number => Math.round(ems * size * 1024) / 1024;
    const codeOf = ({ text }: Glyph): number => text.codePointAt(0)!;
    const measured = new Map<Glyph, GlyphMetrics | undefined>();
    const measure = ({ advance, bitmap }: Glyph): GlyphMetrics | undefined => {
      if (!bitmap && advance === 0) return undefined;
      const { left = 0, bottom = 0, right = 0, top = 0 } = bitmap ?? {};
      return {
        advance: points(advance),
        left: points(left),
        bottom: points(bottom),
        right: points(right),
        top: points(top),
      };
    };
    return {
      ascent: points(this.ascent),
      descent: points(this.descent),
      unit: size / fnt.size,
      metrics: (glyph) => measured.get(glyph) ?? remember(measured, glyph, measure(glyph)),
      // Cocos applies each pair one letter early, and does not scale it. Games' layouts have the widths that result.
      kerning: (glyphs, index) =>
        fnt.kernings.size > 0 && index + 2 < glyphs.length
          ? (fnt.kernings.get(pairKey(codeOf(glyphs[index + 1]), codeOf(glyphs[index + 2]))) ?? 0) / pixelsPerPoint
          : 0,
    };
  }

  /** The advance of the first character, in ems. In a char map all have it. */
  get cellAdvance(): number {
    const first = this.fnt.chars.values().next().value;
    return (first?.xadvance ?? 0) / this.fnt.size;
  }

  get firstCode(): number {
    const [first] = this.fnt.chars.keys();
    return first;
  }

  private frameOf({ x, y, width, height, page }: FntChar): SpriteFrame {
    const { pixelsPerPoint: scale, offset } = this;
    const rect = { x: x / scale + offset.x, y: y / scale + offset.y, width: width / scale, height: height / scale };
    return this.pages.get(page)!.cropped(rect);
  }

  protected override acquire(): void {
    for (const page of this.pages.values()) page.retain();
  }

  protected override dispose(): void {
    for (const page of this.pages.values()) page.release();
  }
}

/** Exporters let a glyph's padding hang this many pixels over the edge of its page. */
const OVERHANG = 2;

function pixelSize({ width, height, texture }: SpriteFrame): number[] {
  return [width, height].map((side) => Math.round(side * texture.scale));
}

const MAX_CELLS = 65_536;

/** Describes an image of equal cells, in pixels, that hold consecutive characters from `first`, row by row. */
export function describeCharMap(image: SpriteFrame, width: number, height: number, first: number): Fnt {
  const [imageWidth, imageHeight] = pixelSize(image);
  const [columns, rows] = [Math.floor(imageWidth / width), Math.floor(imageHeight / height)];
  if (!(width >= 1 && height >= 1)) throw new Error(`a cell cannot be ${width}x${height} pixels`);
  const chars = new Map<number, FntChar>();
  for (let cell = 0; cell < Math.min(columns * rows, MAX_CELLS); cell++) {
    const [x, y] = [(cell % columns) * width, Math.floor(cell / columns) * height];
    chars.set(first + cell, { x, y, width, height, xoffset: 0, yoffset: 0, xadvance: width, page: 0 });
  }
  return { size: height, lineHeight: height, base: height, pages: new Map(), chars, kernings: new Map() };
}
