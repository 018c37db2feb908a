import { type ImageUpdates, RefreshHooks } from '../assets/refresh.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import type { Texture } from '../render/texture.ts';
import type { SkeletonAsset } from './skeleton-asset.ts';
import { boundsError, SkeletonCache, type SkeletonContents } from './skeleton-cache.ts';
import type { LoadedSkeleton } from './skeleton-painter.ts';

export interface ReloadableNode {
  readonly content: LoadedSkeleton;
  reload(asset: SkeletonAsset, textures: readonly Texture[]): void;
}

interface Update extends SkeletonContents {
  readonly textures: readonly Texture[];
}

/** Puts changed skeletons on the nodes that show them. A skeleton, its atlas and its images change together or not at all. */
export class SkeletonReloader {
  readonly nodes = new Set<ReloadableNode>();
  /** The images that have changed and keep their old art, because the rest of their skeleton was refused. */
  private heldBack = new Set<string>();
  private readonly cache: SkeletonCache;

  constructor(private readonly engine: Engine) {
    this.cache = engine.service(SkeletonCache);
    engine.service(RefreshHooks).hooks.push((changed, images) => this.prepare(changed, images));
  }

  private async prepare(changedNow: ReadonlySet<string>, images: ImageUpdates): Promise<() => void> {
    const changed = new Set([...changedNow, ...this.heldBack]);
    for (const path of this.heldBack) await images.renew(path);
    this.heldBack = new Set();
    const updates = new Map<SkeletonAsset, Update>();
    const shown = new Map(
      [...this.nodes].map(({ content }) => [content.asset, content.textures.map(({ path }) => path)]),
    );
    for (const [asset, pages] of shown) {
      const { skeleton, atlas } = asset.files;
      const isGone = !this.engine.files.exists(skeleton) || !this.engine.files.exists(atlas);
      if (isGone || ![skeleton, atlas, ...pages].some((path) => changed.has(path))) continue;
      try {
        updates.set(asset, await this.read(asset, pages, changed, images));
      } catch (error) {
        this.engine.warn(`cannot update ${skeleton.slice(1)}, so the old skeleton stays: ${messageOf(error)}`);
        for (const path of pages) if (changed.has(path)) this.heldBack.add(path);
      }
    }
    for (const path of this.heldBack) images.keep(path);
    return () => this.commit(updates);
  }

  private async read(
    { files }: SkeletonAsset,
    oldPages: readonly string[],
    changed: ReadonlySet<string>,
    images: ImageUpdates,
  ): Promise<Update> {
    const contents = this.cache.read(files);
    const textures = this.cache.pagesOf(files, contents.atlas);
    const sizes = [];
    for (const { path, pixelWidth: width, pixelHeight: height } of textures) {
      const size = oldPages.includes(path) && !changed.has(path) ? { width, height } : await images.renew(path);
      if (!size) throw new Error(`its image ${path.slice(1)} cannot be loaded`);
      sizes.push(size);
    }
    const problem = boundsError(files, contents.atlas, sizes);
    if (problem) throw new Error(problem);
    return { ...contents, textures };
  }

  /** It looks at every node, since one that was made while the update was read has its images' old sizes. */
  private commit(updates: ReadonlyMap<SkeletonAsset, Update>): void {
    for (const node of Array.from(this.nodes)) {
      const { asset: old, textures: oldTextures } = node.content;
      const update = updates.get(old);
      const textures = update?.textures ?? oldTextures;
      const asset = this.cache.assetOf(old.files, update ?? old, textures);
      if (asset !== old || textures.some((texture, i) => texture !== oldTextures[i])) node.reload(asset, textures);
    }
  }
}
