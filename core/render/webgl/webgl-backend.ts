import type { Color, ColorAlpha } from '../../math/color.ts';
import type { RenderBackend, ShaderLogs } from '../backend.ts';
import { destinationFactor, sourceFactor } from '../blend.ts';
import { KEEP_ALL, type Pass } from '../pass.ts';
import type { Batch } from '../batcher.ts';
import type { RenderTarget } from '../render-target.ts';
import type { ShaderSource } from '../shader-source.ts';
import type { CustomShading } from '../shading.ts';
import type { Texture } from '../texture.ts';
import { CustomPrograms } from './custom-programs.ts';
import { GpuTextures } from './gpu-textures.ts';
import { PassState } from './pass-state.ts';
import { GpuBuffers } from './gpu-buffers.ts';
import { DefaultPrograms } from './default-programs.ts';

/** What the back end needs of the game that it draws. */
export interface BackendHost {
  /** The game's time in seconds, for shaders. */
  time(): number;
  warn(message: string): void;
  /** A lost context is back, with every render target empty. */
  contextRestored(): void;
}

/** All that a lost context takes with it. */
class Resources {
  readonly buffers: GpuBuffers;
  readonly textures: GpuTextures;
  readonly state: PassState;
  readonly defaultPrograms: DefaultPrograms;
  readonly customPrograms: CustomPrograms;

  constructor(gl: WebGL2RenderingContext, host: BackendHost) {
    this.buffers = new GpuBuffers(gl);
    this.textures = new GpuTextures(gl, (message) => host.warn(message));
    this.state = new PassState(gl, this.textures);
    this.defaultPrograms = new DefaultPrograms(gl, this.textures);
    this.customPrograms = new CustomPrograms(gl);
  }

  dispose(): void {
    for (const each of [this.buffers, this.textures, this.defaultPrograms, this.customPrograms]) each.dispose();
  }
}

/** Draws with WebGL 2. While the context is lost it draws nothing. Afterwards it rebuilds what it needs. */
export class WebGlBackend implements RenderBackend {
  private readonly gl: WebGL2RenderingContext;
  private readonly listening = new AbortController();
  private resources: Resources | undefined = undefined;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly host: BackendHost,
  ) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, stencil: true });
    if (!gl) throw new Error('Moonstage needs WebGL 2, which this browser or this canvas does not offer');
    this.gl = gl;
    const onLost = (event: Event): void => {
      // The browser restores only a context whose loss was handled.
      event.preventDefault();
      this.releaseResources();
    };
    const { signal } = this.listening;
    canvas.addEventListener('webglcontextlost', onLost, { signal });
    canvas.addEventListener('webglcontextrestored', () => host.contextRestored(), { signal });
  }

  beginFrame(pass: Pass, color: Color): void {
    const state = this.ready()?.state;
    state?.clearStencil(pass, 0xff);
    state?.clearColor(pass, color, 255);
  }

  draw(pass: Pass, batch: Batch): void {
    const resources = this.ready();
    if (!resources) return;
    const { state, defaultPrograms, buffers } = resources;
    state.apply(pass);
    // As in Cocos, an alpha test takes the place of a stencil's own shader.
    const isCustom =
      pass.alphaThreshold === KEEP_ALL && batch.custom && this.useCustom(resources, pass, batch.custom, batch);
    if (!isCustom) defaultPrograms.use(pass, batch, state.projection);
    this.gl.blendFunc(sourceFactor(batch.blend), destinationFactor(batch.blend));
    buffers.draw(batch);
  }

  clearStencil(pass: Pass, bits: number): void {
    this.ready()?.state.clearStencil(pass, bits);
  }

  clear(target: RenderTarget, color: ColorAlpha): void {
    this.ready()?.state.clearColor(target.pass(), color, color.a);
  }

  read(target: RenderTarget, done: (pixels: Uint8Array) => void): void {
    const { gl } = this;
    const pixels = new Uint8Array(4 * target.pixelWidth * target.pixelHeight);
    this.ready()?.state.apply(target.pass());
    gl.readPixels(0, 0, target.pixelWidth, target.pixelHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    done(pixels);
  }

  compile(source: ShaderSource): ShaderLogs | undefined {
    return this.ready()?.customPrograms.logsOf(source);
  }

  dispose(): void {
    this.listening.abort();
    this.releaseResources();
  }

  private useCustom(
    { state, textures, customPrograms }: Resources,
    pass: Pass,
    custom: CustomShading,
    batch: Batch,
  ): boolean {
    const handleOf = (texture: Texture): WebGLTexture => textures.handleOf(texture, pass.target, false);
    return customPrograms.use(custom, batch, { projection: state.projection, seconds: this.host.time(), handleOf });
  }

  private ready(): Resources | undefined {
    if (this.gl.isContextLost()) return undefined;
    return (this.resources ??= new Resources(this.gl, this.host));
  }

  private releaseResources(): void {
    this.resources?.dispose();
    this.resources = undefined;
  }
}
