import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { ColorAlpha } from '../math/color.ts';
import type { Edges } from '../math/geometry.ts';
import type { Texture } from '../render/texture.ts';
import { type GlyphAtlas, SUBPIXEL_STEPS } from './glyph-atlas.ts';
import type { TextLayout } from './text-layout.ts';
import { FAUX_BOLD_WIDTH, type TextStyle } from './text-style.ts';

/** A glyph, an underline or a strikethrough, in the label's space. */
export interface TextQuad extends Edges {
  readonly texture: Texture;
  readonly uv: Float32Array;
  readonly colored: boolean;
  /** The index of its glyph; -1 for a line. */
  readonly glyph: number;
}

/** One pass over the text, such as its shadow. */
export interface TextPass {
  /** `undefined` for the text's own colour. */
  readonly color: ColorAlpha | undefined;
  readonly quads: TextQuad[];
}

/** In points. */
interface PassStyle {
  readonly spread: number;
  readonly blur: number;
  readonly x: number;
  readonly y: number;
}

// In pixels. Larger text is drawn from glyphs of this size, and is softer for it.
const MAX_GLYPH_SIZE = 384;
const MAX_EFFECT_RADIUS = 64;
/** Up to this many pixels to an em, rounding letters to whole pixels would space them unevenly. */
const MAX_SUBPIXEL_SIZE = 32;

// In ems.
const UNDERLINE_TOP = -0.1;
const STRIKETHROUGH_TOP = 0.33;
const LINE_THICKNESS = 1 / 16;

/** In points. As in Cocos, a glow is faint, and no wider for a larger font. */
const GLOW_BLUR = 3.5;

/** Turns a layout into quads whose texels match the screen's pixels. */
export class TextMesh {
  /** Back to front. */
  readonly passes: TextPass[] = [];
  readonly generation: number;
  private readonly pixelsPerPoint: number;

  /** @param density Device pixels to a point of the label. */
  constructor(
    private readonly layout: TextLayout,
    private readonly style: TextStyle,
    readonly density: number,
    private readonly atlas: GlyphAtlas,
    private readonly white: SpriteFrame,
  ) {
    const { face, fontSize } = layout;
    const { shadow, glow, outline, bold } = style;
    this.generation = atlas.generation;
    this.pixelsPerPoint = Math.min(density, MAX_GLYPH_SIZE / fontSize);
    const weight = bold && face.kind !== 'system' ? (FAUX_BOLD_WIDTH * fontSize) / 2 : 0;
    const fill: PassStyle = { spread: weight, blur: 0, x: weight, y: 0 };
    const edge: PassStyle = { ...fill, spread: weight + (outline?.size ?? 0) };
    if (shadow) this.addPass(shadow.color, { ...edge, x: weight + shadow.x, y: shadow.y });
    if (glow && !face.isBitmap) this.addPass(glow, { ...edge, blur: GLOW_BLUR });
    if (outline && !face.isBitmap) this.addPass(outline.color, edge);
    this.addPass(undefined, fill);
    if (face.isBitmap && bold) this.addPass(undefined, { ...fill, x: 0 });
  }

  private addPass(color: ColorAlpha | undefined, pass: PassStyle): void {
    const { layout, style } = this;
    const quads = layout.face.isBitmap ? this.bitmapQuads(pass) : this.vectorQuads(pass, color !== undefined);
    if (pass.blur === 0 && style.underline) this.addLines(quads, UNDERLINE_TOP, pass);
    if (pass.blur === 0 && style.strikethrough) this.addLines(quads, STRIKETHROUGH_TOP, pass);

    const wide = layout.face.kind === 'system' && style.overflow !== 'none' && layout.textWidth > layout.width + 1e-3;
    const tall = layout.textHeight > layout.height;
    if (!wide && !tall) return void this.passes.push({ color, quads });
    const [left, right] = wide ? [0, layout.width] : [-Infinity, Infinity];
    const [bottom, top] = tall ? [0, layout.height] : [-Infinity, Infinity];
    const box = { left, bottom, right, top };
    this.passes.push({ color, quads: quads.map((quad) => clip(quad, box)).filter((quad) => quad !== undefined) });
  }

