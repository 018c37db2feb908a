import type { Edges, Point } from '../../math/geometry.ts';
import { DEFAULT_SETTINGS, GraphicsState, type HintedPoint, hintedPoint, roundHalfOut } from './graphics-state.ts';
import { Interpreter, type Memory } from './interpreter.ts';

/** The tables of a TrueType font that hinting reads. */
export interface FontPrograms {
  readonly fontProgram: Uint8Array;
  readonly sizeProgram: Uint8Array;
  /** In the font's units. */
  readonly controlValues: readonly number[];
  readonly twilightPoints: number;
}

/** A simple glyph, in the font's units. */
export interface Outline {
  readonly points: readonly (Point & { readonly endContour: boolean })[];
  readonly instructions: readonly number[];
  /** Where the pen stands. */
  readonly origin: number;
  readonly advance: number;
}

/** Fits glyphs to the pixels of one size, to learn the room that they take in Cocos. They are drawn without it. */
export class Hinter {
  private readonly memory: Memory;
  private readonly settings = { ...DEFAULT_SETTINGS };
  private readonly twilight: HintedPoint[];

  /** @param scale From the font's units to 64ths of a pixel. */
  constructor(
    programs: FontPrograms,
    private readonly pixelsPerEm: number,
    private readonly scale: number,
  ) {
    const controlValues = programs.controlValues.map((value) => roundHalfOut(value * scale));
    this.memory = { controlValues, storage: new Map(), functions: new Map() };
    this.twilight = Array.from({ length: programs.twilightPoints + 4 }, () => hintedPoint(0, 0, 0));
    const ready = [programs.fontProgram, programs.sizeProgram].every((program) =>
      new Interpreter(new GraphicsState(this.settings, [], [], this.twilight, scale), this.memory, pixelsPerEm).run(
        program,
      ),
    );
    if (!ready) this.settings.control = 1;
  }

  /** The advance and the box of the points, in 64ths of a pixel from the pen. */
  fit({ points, instructions, origin, advance }: Outline): Edges & { advance: number } {
    const { scale, settings, memory } = this;
    const outline = points.map(({ x, y }) => hintedPoint(x, y, scale));
    // Four phantom points stand for the side bearings.
    const phantoms = [origin, origin + advance, 0, 0].map((x) => hintedPoint(x, 0, scale));
    for (const point of phantoms) point.x = (point.x + 32) & -64;
    if (instructions.length > 0 && !(settings.control & 1)) {
      const ends: number[] = [];
      for (let index = 0; index < points.length; index++) if (points[index].endContour) ends.push(index);
      const own = { ...(settings.control & 2 ? DEFAULT_SETTINGS : settings) };
      const state = new GraphicsState(own, outline.concat(phantoms), ends, this.twilight, scale);
      const { controlValues, storage, functions } = memory;
      const scratch = { controlValues: controlValues.slice(), storage: new Map(storage), functions };
      new Interpreter(state, scratch, this.pixelsPerEm).run(new Uint8Array(instructions));
    }
    const [xs, ys] = [outline.map(({ x }) => x - phantoms[0].x), outline.map(({ y }) => y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    return { advance: phantoms[1].x - phantoms[0].x, left, bottom, right, top };
  }
}
