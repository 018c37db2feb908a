import type { Color } from '../../math/color.ts';
import type { Pass } from '../pass.ts';
import type { GpuTextures } from './gpu-textures.ts';

const FLAT = [0, 0, 1];

/** Sets a context's framebuffer, viewport, scissor and stencil for a pass, where they differ from the last one's. */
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
    const { gl, projection, current: last } = this;
    if (pass === last) return;
    this.current = pass;
    const { target, viewport, world, distance = FLAT, scissor, tested, expected, written } = pass;
    projection[0] = 2 / world.width;
    projection[5] = 2 / world.height;
    projection[10] = 1;
    projection[12] = -1 - world.x * (2 / world.width);
    projection[13] = -1 - world.y * (2 / world.height);
    projection[3] = distance[0];
    projection[7] = distance[1];
    projection[15] = distance[2];
    if (!last || target || last.target || viewport !== last.viewport) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, target ? this.textures.framebufferOf(target) : null);
      gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    }
    this.toggle(gl.SCISSOR_TEST, scissor !== undefined);
    if (scissor) {
      // It takes the device pixels whose centres lie in the rectangle.
      const x = Math.round(viewport.x + ((scissor.x - world.x) * viewport.width) / world.width);
      const y = Math.round(viewport.y + ((scissor.y - world.y) * viewport.height) / world.height);
      const right = Math.round(viewport.x + ((scissor.x + scissor.width - world.x) * viewport.width) / world.width);
      const top = Math.round(viewport.y + ((scissor.y + scissor.height - world.y) * viewport.height) / world.height);
      gl.scissor(x, y, right - x, top - y);
    }
    if (tested === last?.tested && expected === last.expected && written === last.written) return;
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

  clearColor(pass: Pass, { r, g, b }: Color, a: number): void {
    this.apply(pass);
    this.gl.clearColor(r / 255, g / 255, b / 255, a / 255);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  private toggle(capability: number, on: boolean): void {
    if (on) this.gl.enable(capability);
    else this.gl.disable(capability);
  }
}
