import type { Affine } from '../math/affine.ts';
import type { Engine } from '../engine.ts';
import type { Renderer } from '../render/renderer.ts';
import { Sprite } from '../scene/sprite.ts';
import { countCodePoints } from './clusters.ts';
import type { TextLayout } from './text-layout.ts';

type DrawGlyph = (renderer: Renderer, world: Affine, letter: Letter) => void;

/** One character of a label, as a sprite that can be moved, tinted and animated by itself. */
export class Letter extends Sprite {
  /** The index of its glyph in the label's layout; -1 while the text has nothing to show there. */
  glyph = -1;
  /** Where its lower left corner lies in the label before a script moves it. */
  private restX = 0;
  private restY = 0;

  constructor(
    engine: Engine,
    private readonly drawGlyph: DrawGlyph,
  ) {
    super(engine);
  }

  /** Takes the place and size of the character at a code point index. */
  moveToGlyph(layout: TextLayout, index: number): void {
    const bounds = letterBounds(layout, index);
    this.glyph = bounds?.glyph ?? -1;
    if (!bounds) return;
    [this.restX, this.restY] = [bounds.x, bounds.y];
    this.setSize(bounds.width, bounds.height);
    this.setPosition(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
  }

  override draw(renderer: Renderer, world: Affine): void {
    if (this.frame) return super.draw(renderer, world);
    const { x, y } = world.apply({ x: -this.restX, y: -this.restY });
    const { tx, ty } = world;
    [world.tx, world.ty] = [x, y];
    if (this.glyph >= 0) this.drawGlyph(renderer, world, this);
    [world.tx, world.ty] = [tx, ty];
  }
}

interface LetterBounds {
  glyph: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The bounds of the visible glyph that starts at a code point index, if there is one. */
export function letterBounds(
  { glyphs, lines, offsets, metrics, height }: TextLayout,
  index: number,
): LetterBounds | undefined {
  let [glyph, passed] = [0, 0];
  while (glyph < glyphs.length && passed < index) passed += countCodePoints(glyphs[glyph++].text);
  const bounds = passed === index && (glyphs[glyph]?.vector ?? glyphs[glyph]?.bitmap) && metrics[glyph];
  const line = lines.find(({ visibleEnd }) => glyph < visibleEnd);
  if (!bounds || !line || line.baseline + bounds.top <= 0 || line.baseline + bounds.bottom >= height) return undefined;
  const [x, y] = [line.left + offsets[glyph] + bounds.left, line.baseline + bounds.bottom];
  return { glyph, x, y, width: bounds.right - bounds.left, height: bounds.top - bounds.bottom };
}
