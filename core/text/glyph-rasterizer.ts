// Turns a glyph's shape into the pixels of an atlas page.

import type { Texture } from '../render/texture.ts';
import type { GlyphContext, VectorGlyph } from './typeface.ts';

/** How shapes are turned into pixels. Lengths are in pixels. */
export interface RasterOptions {
  readonly size: number;
  /** How far the glyph is widened on every side. */
  readonly spread: number;
  readonly blur: number;
  /** Whether colour glyphs are made white like the rest, as for a shadow. */
  readonly silhouette: boolean;
}

interface Placement {
  readonly width: number;
  readonly height: number;
  /** The glyph's origin from the upper left, before scaling. */
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

export function rasterize(
  context: GlyphContext,
  vector: VectorGlyph,
  { size, spread, blur }: RasterOptions,
  { width, height, x, y, scale }: Placement,
): ImageData {
  const { canvas } = context;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  context.clearRect(0, 0, width, height);
  context.save();
  context.fillStyle = context.strokeStyle = '#fff';
  context.lineJoin = 'round';
  context.lineWidth = 2 * spread;
  context.textRendering = 'geometricPrecision';
  if (blur > 0) {
    // Only a shadow can be blurred in every browser, so the shape is drawn out of sight and casts one.
    context.shadowColor = '#fff';
    context.shadowBlur = blur * scale;
    context.shadowOffsetX = width;
  }
  context.setTransform(scale, 0, 0, scale, x * scale - context.shadowOffsetX, y * scale);
  vector.paint(context, size, spread > 0);
  context.restore();
  return context.getImageData(0, 0, width, height);
}

/** Copies a glyph into a page, premultiplied, and returns whether it has colours of its own. */
export function copyToPage(
  { data, width, height }: ImageData,
  page: Texture,
  x: number,
  y: number,
  white: boolean,
): boolean {
  const pixels = page.pixels as Uint8Array;
  let colored = false;
  for (let row = 0, from = 0; row < height; row++) {
    for (let to = 4 * ((y + row) * page.pixelWidth + x), end = to + 4 * width; to < end; to += 4, from += 4) {
      const alpha = (pixels[to + 3] = data[from + 3]);
      for (let channel = 0; channel < 3; channel++) {
        const value = white ? 255 : data[from + channel];
        if (alpha > 127 && value < 224) colored = true;
        pixels[to + channel] = (value * alpha) / 255 + 0.5;
      }
    }
  }
  page.rowsChanged(y, y + height);
  return colored;
}
