import CRC32 from 'crc-32';
import { WRITABLE_PATH } from '../assets/files.ts';
import { folderOf } from '../assets/paths.ts';
import type { Project } from '../assets/project.ts';
import { TextureCache } from '../assets/texture-cache.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Size } from '../math/geometry.ts';
import type { Texture } from '../render/texture.ts';
import { liesWithin, regionsError } from './attachment-images.ts';
import { type Atlas, readAtlas } from './read/atlas.ts';
import { readSkeleton } from './read/skeleton-file.ts';
import { SkeletonAsset, type SkeletonFiles } from './skeleton-asset.ts';
import type { SkeletonData } from './skeleton-data.ts';

/** Of the files whose results are kept for nodes to come. What a node shows is kept whatever its size. */
const MAX_KEPT_BYTES = 16 * 2 ** 20;

export type SkeletonContents = Pick<SkeletonAsset, 'data' | 'atlas'>;

interface Parsed<T extends object> {
  readonly content: WeakRef<T>;
  readonly size: number;
  readonly checksum: number;
  /** The project in which the file is known to be the same. */
  readonly project: WeakRef<Project>;
}

/** Names the first region that does not lie within its page. */
export function boundsError(paths: SkeletonFiles, atlas: Atlas, sizes: readonly Size[]): string | undefined {
  const [name, region] = [...atlas.regions].find(([, each]) => !liesWithin(each, sizes[each.page])) ?? [];
  if (!region) return undefined;
  const { width, height } = sizes[region.page];
  return `${paths.atlas.slice(1)}: region "${name}" lies outside ${atlas.pages[region.page].name} (${width}x${height})`;
}

/** Reads each skeleton and atlas once. Games make and destroy the same effects over and over. */
export class SkeletonCache {
  private readonly skeletons = new Map<string, Parsed<SkeletonData>>();
  private readonly atlases = new Map<string, Parsed<Atlas>>();
  private readonly assets = new WeakMap<SkeletonData, WeakMap<Atlas, SkeletonAsset>>();
  /** With the size of each one's file. The one that was used last comes last. */
  private readonly kept = new Map<object, number>();
  private keptBytes = 0;

  constructor(private readonly engine: Engine) {}

  /** A bad file gives a warning and `undefined`. */
  load(skeleton: string, atlas: string): { asset: SkeletonAsset; textures: Texture[] } | undefined {
    const { files } = this.engine;
    try {
      const paths = {
        skeleton: files.locate(skeleton),
        atlas: ofAtlas(atlas, () => files.locate(atlas)),
        folder: folderOf(atlas),
      };
      const contents = this.read(paths);
      const textures = this.pagesOf(paths, contents.atlas);
      return { asset: this.assetOf(paths, contents, textures), textures };
    } catch (error) {
      this.engine.warn(`cannot load skeleton "${skeleton}": ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Throws if a file is bad, or the two do not fit. */
  read(paths: SkeletonFiles): SkeletonContents {
    const data = this.parse(this.skeletons, paths.skeleton, readSkeleton);
    const atlas = ofAtlas(paths.atlas.slice(1), () => this.parse(this.atlases, paths.atlas, readAtlas));
    const problem = !this.assets.get(data)?.has(atlas) && regionsError(data, atlas, paths.atlas.slice(1));
    if (problem) throw new Error(problem);
    return { data, atlas };
  }

  /** Throws if an image is missing or bad. */
  pagesOf(paths: SkeletonFiles, { pages }: Atlas): Texture[] {
    return pages.map(({ name, sampling }) => {
      const path = this.engine.files.find(paths.folder + name) ?? folderOf(paths.atlas) + name;
      const texture = this.engine.service(TextureCache).load(path);
      if (!texture) throw new Error(`the image "${name}" of ${paths.atlas.slice(1)} cannot be loaded`);
      const keys = Object.keys(sampling) as (keyof typeof sampling)[];
      if (keys.some((key) => texture.sampling[key] !== sampling[key])) texture.sampling = sampling;
      return texture;
    });
  }

  assetOf(paths: SkeletonFiles, { data, atlas }: SkeletonContents, pages: readonly Texture[]): SkeletonAsset {
    const sizes = pages.map(({ pixelWidth: width, pixelHeight: height }) => ({ width, height }));
    const byAtlas = this.assets.get(data) ?? new WeakMap<Atlas, SkeletonAsset>();
    const known = byAtlas.get(atlas);
    if (known?.pageSizes.every(({ width, height }, i) => width === sizes[i].width && height === sizes[i].height))
      return known;
    const problem = boundsError(paths, atlas, sizes);
    if (problem) this.engine.warn(problem);
    const asset = new SkeletonAsset(paths, data, atlas, sizes);
    this.assets.set(data, byAtlas.set(atlas, asset));
    return asset;
  }

  /** A file is read again only if it may have changed, and parsed again only if it has. */
  private parse<T extends object>(results: Map<string, Parsed<T>>, path: string, read: (bytes: Uint8Array) => T): T {
    const { files } = this.engine;
    const known = results.get(path);
    const content = known?.content.deref();
    if (known && content && known.project.deref() === files.project && !path.startsWith(WRITABLE_PATH)) {
      return this.keep(content, known.size);
    }
    const bytes = files.read(path);
    const [size, checksum] = [bytes.length, CRC32.buf(bytes)];
    const result = content && known?.size === size && known.checksum === checksum ? content : read(bytes);
    results.set(path, { content: new WeakRef(result), size, checksum, project: new WeakRef(files.project) });
    return this.keep(result, size);
  }

  private keep<T extends object>(content: T, size: number): T {
    if (!this.kept.delete(content)) this.keptBytes += size;
    this.kept.set(content, size);
    for (const [oldest, bytes] of this.kept) {
      if (this.keptBytes <= MAX_KEPT_BYTES) break;
      this.kept.delete(oldest);
      this.keptBytes -= bytes;
    }
    return content;
  }
}

function ofAtlas<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`its atlas "${name}": ${messageOf(cause)}`, { cause });
  }
}
