import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { type Pixels, Texture } from '../render/texture.ts';
import { decodeImage, isStraightInCocos } from './images/decode.ts';
import type { ImageFile, ImageReader } from './images/image-file.ts';
import { openImage } from './images/open.ts';
import { checkImageSize } from './limits.ts';

/** The waits before a failed download is tried again, which double from the first to the last. */
const [FIRST_RETRY_MS, MAX_RETRY_MS] = [500, 30_000];

export interface DecodedImage {
  readonly pixels: Pixels;
  readonly isStraightInCocos: boolean;
}

/** Textures by full path, or by the key that they were added under. */
export class TextureCache {
  readonly textures = new Map<string, Texture>();
  /** Whether the colours of PVR files are already multiplied by alpha, which version 2 has no way to say. */
  premultipliedPvr = false;
  /** The formats that extensions add. */
  readonly imageReaders: ImageReader[] = [];
  /** What follows the name of an image that has no alpha in the name of the file that has it. */
  alphaSuffix = '@alpha';
  private readonly loading = new Map<Texture, Promise<void>>();
  private readonly failed = new WeakSet<Texture>();
  /** Textures in use outside the cache. */
  private uncached: WeakRef<Texture>[] = [];
  private readonly retries = new Map<Texture, ReturnType<typeof setTimeout>>();

  constructor(readonly engine: Engine) {}

  /** The texture has its size at once, and its pixels when they arrive. A bad file gives a warning and `undefined`. */
  load(name: string): Texture | undefined {
    const { files } = this.engine;
    return this.attempt(name, () => {
      const path = files.locate(name);
      const cached = this.textures.get(path);
      if (cached && !this.failed.delete(cached)) return cached;
      const size = cached ? undefined : files.project.imageSize(path.slice(1));
      if (!cached && !size) return this.open(path, files.read(path));
      return this.download(cached ?? this.create(path, size as Size), path);
    });
  }

  /** As `load`, for an image file that is embedded in another. A `key` that is already cached keeps its texture. */
  fromBytes(key: string, bytes: Uint8Array): Texture | undefined {
    return this.attempt(key, () => this.textures.get(key) ?? this.open(key, bytes));
  }

  /** As `load`, but it reads the file anew, and does not cache the texture. */
  loadUncached(name: string): Texture | undefined {
    const path = this.engine.files.find(name) ?? name;
    const cached = this.textures.get(path);
    this.textures.delete(path);
    const texture = this.load(name);
    if (cached) this.textures.set(path, cached);
    else this.textures.delete(path);
    texture?.release();
    return texture;
  }

  /** Gives `texture` the size of `source`, and its pixels once it has them. */
  copy(source: Texture, texture: Texture): void {
    texture.resize(source.pixelWidth, source.pixelHeight);
    const { version } = texture;
    const copyPixels = (): void => {
      if (source.pixels && texture.version === version) texture.setPixels(source.pixels, source.isStraightInCocos);
    };
    const loaded = this.whenLoaded(source)
      ?.then(copyPixels)
      .finally(() => this.loading.delete(texture));
    if (loaded) this.loading.set(texture, loaded);
    else copyPixels();
  }

  /** Resolves when the texture's pixels have come or failed to; `undefined` when they are not on their way. */
  whenLoaded(texture: Texture): Promise<void> | undefined {
    return this.loading.get(texture);
  }

  /** Whether its pixels could not be downloaded or decoded. Loading it again tries again. */
  hasFailed(texture: Texture): boolean {
    return this.failed.has(texture);
  }

  /** Downloads and checks an image file, with that of its alpha if it has one. */
  async read(
    path: string,
    load = (each: string): Promise<Uint8Array> => this.engine.files.load(each),
  ): Promise<ImageFile> {
    const image = openImage(await load(path), this.imageReaders);
    const alphaPath = this.alphaPathOf(image, path);
    return alphaPath ? withAlpha(image, alphaPath, await load(alphaPath)) : image;
  }

  /** `undefined` when headless, where nothing needs pixels. */
  async decode(image: ImageFile): Promise<DecodedImage | undefined> {
    const { engine, premultipliedPvr } = this;
    if (!engine.platform.canvas) return undefined;
    const pixels = await decodeImage(image, premultipliedPvr);
    return { pixels, isStraightInCocos: isStraightInCocos(image, premultipliedPvr) };
  }

  /** The cached textures, and those that were removed but may still be shown. */
  live(): Texture[] {
    return [...new Set([...this.textures.values(), ...this.uncached.flatMap((each) => each.deref() ?? [])])];
  }

