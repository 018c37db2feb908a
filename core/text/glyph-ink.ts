// Turns a glyph's shape into the pixels of an atlas page.

import type { Texture } from '../render/texture.ts';
import type { Pen, Shape } from './typeface.ts';

/** How shapes are turned into pixels. Lengths are in pixels. */
export interface Strike {
  readonly size: number;
  /** How far the ink is spread on every side. */
  readonly spread: number;
  readonly blur: number;
  /** Whether colour glyphs are made white like the rest, as for a shadow. */
  readonly silhouette: boolean;
}

interface Placement {
  readonly width: number;
  readonly height: number;
  /** The pen's position from the upper left, before scaling. */
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

export function paint(
  pen: Pen,
  shape: Shape,
  { size, spread, blur }: Strike,
  { width, height, x, y, scale }: Placement,
): ImageData {
  const { canvas } = pen;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  pen.clearRect(0, 0, width, height);
  pen.save();
  pen.fillStyle = pen.strokeStyle = '#fff';
  pen.lineJoin = 'round';
  pen.lineWidth = 2 * spread;
  pen.textRendering = 'geometricPrecision';
  if (blur > 0) {
    // Only a shadow can be blurred in every browser, so the shape is drawn out of sight and casts one.
    pen.shadowColor = '#fff';
    pen.shadowBlur = blur * scale;
    pen.shadowOffsetX = width;
  }
  pen.setTransform(scale, 0, 0, scale, x * scale - pen.shadowOffsetX, y * scale);
  shape.paint(pen, size, spread > 0);
  pen.restore();
  return pen.getImageData(0, 0, width, height);
}

/** Premultiplies the ink into a page, and tells whether it has colours. */
export function copyInk(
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
