import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { Resource, swapRef } from '../ref.ts';
import type { ShaderLogs } from '../render/backend.ts';
import { ShaderSource, type Stage, STOCK_ATTRIBUTES } from '../render/shader-source.ts';
import type { Shading, UniformValue } from '../render/shading.ts';
import { Texture } from '../render/texture.ts';

/** Holds values for a shader's uniforms, and owns their textures while it has owners itself. */
abstract class UniformHolder extends Resource {
  readonly uniforms = new Map<string, UniformValue>();
  abstract readonly program: Program;

  /** A name that the shader does not have gives a warning. */
  setUniform(name: string, value: UniformValue): void {
    const { engine, source } = this.program;
    if (!source) throw new Error('the program has no shaders yet');
    if (!source.mentions(name))
      return engine.renderer.warnOnce(`${source.fragment.name} has no uniform named "${name}"`);
    const previous = this.uniforms.get(name);
    this.uniforms.set(name, value);
    if (this.referenceCount === 0) return;
    if (value instanceof Texture) value.retain();
    if (previous instanceof Texture) previous.release();
  }

  protected override acquire(): void {
    for (const value of this.uniforms.values()) if (value instanceof Texture) value.retain();
  }

  protected override dispose(): void {
    for (const value of this.uniforms.values()) if (value instanceof Texture) value.release();
  }
}

/** A pair of shaders. The values of its own uniforms serve the states that set none. */
export class Program extends UniformHolder {
  readonly program = this;
  source: ShaderSource | undefined = undefined;
  /** Why the last `link` failed, if it did. */
  logs: ShaderLogs | undefined = undefined;
  /** The engine's own shading that gives the same picture, and batches with sprites. */
  equivalent: 'plain' | 'grey' | undefined = undefined;
  private stages: readonly [vertex: Stage, fragment: Stage, defines: string] | undefined = undefined;
  private attributes: Record<string, number> = {};
  private shared: ProgramState | undefined = undefined;

  constructor(readonly engine: Engine) {
    super();
  }

  /** The one state of the nodes that were given this program alone. */
  get sharedState(): ProgramState {
    if (this.shared?.program !== this) this.shared = new ProgramState(this);
    return this.shared;
  }

  load(vertex: Stage, fragment: Stage, defines = ''): this {
    this.stages = [vertex, fragment, defines];
    this.source = new ShaderSource(...this.stages, this.attributes);
    this.equivalent = undefined;
    this.engine.renderer.invalidate();
    return this;
  }

  /** As in Cocos, the stock names keep their own locations. A vertex has nothing for any other location. */
  bindAttribute(name: string, location: number): void {
    if (STOCK_ATTRIBUTES.includes(name) || !(location in STOCK_ATTRIBUTES)) return;
    this.attributes = { ...this.attributes, [name]: location };
    if (this.stages) this.source = new ShaderSource(...this.stages, this.attributes);
  }

  /** Returns whether it compiles. If not, it reports the compiler's log as an error, and its nodes draw plain. */
  link(): boolean {
    const { source, engine } = this;
    if (!source) throw new Error('the program has no shaders yet');
    const previous = this.logs;
    const logs = (this.logs = engine.renderer.backend.compile(source));
    if (logs && logs !== previous) engine.report(new Error(describe(source, logs)));
    return !logs;
  }
}

function describe({ vertex, fragment }: ShaderSource, logs: ShaderLogs): string {
  if (logs.link) return `${vertex.name} and ${fragment.name} did not link:\n${logs.link}`;
  return [
    ...(logs.vertex ? [`${vertex.name} did not compile:`, logs.vertex] : []),
    ...(logs.fragment ? [`${fragment.name} did not compile:`, logs.fragment] : []),
  ].join('\n');
}

/** A program with values for its uniforms. Consecutive nodes that share one, and a texture, share a draw call. */
export class ProgramState extends UniformHolder {
  constructor(private _program: Program) {
    super();
  }

  get program(): Program {
    return this._program;
  }
  set program(program: Program) {
    this._program = this.referenceCount > 0 ? swapRef(this._program, program) : program;
    program.engine.renderer.invalidate();
  }

  clone(): ProgramState {
    const copy = new ProgramState(this.program);
    for (const [name, value] of this.uniforms) copy.uniforms.set(name, value);
    return copy;
  }

  /** For a node whose transform is `world`. */
  shadingAt(world: Affine): Shading {
    const { source, equivalent, uniforms } = this.program;
    if (equivalent || !source) return equivalent ?? 'plain';
    return {
      source,
      uniforms: [this.uniforms, uniforms],
      model: source.usesModel ? new Affine().copy(world) : undefined,
    };
  }

  protected override acquire(): void {
    super.acquire();
    this._program.retain();
  }

  protected override dispose(): void {
    super.dispose();
    this._program.release();
  }
}