  /** Has `live` list a texture that is not cached, for as long as it is in use. */
  trackUncached(texture: Texture): void {
    this.uncached.push(new WeakRef(texture));
  }

  /** The cached texture of a key or a file name. */
  get(name: string): Texture | undefined {
    return this.textures.get(name) ?? this.textures.get(this.engine.files.find(name) ?? name);
  }

  set(key: string, texture: Texture): void {
    this.textures.set(key, swapRef(this.textures.get(key), texture));
  }

  /** Whatever shows a removed texture keeps it. */
  removeWhere(unwanted: (texture: Texture) => boolean): void {
    this.uncached = this.uncached.filter((each) => each.deref()?.referenceCount);
    for (const [key, texture] of this.textures) {
      if (!unwanted(texture)) continue;
      this.textures.delete(key);
      texture.release();
      if (texture.referenceCount > 0) this.trackUncached(texture);
    }
  }

  removeUnused(): void {
    this.removeWhere((texture) => texture.referenceCount === 1);
  }

  clear(): void {
    this.removeWhere(() => true);
  }

  dispose(): void {
    for (const timer of this.retries.values()) clearTimeout(timer);
  }

  /** Tries again, for as long as anything owns the texture. */
  private download(texture: Texture, path: string, failures = 0): Texture {
    clearTimeout(this.retries.get(texture));
    this.retries.delete(texture);
    const retry = (): void => {
      this.retries.delete(texture);
      const isWanted = texture.referenceCount > 0 && !texture.pixels && this.engine.files.project.has(path.slice(1));
      if (isWanted && this.failed.delete(texture)) this.download(texture, path, failures + 1);
    };
    const load = (each: string): Promise<Uint8Array> =>
      this.engine.files.load(each).catch((error: unknown) => {
        const delay = Math.min(FIRST_RETRY_MS * 2 ** failures, MAX_RETRY_MS);
        if (!this.engine.ended) this.retries.set(texture, setTimeout(retry, delay));
        throw error;
      });
    return this.fill(texture, () => this.read(path, load), failures > 0);
  }

  private open(key: string, bytes: Uint8Array): Texture {
    const color = openImage(bytes, this.imageReaders);
    const alphaPath = this.alphaPathOf(color, key);
    const image = alphaPath ? withAlpha(color, alphaPath, this.engine.files.read(alphaPath)) : color;
    return this.fill(this.create(key, image), async () => image);
  }

  private alphaPathOf(image: ImageFile, path: string): string | undefined {
    const alphaPath = path + this.alphaSuffix;
    return 'withAlpha' in image && alphaPath !== path && this.engine.files.exists(alphaPath) ? alphaPath : undefined;
  }

  private create(key: string, { width, height }: Size): Texture {
    checkImageSize(width, height);
    const texture = new Texture(width, height, this.engine.view.contentScale);
    texture.path = key;
    this.set(key, texture);
    return texture;
  }

  private fill(texture: Texture, source: () => Promise<ImageFile>, isRetry = false): Texture {
    if (!this.engine.platform.canvas) return texture;
    const { version } = texture;
    // Newer art may be put in while this is on its way.
    const superseded = (): boolean => texture.version !== version;
    const loaded = source()
      .then((image) => this.decode(image))
      .then((decoded) => {
        if (decoded && !superseded()) texture.setPixels(decoded.pixels, decoded.isStraightInCocos);
      })
      .catch((error: unknown) => {
        if (superseded()) return;
        this.failed.add(texture);
        // A download that fails again is no news.
        if (!isRetry || !this.retries.has(texture)) this.warn(texture.path, error);
      })
      .finally(() => this.loading.delete(texture));
    this.loading.set(texture, loaded);
    this.engine.background.track(loaded);
    return texture;
  }

  private warn(name: string, error: unknown): void {
    this.engine.warn(`cannot load image "${name}": ${messageOf(error)}`);
  }

  private attempt(name: string, work: () => Texture): Texture | undefined {
    try {
      return work();
    } catch (error) {
      this.warn(name, error);
      return undefined;
    }
  }
}

/** As in Cocos, an empty file of alpha leaves the image opaque. */
function withAlpha(image: ImageFile, alphaPath: string, bytes: Uint8Array): ImageFile {
  try {
    return ('withAlpha' in image && bytes.length > 0 && image.withAlpha?.(bytes)) || image;
  } catch (cause) {
    throw new Error(`its alpha, "${alphaPath.slice(1)}", is bad: ${messageOf(cause)}`, { cause });
  }
}
