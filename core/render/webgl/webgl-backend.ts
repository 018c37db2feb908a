import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import type { Color } from '../../math/color.ts';
import type { RenderBackend } from '../backend.ts';
import { destinationFactor, sourceFactor } from '../blend.ts';
import type { Pass } from '../pass.ts';
import type { QuadBatch } from '../quad-batch.ts';
import { GpuTextures } from './gpu-textures.ts';
import { PassState } from './pass-state.ts';
import { ATTRIBUTE_LOCATIONS, QuadBuffers } from './quad-buffers.ts';
import { QUAD_VERTEX_SHADER, quadFragmentShader } from './shaders.ts';

/** All that a lost context takes with it. */
interface Resources {
  readonly state: PassState;
  readonly buffers: QuadBuffers;
  readonly textures: GpuTextures;
  /** By number of texture slots: a batch pays only for those it uses. */
  readonly programs: Map<number, ProgramInfo>;
}

/** Draws with WebGL 2. While the context is lost it draws nothing, and afterwards it rebuilds what it needs. */
export class WebGlBackend implements RenderBackend {
  private readonly gl: WebGL2RenderingContext;
  private readonly listening = new AbortController();
  private resources: Resources | undefined = undefined;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly warn: (message: string) => void,
  ) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, stencil: true });
    if (!gl) throw new Error('Moonstage needs WebGL 2, which this browser or this canvas does not offer');
    this.gl = gl;
    const onLost = (event: Event): void => {
      // The browser restores only a context whose loss was handled.
      event.preventDefault();
      this.releaseResources();
    };
    canvas.addEventListener('webglcontextlost', onLost, { signal: this.listening.signal });
  }

  beginFrame(pass: Pass, { r, g, b }: Color): void {
    const { gl } = this;
    this.ready()?.state.clearStencil(pass, 0xff);
    gl.clearColor(r / 255, g / 255, b / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  draw(pass: Pass, batch: QuadBatch): void {
    const { gl } = this;
    const resources = this.ready();
    if (!resources) return;
    const slots = 2 ** Math.ceil(Math.log2(batch.textures.length));
    const key = pass.written ? -slots : slots;
    const program = resources.programs.get(key) ?? this.compile(slots, pass.written !== 0);
    resources.programs.set(key, program);
    const handles = batch.textures.map((texture) => resources.textures.handleOf(texture));
    while (handles.length < slots) handles.push(handles[0]);
    resources.state.apply(pass);
    gl.useProgram(program.program);
    setUniforms(program, {
      u_projection: resources.state.projection,
      u_textures: handles,
      u_threshold: pass.alphaThreshold,
    });
    gl.blendFunc(sourceFactor(batch.blend), destinationFactor(batch.blend));
    resources.buffers.draw(batch);
  }

  clearStencil(pass: Pass, bits: number): void {
    this.ready()?.state.clearStencil(pass, bits);
  }

  dispose(): void {
    this.listening.abort();
    this.releaseResources();
  }

  private ready(): Resources | undefined {
    const { gl } = this;
    if (gl.isContextLost()) return undefined;
    return (this.resources ??= {
      state: new PassState(gl),
      buffers: new QuadBuffers(gl),
      textures: new GpuTextures(gl, this.warn),
      programs: new Map(),
    });
  }

  private compile(slots: number, forMask: boolean): ProgramInfo {
    return createProgramInfo(this.gl, [QUAD_VERTEX_SHADER, quadFragmentShader(slots, forMask)], {
      attribLocations: ATTRIBUTE_LOCATIONS,
      errorCallback: (log) => {
        throw new Error(`the sprite shader did not compile: ${log}`);
      },
    });
  }

  private releaseResources(): void {
    if (!this.resources) return;
    this.resources.buffers.dispose();
    this.resources.textures.dispose();
    for (const { program } of this.resources.programs.values()) this.gl.deleteProgram(program);
    this.resources = undefined;
  }
}
