import { createProgram, createUniformSetters, setUniforms } from 'twgl.js';
import { Affine } from '../../math/affine.ts';
import { Random } from '../../math/random.ts';
import type { ShaderLogs } from '../backend.ts';
import type { Batch } from '../batcher.ts';
import { POSITION_WORDS } from '../vertex-store.ts';
import type { ShaderSource, Stage } from '../shader-source.ts';
import type { CustomShading, UniformValue } from '../shading.ts';
import { Texture } from '../texture.ts';
import { ATTRIBUTE_LOCATIONS } from './gpu-buffers.ts';

/** A game that makes sources as it goes must not fill the GPU. */
const MAX_PROGRAMS = 256;

interface Uniform {
  readonly name: string;
  /** The numbers that it takes, over all its elements; 0 for a sampler. */
  readonly length: number;
  /** The numbers in one element. */
  readonly components: number;
  readonly isArray: boolean;
}

interface Compiled {
  readonly handle: WebGLProgram;
  readonly setters: ReturnType<typeof createUniformSetters>;
  readonly uniforms: readonly Uniform[];
}

/** What a draw takes from its context. */
export interface DrawContext {
  /** Scales and offsets that take the world to clip space. */
  readonly projection: Float32Array;
  readonly seconds: number;
  handleOf(texture: Texture): WebGLTexture;
}

/** The games' own shaders in one context. Equal sources are compiled once, when first needed. */
export class CustomPrograms {
  private readonly programs = new Map<string, Compiled | ShaderLogs>();
  /** Not the engine's, whose numbers must be the same headless. */
  private readonly random = new Random(1);

  constructor(private readonly gl: WebGL2RenderingContext) {}

  logsOf(source: ShaderSource): ShaderLogs | undefined {
    const program = this.get(source);
    return 'handle' in program ? undefined : program;
  }

  /** Makes the shader current for the batch, and returns whether it could. */
  use({ source, uniforms, model }: CustomShading, batch: Batch, context: DrawContext): boolean {
    const program = this.get(source);
    if (!('handle' in program)) return false;
    if (model) transform(batch, model.inverse());
    const values: Record<string, unknown> = {};
    // Program states share the program, so each draw sets every uniform.
    for (const uniform of program.uniforms) {
      const { name } = uniform;
      const value =
        uniforms.find((each) => each.has(name))?.get(name) ?? this.builtIn(name, model ?? new Affine(), context);
      // As in OpenGL, a sampler that was never set reads the first texture.
      if (uniform.length === 0)
        values[name] = handles(uniform, context.handleOf(value instanceof Texture ? value : batch.textures[0]));
      else values[name] = numbers(uniform, value, uniforms);
    }
    this.gl.useProgram(program.handle);
    setUniforms(program.setters, values);
    return true;
  }

  dispose(): void {
    for (const key of this.programs.keys()) this.delete(key);
  }

  private builtIn(name: string, model: Affine, { projection, seconds }: DrawContext): number[] | undefined {
    switch (name) {
      case 'CC_PMatrix':
        return [...projection];
      case 'CC_MVMatrix':
        return model.toColumns();
      case 'CC_MVPMatrix':
        return afterModel(projection, model);
      case 'CC_NormalMatrix': {
        const { a, b, c, d } = model.inverse();
        return [a, c, 0, b, d, 0, 0, 0, 1];
      }
      case 'CC_Time':
        return [seconds / 10, seconds, seconds * 2, seconds * 4];
      // Cocos takes the sine or cosine for the last component only.
      case 'CC_SinTime':
        return [seconds / 8, seconds / 4, seconds / 2, Math.sin(seconds)];
      case 'CC_CosTime':
        return [seconds / 8, seconds / 4, seconds / 2, Math.cos(seconds)];
      case 'CC_Random01':
        return Array.from({ length: 4 }, () => this.random.next());
      default:
        return undefined;
    }
  }

