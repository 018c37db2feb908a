import type { ColorAlpha } from '../../math/color.ts';
import { type Pass, toPixels } from '../pass.ts';
import type { GpuTextures } from './gpu-textures.ts';

/** Sets a context's framebuffer, viewport, scissor and stencil for a pass, when it is not the last one. */
export class PassState {
  /** The 4 by 4 matrix that takes the world to clip space. */
  readonly projection = new Float32Array(16);
  private current: Pass | undefined = undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly textures: GpuTextures,
  ) {
    gl.enable(gl.BLEND);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
  }

  apply(pass: Pass): void {
    if (pass === this.current) return;
    this.current = pass;
    const { gl } = this;
    const { target, viewport, world, distance = [0, 0, 1], scissor, tested, expected, written } = pass;
    const [scaleX, scaleY] = [2 / world.width, 2 / world.height];
    const [left, bottom] = [-1 - world.x * scaleX, -1 - world.y * scaleY];
    this.projection.set([
      scaleX,
      0,
      0,
      distance[0],
      0,
      scaleY,
      0,
      distance[1],
      0,
      0,
      1,
      0,
      left,
      bottom,
      0,
      distance[2],
    ]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target ? this.textures.framebufferOf(target) : null);
    gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);

    this.toggle(gl.SCISSOR_TEST, scissor !== undefined);
    if (scissor) {
      const { x, y, width, height } = toPixels(pass, scissor);
      gl.scissor(x, y, width, height);
    }
    this.toggle(gl.STENCIL_TEST, (tested | written) !== 0);
    gl.stencilFunc(gl.EQUAL, expected | written, tested);
    gl.stencilMask(written);
    gl.colorMask(!written, !written, !written, !written);
  }

  clearStencil(pass: Pass, bits: number): void {
    const { gl } = this;
    this.apply(pass);
    gl.stencilMask(bits);
    gl.clear(gl.STENCIL_BUFFER_BIT);
    gl.stencilMask(pass.written);
  }

  clearColor(pass: Pass, { r, g, b, a }: ColorAlpha): void {
    this.apply(pass);
    this.gl.clearColor(r / 255, g / 255, b / 255, a / 255);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  private toggle(capability: number, on: boolean): void {
    if (on) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}
