import { SpriteFrame } from '../assets/sprite-frame.ts';
import { RenderTexture } from '../drawing/render-texture.ts';
import { Painter } from '../drawing/painter.ts';
import type { Engine } from '../engine.ts';
import type { Size } from '../math/geometry.ts';
import { CollectedRef, swapRef } from '../ref.ts';
import { Sprite } from '../scene/sprite.ts';
import { loadFiles, loadSources, ProgramCache } from '../shaders/program-cache.ts';
import { Program, ProgramState } from '../shaders/program.ts';
import { FILTER_EFFECTS, fragmentShaderOf, parametersOf } from './filter-effects.ts';

/** A shader with values for its uniforms, for a `FilteredSprite`. */
export abstract class Filter extends CollectedRef {
  /** `undefined`, after a warning, when its shader cannot be loaded. */
  abstract stateFor(engine: Engine, size: Size): ProgramState | undefined;
}

function cachedState(
  engine: Engine,
  key: string,
  load: (program: Program) => Program | undefined,
): ProgramState | undefined {
  const cache = engine.service(ProgramCache);
  const program = cache.get(key) ?? load(new Program(engine));
  cache.set(key, program);
  return program?.link() ? new ProgramState(program) : undefined;
}

export class StockFilter extends Filter {
  /** @param name A key of `FILTER_EFFECTS`. */
  constructor(
    private readonly name: string,
    public values: readonly number[],
  ) {
    super();
  }

  stateFor(engine: Engine, { width, height }: Size): ProgramState | undefined {
    const effect = FILTER_EFFECTS[this.name];
    const state = cachedState(engine, `${this.name}Filter`, (program) =>
      loadSources(program, '', fragmentShaderOf(effect), ''),
    );
    state?.setUniform('p', parametersOf(effect, this.values));
    state?.setUniform('size', [width, height]);
    return state;
  }
}

export class CustomFilter extends Filter {
  /** The files `vert` and `frag`, and a number or a list of them for each uniform. */
  settings: Readonly<Record<string, unknown>> = {};

  stateFor(engine: Engine): ProgramState | undefined {
    const [vertex, fragment] = [this.settings.vert, this.settings.frag].map((file) =>
      typeof file === 'string' ? file : '',
    );
    const state = cachedState(engine, `${vertex}+${fragment}+`, (program) => loadFiles(program, vertex, fragment, ''));
    for (const [name, value] of Object.entries(this.settings)) {
      if (typeof value !== 'string') state?.setUniform(name, [value].flat().map(Number));
    }
    return state;
  }
}

/** A sprite that is drawn through filters. All but the last are applied once, to a copy of the frame that it shows. */
export class FilteredSprite extends Sprite {
  private _filters: readonly Filter[] = [];
  /** The frame that it was given, and the filtered copy that it shows in its place. */
  private replaced: { readonly original: SpriteFrame; readonly copy: SpriteFrame } | undefined = undefined;

  get filters(): readonly Filter[] {
    return this._filters;
  }
  set filters(filters: readonly Filter[]) {
    this._filters = filters;
    const { frame, replaced, size } = this;
    const original = replaced && frame === replaced.copy ? replaced.original : frame;
    const copy = original && filters.slice(0, -1).reduce((input, filter) => this.filtered(input, filter), original);
    this.replaced = original && copy && copy !== original ? { original: original.retain(), copy } : undefined;
    if (copy !== frame) [this.frame, this.size] = [copy, size];
    replaced?.original.release();
    this.programState = swapRef(this.programState, filters.at(-1)?.stateFor(this.engine, size));
  }

  private filtered(input: SpriteFrame, filter: Filter): SpriteFrame {
    const { engine } = this;
    const source = engine.pool.hold(new Sprite(engine, input));
    const canvas = engine.pool.hold(new RenderTexture(engine, source.size));
    // A render texture's rows run the other way from an image's.
    source.flippedY = true;
    source.setAnchor(0, 0);
    source.programState = filter.stateFor(engine, source.size)?.retain();
    canvas.begin();
    engine.service(Painter).node(source);
    canvas.end();
    return new SpriteFrame(canvas.target);
  }

  protected override dispose(): void {
    this.replaced?.original.release();
    super.dispose();
  }
}