  private get(source: ShaderSource): Compiled | ShaderLogs {
    let program = this.programs.get(source.key);
    if (program) return program;
    if (this.programs.size === MAX_PROGRAMS) this.delete(this.programs.keys().next().value as string);
    this.programs.set(source.key, (program = this.compile(source)));
    return program;
  }

  private delete(key: string): void {
    const program = this.programs.get(key);
    if (program && 'handle' in program) this.gl.deleteProgram(program.handle);
    this.programs.delete(key);
  }

  private compile({ vertex, fragment, attributes }: ShaderSource): Compiled | ShaderLogs {
    const { gl } = this;
    const shaders = [this.shader(gl.VERTEX_SHADER, vertex), this.shader(gl.FRAGMENT_SHADER, fragment)];
    const messages: string[] = [];
    const program = createProgram(gl, shaders, {
      attribLocations: { ...ATTRIBUTE_LOCATIONS, ...attributes },
      errorCallback: (message) => messages.push(message),
    }) as WebGLProgram | undefined;
    const logs = shaders.map((shader) =>
      program || gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? '' : tidy(gl.getShaderInfoLog(shader)),
    );
    for (const shader of shaders) gl.deleteShader(shader);
    if (program)
      return { handle: program, setters: createUniformSetters(gl, program), uniforms: this.uniformsOf(program) };
    return { vertex: logs[0], fragment: logs[1], link: logs.some(Boolean) ? '' : tidy(messages[0]) };
  }

  private shader(type: number, { text }: Stage): WebGLShader {
    const shader = this.gl.createShader(type) as WebGLShader;
    this.gl.shaderSource(shader, text);
    this.gl.compileShader(shader);
    return shader;
  }

  private uniformsOf(program: WebGLProgram): Uniform[] {
    const { gl } = this;
    return Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number }, (_, index) => {
      const { name, type, size } = gl.getActiveUniform(program, index) as WebGLActiveInfo;
      const zero: unknown = gl.getUniform(program, gl.getUniformLocation(program, name) as WebGLUniformLocation);
      const components = typeof zero === 'object' ? (zero as ArrayLike<unknown>).length : 1;
      const length = type === gl.SAMPLER_2D ? 0 : components * size;
      return { name: name.replace(/\[0]$/, ''), length, components, isArray: name.endsWith('[0]') };
    });
  }
}

function tidy(log: string | null | undefined): string {
  return (log ?? '').replaceAll('\0', '').trim();
}

function handles({ isArray }: Uniform, handle: WebGLTexture): WebGLTexture | WebGLTexture[] {
  return isArray ? [handle] : handle;
}

/** What is missing is 0. An array's elements may also have been set one by one, as `name[2]`. */
function numbers(
  { name, length, components, isArray }: Uniform,
  value: UniformValue | undefined,
  sets: CustomShading['uniforms'],
): number | number[] {
  const all = Array.from({ length }, (_, i) => (value instanceof Texture ? 0 : (value?.[i] ?? 0)));
  if (!isArray) return length === 1 ? all[0] : all;
  for (let at = 0; at < length; at += components) {
    const key = `${name}[${at / components}]`;
    const element = sets.find((each) => each.has(key))?.get(key);
    if (element && !(element instanceof Texture))
      element.slice(0, components).forEach((part, i) => (all[at + i] = part));
  }
  return all;
}

function transform({ store: { positions }, quads }: Batch, { a, b, c, d, tx, ty }: Affine): void {
  for (let at = 0; at < quads * POSITION_WORDS; at += 2) {
    const x = positions[at];
    const y = positions[at + 1];
    positions[at] = a * x + c * y + tx;
    positions[at + 1] = b * x + d * y + ty;
  }
}

/** The 4 by 4 matrix that applies `model`, and then `projection`. */
function afterModel(projection: Float32Array, { a, b, c, d, tx, ty }: Affine): number[] {
  const column = (x: number, y: number, w: number): number[] =>
    [0, 1, 2, 3].map((row) => x * projection[row] + y * projection[4 + row] + w * projection[12 + row]);
  return [...column(a, b, 0), ...column(c, d, 0), 0, 0, 1, 0, ...column(tx, ty, 1)];
}