  private bitmapQuads(pass: PassStyle): TextQuad[] {
    const { glyphs, offsets, lines, fontSize: size } = this.layout;
    const quads: TextQuad[] = [];
    for (const line of lines) {
      const baseline = line.baseline + pass.y;
      for (let glyph = line.start; glyph < line.visibleEnd; glyph++) {
        const { bitmap } = glyphs[glyph];
        if (!bitmap) continue;
        const { texture, uv } = bitmap.frame;
        const x = line.left + offsets[glyph] + pass.x;
        const [left, right] = [x + bitmap.left * size, x + bitmap.right * size];
        const [bottom, top] = [baseline + bitmap.bottom * size, baseline + bitmap.top * size];
        quads.push({ texture, uv, colored: false, glyph, left, bottom, right, top });
      }
    }
    return quads;
  }

  private vectorQuads(pass: PassStyle, silhouette: boolean): TextQuad[] {
    const { glyphs, offsets, lines, fontSize } = this.layout;
    const scale = this.pixelsPerPoint;
    const inPixels = (points: number, limit: number): number => Math.round(8 * Math.min(points * scale, limit)) / 8;
    const size = inPixels(fontSize, MAX_GLYPH_SIZE);
    const [spread, blur] = [inPixels(pass.spread, MAX_EFFECT_RADIUS), inPixels(pass.blur, MAX_EFFECT_RADIUS)];
    const imageOf = this.atlas.imagesFor({ size, spread, blur, silhouette });
    const quads: TextQuad[] = [];
    for (const line of lines) {
      const y = Math.round(line.baseline * scale) + Math.round(pass.y * scale);
      for (let glyph = line.start; glyph < line.visibleEnd; glyph++) {
        const { vector, advance } = glyphs[glyph];
        if (!vector) continue;
        // Ideographs are many and evenly spaced, so one image of each is enough.
        const steps = size <= MAX_SUBPIXEL_SIZE && advance < 1 ? SUBPIXEL_STEPS : 1;
        const step = Math.round((Math.round(line.left * scale) + (offsets[glyph] + pass.x) * scale) * steps);
        const x = Math.floor(step / steps);
        const image = imageOf(vector, step - x * steps);
        quads.push({
          texture: image.texture,
          uv: image.uv,
          colored: image.colored,
          glyph,
          left: (x + image.left) / scale,
          bottom: (y + image.bottom) / scale,
          right: (x + image.right) / scale,
          top: (y + image.top) / scale,
        });
      }
    }
    return quads;
  }

  private addLines(quads: TextQuad[], height: number, { spread, x, y }: PassStyle): void {
    const { lines, fontSize } = this.layout;
    const { texture, uv } = this.white;
    const snap = (points: number): number => Math.round(points * this.density) / this.density;
    const thickness = Math.max(1 / this.density, snap(LINE_THICKNESS * fontSize + 2 * spread));
    for (const { left: start, width, baseline } of lines) {
      const top = snap(baseline + height * fontSize + spread + y);
      const [left, right] = [start + x - spread, start + x + width + spread];
      if (width > 0) quads.push({ texture, uv, colored: false, glyph: -1, left, bottom: top - thickness, right, top });
    }
  }
}

/** What is left of a quad within `box`, if anything. */
function clip(quad: TextQuad, box: Edges): TextQuad | undefined {
  if (quad.left >= box.left && quad.right <= box.right && quad.bottom >= box.bottom && quad.top <= box.top) return quad;
  const [left, right] = [Math.max(quad.left, box.left), Math.min(quad.right, box.right)];
  const [bottom, top] = [Math.max(quad.bottom, box.bottom), Math.min(quad.top, box.top)];
  if (left >= right || bottom >= top) return undefined;
  const uvAt = (x: number, y: number): number[] => {
    const across = (x - quad.left) / (quad.right - quad.left);
    const up = (y - quad.bottom) / (quad.top - quad.bottom);
    return [0, 1].map((i) => quad.uv[i] + across * (quad.uv[2 + i] - quad.uv[i]) + up * (quad.uv[6 + i] - quad.uv[i]));
  };
  const uv = Float32Array.of(...uvAt(left, bottom), ...uvAt(right, bottom), ...uvAt(right, top), ...uvAt(left, top));
  return { ...quad, uv, left, bottom, right, top };
}
