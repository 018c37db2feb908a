import { createProgram, createUniformSetters } from 'twgl.js';
import { type Batch, MAX_TEXTURES } from '../batcher.ts';
import { KEEP_ALL, type Pass } from '../pass.ts';
import { ATTRIBUTE_LOCATIONS } from './gpu-buffers.ts';
import type { GpuTextures } from './gpu-textures.ts';
import { fragmentShader, PREMULTIPLIED, type ShaderFeatures, vertexShader } from './shaders.ts';

interface Variant {
  readonly program: WebGLProgram;
  readonly setters: ReturnType<typeof createUniformSetters>;
  readonly modesAt: WebGLUniformLocation | null;
}

/** The engine's own shader in one context, in variants, so that a batch pays only for what it uses. */
export class DefaultPrograms {
  private readonly programs: Record<number, Variant> = {};
  // For each texture slot, of the batch that is being drawn.
  private readonly handles: WebGLTexture[] = [];
  private readonly modes = new Float32Array(MAX_TEXTURES);

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly textures: GpuTextures,
  ) {}

  use({ target, alphaThreshold }: Pass, { textures, hasDarkColor: darkColor }: Batch, projection: Float32Array): void {
    const { gl, handles, modes } = this;
    const slots = 1 << (32 - Math.clz32(textures.length - 1));
    let alphaModes = false;
    // An upload binds its texture, so all are uploaded before any is bound.
    for (let slot = 0; slot < slots; slot++) {
      const texture = textures[slot < textures.length ? slot : 0];
      handles[slot] = this.textures.handleOf(texture, target, true);
      modes[slot] = this.textures.alphaModeOf(texture);
      alphaModes ||= modes[slot] !== PREMULTIPLIED;
    }
    const alphaTest = alphaThreshold !== KEEP_ALL;
    const key = 8 * slots + 4 * Number(alphaModes) + 2 * Number(darkColor) + Number(alphaTest);
    const { program, setters, modesAt } = (this.programs[key] ??= this.compile(slots, {
      alphaTest,
      darkColor,
      alphaModes,
    }));
    gl.useProgram(program);
    for (let slot = 0; slot < slots; slot++) {
      gl.activeTexture(gl.TEXTURE0 + slot);
      gl.bindTexture(gl.TEXTURE_2D, handles[slot]);
    }
    setters.u_projection(projection);
    if (alphaTest) setters.u_threshold(alphaThreshold);
    if (alphaModes) gl.uniform1fv(modesAt, modes, 0, slots);
  }

  dispose(): void {
    for (const { program } of Object.values(this.programs)) this.gl.deleteProgram(program);
  }

  private compile(slots: number, features: ShaderFeatures): Variant {
    const { gl } = this;
    const program = createProgram(gl, [vertexShader(features), fragmentShader(slots, features)], {
      attribLocations: ATTRIBUTE_LOCATIONS,
      errorCallback: (log) => {
        throw new Error(`the sprite shader did not compile: ${log}`);
      },
    }) as WebGLProgram;
    const setters = createUniformSetters(gl, program);
    gl.useProgram(program);
    // This gives each sampler its unit for good.
    setters.u_textures(this.handles.slice(0, slots));
    return { program, setters, modesAt: gl.getUniformLocation(program, 'u_alphaModes') };
  }
}
