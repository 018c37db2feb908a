import type { Size } from '../math/geometry.ts';
import { Resource } from '../ref.ts';
import { type Blend, forPremultiplied } from './blend.ts';

/** A compressed format, and the WebGL extension that offers it. */
export interface GpuFormat {
  readonly extension: string;
  readonly internalFormat: number;
}

/** An image that a GPU may be able to draw as it is. */
export interface CompressedBlocks {
  /** Any of these will do. */
  readonly formats: readonly GpuFormat[];
  readonly data: Uint8Array;
  /** `below` is in the red of a second image of the same size, whose blocks follow those of the colours. */
  readonly alpha: 'none' | 'own' | 'below';
}

export interface CompressedPixels extends CompressedBlocks {
  /** Of the blocks. */
  readonly isPremultiplied: boolean;
  /** Gives new raw pixels. */
  decode(): Uint8Array;
}

/** Raw pixels are RGBA with premultiplied alpha, top row first. A bitmap must be premultiplied too. */
export type Pixels = Uint8Array | CompressedPixels | ImageBitmap | HTMLCanvasElement | OffscreenCanvas;

export interface Sampling {
  /** Linear filtering, rather than the nearest texel. */
  readonly smooth: boolean;
  readonly mipmaps: boolean;
  readonly wrapX: 'clamp' | 'repeat' | 'mirror';
  readonly wrapY: 'clamp' | 'repeat' | 'mirror';
}

const DEFAULT_SAMPLING: Sampling = Object.freeze({ smooth: true, mipmaps: false, wrapX: 'clamp', wrapY: 'clamp' });

/** An image. It keeps its pixels, so that it can be uploaded again after a lost context or a time without owners. */
export class Texture extends Resource {
  /** The file it came from, if any. */
  path = '';
  /** Replace the object to change it. */
  sampling = DEFAULT_SAMPLING;
  /** Until they arrive, the texture draws as transparent. */
  pixels: Pixels | undefined = undefined;
  /** Whether Cocos would not have multiplied them by alpha, so that games chose a blend that does. */
  isStraightInCocos = false;
  /** Rises with each change of pixels. */
  version = 0;
  /** Rises when the image is replaced, which may change how it is sliced and blended. */
  generation = 0;
  /** While set, only these rows differ from version `since`. The back end clears it once it has caught up. */
  changedRows: { since: number; first: number; end: number } | undefined = undefined;
  /** Set by the back end that holds a copy, to free it. */
  unload: (() => void) | undefined = undefined;
  /** The frames in it that have owners, which are to be told when its size changes. */
  readonly frames = new Set<{ frameChanged(): void }>();

  /** @param scale Pixels to a point. */
  constructor(
    public pixelWidth: number,
    public pixelHeight: number,
    readonly scale = 1,
  ) {
    super();
  }

  /** In points. */
  get size(): Size {
    return { width: this.pixelWidth / this.scale, height: this.pixelHeight / this.scale };
  }

  /** The blend that draws it as `blend` does in Cocos, given a premultiplied vertex colour. */
  blendFor(blend: Blend): Blend {
    return this.isStraightInCocos ? forPremultiplied(blend) : blend;
  }

  /** Its frames follow. It draws as transparent until it has new pixels. */
  resize(pixelWidth: number, pixelHeight: number): void {
    this.pixelWidth = pixelWidth;
    this.pixelHeight = pixelHeight;
    this.pixels = this.changedRows = undefined;
    this.version++;
    this.generation++;
    for (const frame of this.frames) frame.frameChanged();
  }

  /** Call it again after changing the same pixels in place. */
  setPixels(pixels: Pixels, isStraightInCocos = false): this {
    this.pixels = pixels;
    this.isStraightInCocos = isStraightInCocos;
    this.changedRows = undefined;
    this.version++;
    this.generation++;
    return this;
  }

  /** Call it after changing some rows of raw pixels in place, so that only those are uploaded. */
  rowsChanged(first: number, end: number): void {
    const rows = (this.changedRows ??= { since: this.version, first, end });
    rows.first = Math.min(rows.first, first);
    rows.end = Math.max(rows.end, end);
    this.version++;
  }

  protected override dispose(): void {
    this.unload?.();
  }
}
