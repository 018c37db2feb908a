import {
  createFramebufferInfo,
  createTexture,
  type FramebufferInfo,
  setEmptyTexture,
  setTextureFromArray,
  setTextureFromElement,
  setTextureParameters,
} from 'twgl.js';
import { RenderTarget } from '../render-target.ts';
import type { Sampling, Texture } from '../texture.ts';

interface Copy {
  readonly handle: WebGLTexture;
  version: number;
  sampling: Sampling | undefined;
  /** Of a target that has been drawn into. */
  surface?: FramebufferInfo;
}

/** The copies of textures that one context holds, uploaded when first drawn. */
export class GpuTextures {
  private readonly copies = new Map<Texture, Copy>();
  readonly blank: WebGLTexture;
  private readonly maxSize: number;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly warn: (message: string) => void,
  ) {
    this.blank = this.create();
    this.maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  /** May change what is bound to the active texture unit. */
  handleOf(texture: Texture): WebGLTexture {
    if (!texture.pixels && !(texture instanceof RenderTarget)) return this.blank;
    const copy = this.copyOf(texture);
    if (copy.sampling !== texture.sampling) this.configure(texture.sampling, copy);
    return copy.handle;
  }

  /** For drawing into a target. May change the bound framebuffer. */
  framebufferOf(target: Texture): WebGLFramebuffer {
    const { gl } = this;
    const copy = this.copyOf(target);
    // Its mipmaps are made again when it is next read.
    if (target.sampling.mipmaps) copy.sampling = undefined;
    const attachments = [{ attachment: copy.handle }, { format: gl.STENCIL_INDEX8 }];
    return (copy.surface ??= createFramebufferInfo(gl, attachments, target.pixelWidth, target.pixelHeight)).framebuffer;
  }

  dispose(): void {
    for (const texture of this.copies.keys()) texture.unload?.();
    this.gl.deleteTexture(this.blank);
  }

  private copyOf(texture: Texture): Copy {
    const copy = this.copies.get(texture) ?? this.add(texture);
    if (copy.version === texture.version) return copy;
    const rows = texture.changedRows;
    if (rows?.since === copy.version) this.uploadRows(texture, copy, rows.first, rows.end);
    else this.upload(texture, copy);
    texture.changedRows = undefined;
    return copy;
  }

  private uploadRows({ pixels, pixelWidth: width, version }: Texture, copy: Copy, first: number, end: number): void {
    const { gl } = this;
    const rows = (pixels as Uint8Array).subarray(4 * width * first, 4 * width * end);
    copy.version = version;
    copy.sampling = undefined;
    gl.bindTexture(gl.TEXTURE_2D, copy.handle);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, width, end - first, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  }

  private create(): WebGLTexture {
    return createTexture(this.gl, { src: new Uint8Array(4), width: 1, height: 1, auto: false, minMag: this.gl.LINEAR });
  }

  private add(texture: Texture): Copy {
    const copy: Copy = { handle: this.create(), version: -1, sampling: undefined };
    this.copies.set(texture, copy);
    texture.unload = () => {
      this.gl.deleteTexture(copy.handle);
      if (copy.surface) {
        this.gl.deleteFramebuffer(copy.surface.framebuffer);
        this.gl.deleteRenderbuffer(copy.surface.attachments[1]);
      }
      this.copies.delete(texture);
      texture.unload = undefined;
    };
    return copy;
  }

  private upload({ pixels, pixelWidth: width, pixelHeight: height, version, path }: Texture, copy: Copy): void {
    copy.version = version;
    copy.sampling = undefined;
    if (Math.max(width, height) > this.maxSize) {
      this.warn(`${path || 'a texture'} is ${width}x${height}, and this device draws at most ${this.maxSize} a side`);
    } else if (!pixels) {
      setEmptyTexture(this.gl, copy.handle, { width, height });
    } else if (pixels instanceof Uint8Array) {
      setTextureFromArray(this.gl, copy.handle, pixels, { width, height, premultiplyAlpha: 0 });
    } else {
      setTextureFromElement(this.gl, copy.handle, pixels as unknown as HTMLElement, {
        premultiplyAlpha: 1,
        auto: false,
      });
    }
  }

  private configure(sampling: Sampling, copy: Copy): void {
    const { gl } = this;
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    const mag = sampling.smooth ? gl.LINEAR : gl.NEAREST;
    const mipmapped = sampling.smooth ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST;
    const min = sampling.mipmaps ? mipmapped : mag;
    setTextureParameters(gl, copy.handle, { min, mag, wrapS: wraps[sampling.wrapX], wrapT: wraps[sampling.wrapY] });
    if (sampling.mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    copy.sampling = sampling;
  }
}
