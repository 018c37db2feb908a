import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import { Texture } from '../render/texture.ts';
import { type AtlasFile, type AtlasFrame, boundsError, parseAtlas, scaleLayout } from './atlas-file.ts';
import { findPage } from './named-file.ts';
import { PACKED_PAGE, PackedImages } from './packed-images.ts';
import { normalizePath } from './paths.ts';
import { SpriteFrameCache } from './sprite-frame-cache.ts';
import { type LoadedAtlas, SpriteFrame } from './sprite-frame.ts';
import { type DecodedImage, TextureCache } from './texture-cache.ts';

interface NewImage extends Size {
  readonly decoded: DecodedImage | undefined;
}

/** Where a frame is to go. Without an entry, it is the whole texture. */
interface FrameLocation {
  readonly texture: Texture;
  readonly entry?: AtlasFrame;
}

interface NewAtlas {
  readonly file: AtlasFile;
  readonly texture: Texture;
  readonly entries: ReadonlyMap<string, AtlasFrame>;
}

/** The images of an update that is being prepared, by full path. */
export interface ImageUpdates {
  /** The size that a texture will have once its file is read again; `undefined` if that is refused. */
  renew(path: string): Promise<Size | undefined>;
  /** Leaves a texture its old art. */
  keep(path: string): void;
}

/** Reads files that must change together with images, and gives what puts them in use once the images are. */
export type RefreshHook = (changed: ReadonlySet<string>, images: ImageUpdates) => Promise<() => void>;

export class RefreshHooks {
  readonly hooks: RefreshHook[] = [];
}

function framesOf(texture: Texture): SpriteFrame[] {
  return [...texture.frames].filter((frame) => frame instanceof SpriteFrame);
}

/** One update. All is read and decoded first and then changed at once, so that no frame mixes old art with new. */
class AssetRefresh implements ImageUpdates {
  private readonly textures: TextureCache;
  /** By full path; `undefined` for one that keeps its old art. */
  private readonly images = new Map<string, NewImage | undefined>();
  private readonly atlases = new Map<LoadedAtlas, NewAtlas>();
  private readonly packed = new Map<string, FrameLocation | undefined>();

  constructor(
    private readonly engine: Engine,
    private readonly changed: ReadonlySet<string>,
  ) {
    this.textures = engine.service(TextureCache);
  }

  async run(): Promise<void> {
    const live = this.textures.live();
    const origins = live.flatMap(framesOf).flatMap((frame) => frame.origin ?? []);
    const atlases = new Set([
      ...this.engine.service(SpriteFrameCache).atlases.values(),
      ...origins.flatMap((origin) => (origin.kind === 'atlas' ? origin.atlas : [])),
    ]);
    // An atlas's two files are read together, in case one came earlier and was refused for not fitting the other.
    const touched = [...atlases].filter(
      ({ path, texturePath }) => this.changed.has(path) || this.changed.has(texturePath),
    );
    const wanted = new Set([...this.changed, ...touched.map((atlas) => atlas.texturePath)]);
    const isWanted = (path: string): boolean => wanted.has(path) || wanted.has(path + this.textures.alphaSuffix);
    const paths = new Set(live.map((texture) => texture.path).filter(isWanted));
    await Promise.all([...paths].map((path) => this.readImage(path)));
    await Promise.all(touched.map((atlas) => this.readAtlas(atlas, live)));

    const repacked = [...this.changed].some((path) => PACKED_PAGE.test(path));
    const loose = origins.flatMap((origin) => (origin.kind === 'packed' ? origin.path : []));
    await Promise.all(
      [...new Set(loose)].filter((path) => repacked || this.changed.has(path)).map((path) => this.readPacked(path)),
    );
    const commits = [];
    for (const hook of this.engine.service(RefreshHooks).hooks) commits.push(await hook(this.changed, this));
    this.commit();
    for (const commit of commits) commit();
    this.engine.events.emit('assetsChanged', this.changed);
  }

  async renew(path: string): Promise<Size | undefined> {
    if (!this.images.has(path)) await this.readImage(path);
    return this.images.get(path);
  }

  keep(path: string): void {
    this.images.set(path, undefined);
  }

  private warnSkipped(path: string, error: unknown): void {
    this.engine.warn(`cannot update ${path.slice(1)}, so the old art stays: ${messageOf(error)}`);
  }

  private async readImage(path: string): Promise<void> {
    const { files } = this.engine;
    this.images.set(path, undefined);
    if (!files.exists(path)) return;
    try {
      const image = await this.textures.read(path);
      this.images.set(path, { width: image.width, height: image.height, decoded: await this.textures.decode(image) });
    } catch (error) {
      this.warnSkipped(path, error);
    }
  }

  /** The texture of a file, once it can be drawn, unless its new art was refused. */
  private async ready(path: string): Promise<Texture | undefined> {
    if (this.images.has(path) && !this.images.get(path)) return undefined;
    const texture = this.textures.load(path);
    if (texture) await this.textures.whenLoaded(texture);
    return texture && !this.textures.hasFailed(texture) ? texture : undefined;
  }

  private boundsError(
    entry: AtlasFrame,
    { path, pixelWidth: width, pixelHeight: height }: Texture,
  ): string | undefined {
    return boundsError(entry, path.slice(1), this.images.get(path) ?? { width, height });
  }

