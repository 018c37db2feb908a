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
  /** Where its lower left corner lies in the label when it is at rest. */
  private homeX = 0;
  private homeY = 0;

  constructor(
    engine: Engine,
    private readonly drawGlyph: DrawGlyph,
  ) {
    super(engine);
  }

  /** Takes the place and size of the character at a code point index. */
  settle(layout: TextLayout, index: number): void {
    const place = placeOf(layout, index);
    this.glyph = place?.glyph ?? -1;
    if (!place) return;
    [this.homeX, this.homeY] = [place.x, place.y];
    this.setSize(place.width, place.height);
    this.setPosition(place.x + place.width / 2, place.y + place.height / 2);
  }

  override draw(renderer: Renderer, world: Affine): void {
    if (this.frame) return super.draw(renderer, world);
    const { x, y } = world.apply({ x: -this.homeX, y: -this.homeY });
    const { tx, ty } = world;
    [world.tx, world.ty] = [x, y];
    if (this.glyph >= 0) this.drawGlyph(renderer, world, this);
    [world.tx, world.ty] = [tx, ty];
  }
}

interface Place {
  glyph: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The box of the ink that starts at a code point index, if any does. */
export function placeOf({ glyphs, lines, offsets, fontSize }: TextLayout, index: number): Place | undefined {
  let [glyph, passed] = [0, 0];
  while (glyph < glyphs.length && passed < index) passed += countCodePoints(glyphs[glyph++].text);
  const ink = passed === index ? (glyphs[glyph]?.shape ?? glyphs[glyph]?.picture) : undefined;
  const line = lines.find(({ inkEnd }) => glyph < inkEnd);
  if (!ink || !line) return undefined;
  const [x, y] = [line.left + offsets[glyph] + ink.left * fontSize, line.baseline + ink.bottom * fontSize];
  return { glyph, x, y, width: (ink.right - ink.left) * fontSize, height: (ink.top - ink.bottom) * fontSize };
}
