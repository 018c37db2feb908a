// twgl's ways to make a texture or a framebuffer would bring 7 kB for URLs, cube maps and other formats into every page.
import { RenderTarget } from '../render-target.ts';
import type { CompressedPixels, Sampling, Texture } from '../texture.ts';
import { PREMULTIPLIED, STRAIGHT } from './shaders.ts';

interface Surface {
  readonly framebuffer: WebGLFramebuffer;
  readonly stencil: WebGLRenderbuffer;
}

interface Copy {
  readonly handle: WebGLTexture;
  version: number;
  sampling: Sampling | undefined;
  /** Set while it is compressed: what the engine's shader must do to get premultiplied colours, as `u_alphaModes` has it. */
  alphaMode?: number | undefined;
  /** Whether it has been used in a way that needs raw pixels. */
  mustDecode?: boolean;
  /** Of a target that has been drawn into. */
  surface?: Surface;
}

/** The copies of textures that one context holds, uploaded when first drawn. */
export class GpuTextures {
  private readonly copies = new Map<Texture, Copy>();
  private readonly blank: WebGLTexture;
  private readonly maxSize: number;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly warn: (message: string) => void,
  ) {
    this.blank = this.create();
    this.maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  }

  /**
   * May change what is bound to the active texture unit.
   * @param target What is being drawn into. WebGL refuses a whole draw that reads it, so it reads as blank.
   * @param knowsAlphaModes Whether the shader follows `alphaModeOf`. Any other is given premultiplied colours.
   */
  handleOf(texture: Texture, target: Texture | undefined, knowsAlphaModes: boolean): WebGLTexture {
    if (texture === target || !(texture.pixels || texture instanceof RenderTarget)) return this.blank;
    const copy = this.copyOf(texture);
    if (copy.alphaMode !== undefined && !canSample(copy.alphaMode, texture.sampling, knowsAlphaModes)) {
      copy.mustDecode = true;
      this.upload(texture, copy);
    }
    if (copy.sampling !== texture.sampling) this.configure(texture.sampling, copy);
    return copy.handle;
  }

  /** Call it after `handleOf`. */
  alphaModeOf(texture: Texture): number {
    return this.copies.get(texture)?.alphaMode ?? PREMULTIPLIED;
  }

  /** For drawing into a target. May change the bound framebuffer. */
  framebufferOf(target: Texture): WebGLFramebuffer {
    const copy = this.copyOf(target);
    // Its mipmaps are made again when it is next read.
    if (target.sampling.mipmaps) copy.sampling = undefined;
    return (copy.surface ??= this.createSurface(target, copy.handle)).framebuffer;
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
    const gl = this.bind(copy.handle, false);
    const rows = (pixels as Uint8Array).subarray(4 * width * first, 4 * width * end);
    copy.version = version;
    copy.sampling = undefined;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, width, end - first, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  }

  private create(): WebGLTexture {
    const { gl } = this;
    const handle = gl.createTexture();
    this.uploadBytes(handle, null, 1, 1);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    return handle;
  }

  private createSurface({ pixelWidth, pixelHeight }: Texture, handle: WebGLTexture): Surface {
    const { gl } = this;
    const [framebuffer, stencil] = [gl.createFramebuffer(), gl.createRenderbuffer()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, stencil);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.STENCIL_INDEX8, pixelWidth, pixelHeight);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.STENCIL_ATTACHMENT, gl.RENDERBUFFER, stencil);
    return { framebuffer, stencil };
  }

  private add(texture: Texture): Copy {
    const copy: Copy = { handle: this.create(), version: -1, sampling: undefined };
    this.copies.set(texture, copy);
    texture.unload = () => {
      this.gl.deleteTexture(copy.handle);
      if (copy.surface) {
        this.gl.deleteFramebuffer(copy.surface.framebuffer);
        this.gl.deleteRenderbuffer(copy.surface.stencil);
      }
      this.copies.delete(texture);
      texture.unload = undefined;
    };
    return copy;
  }

  private upload({ pixels, pixelWidth: width, pixelHeight: height, version, path }: Texture, copy: Copy): void {
    copy.version = version;
    copy.sampling = copy.alphaMode = undefined;
    if (Math.max(width, height) > this.maxSize) {
      this.warn(`${path || 'a texture'} is ${width}x${height}, and this device draws at most ${this.maxSize} a side`);
    } else if (!pixels || pixels instanceof Uint8Array) {
      this.uploadBytes(copy.handle, pixels ?? null, width, height);
    } else if ('decode' in pixels) {
      if (!copy.mustDecode) copy.alphaMode = this.uploadCompressed(pixels, width, height, copy.handle);
      if (copy.alphaMode === undefined) this.uploadBytes(copy.handle, pixels.decode(), width, height);
    } else {
      const gl = this.bind(copy.handle, true);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    }
  }

  private bind(handle: WebGLTexture, premultiplies: boolean): WebGL2RenderingContext {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, handle);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
    return gl;
  }

  private uploadBytes(handle: WebGLTexture, bytes: Uint8Array | null, width: number, height: number): void {
    const gl = this.bind(handle, false);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }

  /** Gives the alpha mode, or `undefined` if this GPU cannot take the blocks. */
  private uploadCompressed(
    pixels: CompressedPixels,
    width: number,
    height: number,
    handle: WebGLTexture,
  ): number | undefined {
    const { gl } = this;
    const { formats, data, alpha, isPremultiplied } = pixels;
    const format = formats.find(({ extension }) => gl.getExtension(extension));
    const fullHeight = alpha === 'below' ? 2 * height : height;
    if (!format || fullHeight > this.maxSize) return undefined;
    this.bind(handle, false);
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, format.internalFormat, width, fullHeight, 0, data);
    // Some drivers list a format, and refuse some of its sizes.
    if (gl.getError() !== gl.NO_ERROR) return undefined;
    if (alpha === 'below') return 0.5 / height;
    return alpha === 'none' || isPremultiplied ? PREMULTIPLIED : STRAIGHT;
  }

  private configure(sampling: Sampling, copy: Copy): void {
    const gl = this.bind(copy.handle, false);
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    const mag = sampling.smooth ? gl.LINEAR : gl.NEAREST;
    const mipmapped = sampling.smooth ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, sampling.mipmaps ? mipmapped : mag);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, mag);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[sampling.wrapX]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[sampling.wrapY]);
    if (sampling.mipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    copy.sampling = sampling;
  }
}

/** A GPU makes no mipmaps of compressed blocks, and cannot repeat colours that have their alpha below them. */
function canSample(alphaMode: number, { mipmaps, wrapY }: Sampling, knowsAlphaModes: boolean): boolean {
  if (mipmaps) return false;
  return alphaMode === PREMULTIPLIED || (knowsAlphaModes && (alphaMode === STRAIGHT || wrapY === 'clamp'));
}