  private async readAtlas(atlas: LoadedAtlas, live: readonly Texture[]): Promise<void> {
    const { files } = this.engine;
    if (!files.exists(atlas.path)) return;
    try {
      const file = parseAtlas(files.read(atlas.path));
      const same = atlas.textureName === undefined || atlas.textureName === file.textureName;
      if (same && !this.images.get(atlas.texturePath)) return;
      const texture = same
        ? live.find(({ path }) => path === atlas.texturePath)
        : await this.ready(findPage(files, atlas.path, file.textureName));
      if (!texture) throw new Error('its image cannot be loaded');
      const problem = file.frames.map((entry) => this.boundsError(entry, texture)).find(Boolean);
      if (problem) throw new Error(problem);
      this.atlases.set(atlas, { file, texture, entries: new Map(file.frames.map((entry) => [entry.name, entry])) });
    } catch (error) {
      this.images.set(atlas.texturePath, undefined);
      this.warnSkipped(atlas.path, error);
    }
  }

  private async readPacked(path: string): Promise<void> {
    const image = this.engine.service(PackedImages).find(path);
    const page = image && (await this.ready(image.page));
    if (image && page && !this.boundsError(image.entry, page)) {
      this.packed.set(path, { texture: page, entry: image.entry });
    } else {
      const texture = this.engine.files.exists(path) ? await this.ready(path) : undefined;
      this.packed.set(path, texture && { texture });
    }
  }

  /** A name that has left its atlas is looked for in the others, since a packer moves frames between pages. */
  private locationOf(frame: SpriteFrame): FrameLocation | undefined {
    const { origin } = frame;
    if (origin?.kind !== 'atlas') return origin && this.packed.get(origin.path);
    if (!this.atlases.has(origin.atlas) && this.engine.files.exists(origin.atlas.path)) return undefined;
    for (const atlas of [origin.atlas, ...this.atlases.keys()]) {
      const update = this.atlases.get(atlas);
      const entry = update?.entries.get(origin.name);
      if (!update || !entry) continue;
      frame.origin = { ...origin, atlas };
      return { texture: update.texture, entry };
    }
    return undefined;
  }

  private commit(): void {
    const live = this.textures.live();
    const places = new Map(live.flatMap(framesOf).map((frame) => [frame, this.locationOf(frame)]));
    const repainted = live.filter(({ path }) => this.images.get(path));
    for (const texture of repainted) {
      const orphans = framesOf(texture).filter((frame) => frame.origin && !places.get(frame));
      const old = copyOf(texture);
      if (orphans.length > 0) this.textures.trackUncached(old);
      for (const frame of orphans) frame.update(old, frame.layout);
      const { width, height, decoded } = this.images.get(texture.path) as NewImage;
      [texture.pixelWidth, texture.pixelHeight] = [width, height];
      if (decoded) texture.setPixels(decoded.pixels, decoded.isStraightInCocos);
    }
    for (const [frame, place] of places) if (place) move(frame, place);
    for (const texture of repainted) for (const frame of texture.frames) frame.frameChanged();
    this.addNewFrames();
  }

  private addNewFrames(): void {
    const cache = this.engine.service(SpriteFrameCache);
    for (const [atlas, { file, texture }] of this.atlases) {
      const known = new Set(atlas.names);
      atlas.names = file.frames.map(({ name }) => name);
      atlas.texturePath = texture.path;
      if (atlas.textureName !== undefined) atlas.textureName = file.textureName;
      if (cache.atlases.get(atlas.path) !== atlas) continue;
      for (const entry of file.frames.filter(({ name }) => !known.has(name) || cache.get(name))) {
        const frame = cache.addEntry(entry, texture);
        if (frame) frame.origin = { kind: 'atlas', atlas, name: entry.name };
      }
    }
  }
}

/** Keeps a texture's present art, for the frames that have no place in the new. */
function copyOf({ pixelWidth, pixelHeight, scale, pixels, isStraightInCocos, sampling }: Texture): Texture {
  return Object.assign(new Texture(pixelWidth, pixelHeight, scale), { pixels, isStraightInCocos, sampling });
}

function move(frame: SpriteFrame, { texture, entry }: FrameLocation): void {
  frame.anchor = entry?.anchor ?? frame.anchor;
  frame.triangles = entry?.triangles;
  frame.update(texture, entry && scaleLayout(entry.layout, 1 / texture.scale));
}

/** Updates run one after another, so that the last one asked for is the one that shows. */
class RefreshQueue {
  last: Promise<unknown> = Promise.resolve();
}

/**
 * Puts changed images and atlases on the sprites that show them. Call it after `engine.files.project` has been replaced.
 * A file that is bad leaves the old art, with a warning; one that is gone leaves it without.
 * @param changedPaths From the project's root. Those of other kinds of file are ignored.
 */
export function refreshAssets(engine: Engine, changedPaths: Iterable<string>): Promise<void> {
  const changed = new Set([...changedPaths].map((path) => `/${normalizePath(path)}`));
  const queue = engine.service(RefreshQueue);
  const done = queue.last.then(() => new AssetRefresh(engine, changed).run());
  queue.last = done.catch(() => {});
  engine.background.track(queue.last);
  return done;
}
