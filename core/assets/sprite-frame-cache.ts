import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { swapRef } from '../ref.ts';
import type { Texture } from '../render/texture.ts';
import { type AtlasFile, type AtlasFrame, imageOf, boundsError, parseAtlas, scaleLayout } from './atlas-file.ts';
import { findPage } from './named-file.ts';
import { PackedImages } from './packed-images.ts';
import { type LoadedAtlas, SpriteFrame } from './sprite-frame.ts';
import { TextureCache } from './texture-cache.ts';

/** What warnings call a plist that is given as its content. */
const CONTENT = '(content)';

/** Sprite frames by name. */
export class SpriteFrameCache {
  /** By the full path of the plist. */
  readonly atlases = new Map<string, LoadedAtlas>();
  private readonly frames = new Map<string, SpriteFrame>();
  private readonly aliases = new Map<string, string>();
  /** The atlases' lists of names that were all found cached since a frame was last removed. */
  private readonly complete = new Set<readonly string[]>();
  /** By texture, so that they do not outlast it, and then by the packed image that each shows, or else that texture. */
  private readonly shared = new WeakMap<Texture, WeakMap<object, SpriteFrame>>();

  constructor(private readonly engine: Engine) {}

  /** A name that is already cached keeps its frame. */
  add(name: string, frame: SpriteFrame): void {
    if (!this.frames.has(name)) this.replace(name, frame);
  }

  replace(name: string, frame: SpriteFrame): void {
    this.frames.set(name, swapRef(this.frames.get(name), frame));
  }

  get(name: string): SpriteFrame | undefined {
    return this.frames.get(name) ?? this.frames.get(this.aliases.get(name) ?? name);
  }

  /** The frame of an atlas. An unknown name gives a warning and `undefined`. */
  named(name: string): SpriteFrame | undefined {
    const frame = this.get(name);
    if (!frame) this.engine.warn(`there is no sprite frame named "${name}"`);
    return frame;
  }

  /**
   * A new frame that shows an image file, from its atlas if `moonstage atlas` has packed it. A bad file gives a warning
   * and `undefined`.
   */
  forFile(name: string): SpriteFrame | undefined {
    const packed = this.engine.service(PackedImages).frameFor(name);
    if (packed) return packed;
    const texture = this.engine.service(TextureCache).load(name);
    return texture && new SpriteFrame(texture);
  }

  /** As `forFile`, but all callers get one frame, which `isShared`. */
  sharedForFile(name: string): SpriteFrame | undefined {
    const { engine, shared } = this;
    const textures = engine.service(TextureCache);
    const packed = engine.service(PackedImages).find(name);
    const texture = textures.textures.get(packed?.page ?? engine.files.find(name) ?? '');
    const known = texture && shared.get(texture)?.get(packed ?? texture);
    if (known && known.texture === texture && !textures.hasFailed(texture)) {
      // Without an owner, it has not been told if its texture was resized.
      known.frameChanged();
      return known;
    }
    const frame = this.forFile(name);
    if (!frame) return undefined;
    frame.isShared = true;
    const ofTexture = shared.get(frame.texture) ?? new WeakMap<object, SpriteFrame>();
    shared.set(frame.texture, ofTexture.set(packed && frame.origin ? packed : frame.texture, frame));
    return frame;
  }

  /**
   * Adds the frames of a plist, and gives their texture. A bad file gives a warning and `undefined`.
   * @param image By default, the one that the plist names.
   */
  addAtlas(name: string, image?: string | Texture): Texture | undefined {
    const { files } = this.engine;
    return this.attempt(name, () => {
      const path = files.locate(name);
      const first = this.hasAtlas(path) && this.frames.get(this.atlases.get(path)?.names[0] ?? '');
      if (first) return first.texture;
      const file = parseAtlas(files.read(path));
      const own = files.find(imageOf(file, name)) ?? findPage(files, path, file.textureName);
      const texture = typeof image === 'object' ? image : this.engine.service(TextureCache).load(image || own);
      if (!texture) throw new Error('its image cannot be loaded');
      const textureName = image ? undefined : file.textureName;
      const atlas = { path, textureName, texturePath: texture.path, names: this.addFrames(name, file, texture) };
      this.atlases.set(path, atlas);
      for (const each of atlas.names) {
        const frame = this.frames.get(each);
        if (frame?.texture === texture) frame.origin ??= { kind: 'atlas', atlas, name: each };
      }
      return texture;
    });
  }

  /** As `addAtlas`, for the content of a plist. */
  addAtlasContent(content: Uint8Array, texture: Texture): void {
    this.attempt(CONTENT, () => this.addFrames(CONTENT, parseAtlas(content), texture));
  }

  /** Adds one entry of an atlas, unless its name is cached, and gives the new frame. */
  addEntry({ name, aliases, layout, anchor, triangles }: AtlasFrame, texture: Texture): SpriteFrame | undefined {
    for (const alias of aliases) this.aliases.set(alias, name);
    if (this.frames.has(name)) return undefined;
    const frame = new SpriteFrame(texture, scaleLayout(layout, 1 / texture.scale));
    Object.assign(frame, { anchor, triangles });
    this.replace(name, frame);
    return frame;
  }

  /** Whether all the frames of a plist are cached. */
  hasAtlas(name: string): boolean {
    const names = this.atlases.get(this.engine.files.find(name) ?? '')?.names;
    if (names && !this.complete.has(names) && names.every((each) => this.frames.has(each))) this.complete.add(names);
    return names !== undefined && this.complete.has(names);
  }

  remove(name: string): void {
    const key = this.frames.has(name) ? name : (this.aliases.get(name) ?? name);
    this.frames.get(key)?.release();
    this.frames.delete(key);
    this.complete.clear();
  }

  removeAtlas(name: string): void {
    const { files } = this.engine;
    this.attempt(name, () => {
      const path = files.locate(name);
      const names = this.atlases.get(path)?.names ?? parseAtlas(files.read(path)).frames.map((entry) => entry.name);
      for (const each of names) this.remove(each);
      this.atlases.delete(path);
    });
  }

  removeAtlasContent(content: Uint8Array): void {
    this.attempt(CONTENT, () => parseAtlas(content).frames.forEach(({ name }) => this.remove(name)));
  }

  removeWhere(unwanted: (frame: SpriteFrame) => boolean): void {
    for (const [name, frame] of this.frames) if (unwanted(frame)) this.remove(name);
  }

  removeUnused(): void {
    this.removeWhere((frame) => frame.referenceCount === 1);
  }

  clear(): void {
    this.removeWhere(() => true);
    this.aliases.clear();
    this.atlases.clear();
  }

  /** Gives the names of those that fit the texture. */
  private addFrames(name: string, { frames }: AtlasFile, texture: Texture): string[] {
    const size = { width: texture.pixelWidth, height: texture.pixelHeight };
    const problems = frames.map((entry) => boundsError(entry, texture.path.slice(1), size));
    const fitting = frames.filter((_, i) => !problems[i]);
    const others = frames.length - fitting.length - 1;
    if (others >= 0) this.engine.warn(`${name}: ${problems.find(Boolean)}${others ? `, as do ${others} more` : ''}`);
    for (const entry of fitting) this.addEntry(entry, texture);
    return fitting.map((entry) => entry.name);
  }

  private attempt<T>(name: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.engine.warn(`cannot load atlas "${name}": ${messageOf(error)}`);
      return undefined;
    }
  }
}
