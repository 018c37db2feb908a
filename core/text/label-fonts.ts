/** Gives a label a bitmap font from a file. Each function returns whether the font could be loaded. */

import { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Point } from '../math/geometry.ts';
import type { Texture } from '../render/texture.ts';
import { Fonts } from './fonts.ts';
import type { Label } from './label.ts';

/**
 * @param offset Where the glyphs start in the font's image.
 * @param size 0 for the font's own.
 */
export function setBmFont(label: Label, file: string, offset?: Point, size = 0): boolean {
  const found = label.useBitmapFont(file, label.engine.service(Fonts).bitmap(file, offset));
  if (found && size > 0) label.fontSize = size;
  return found;
}

/** From an image of equal cells, in pixels, that hold consecutive characters from the code point `first`. */
export function setCharMap(
  label: Label,
  image: string | Texture,
  width: number,
  height: number,
  first: number,
): boolean {
  const [name, source] = typeof image === 'string' ? [image, image] : [image.path, new SpriteFrame(image)];
  return label.useBitmapFont(name, label.engine.service(Fonts).charMap(source, width, height, first));
}

export function setCharMapFile(label: Label, plist: string): boolean {
  return label.useBitmapFont(plist, label.engine.service(Fonts).charMapFile(plist));
}

/** Changes to a BMFont for the name of a `.fnt` file, and to a font file or a system font for any other. */
export function setFontByName(label: Label, name: string): void {
  if (!/\.fnt$/i.test(name) || !setBmFont(label, name)) label.fontName = name;
}
