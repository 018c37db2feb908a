import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { swapRef } from '../ref.ts';
import type { Texture } from '../render/texture.ts';
import { type AtlasFile, misfit, parseAtlas, scaleLayout } from './atlas-file.ts';
import { folderOf } from './paths.ts';
import { SpriteFrame } from './sprite-frame.ts';
import { TextureCache } from './texture-cache.ts';

/** Sprite frames by name. */
export class SpriteFrameCache {
  private readonly frames = new Map<string, SpriteFrame>();
  private readonly aliases = new Map<string, string>();
  /** The names in each plist that has been added, by its full path. */
  private readonly atlases = new Map<string, readonly string[]>();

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

  /** The frame that shows an image file. A bad file gives a warning and `undefined`. */
  forFile(name: string): SpriteFrame | undefined {
    const texture = this.engine.service(TextureCache).load(name);
    return texture && new SpriteFrame(texture);
  }

  addAtlas(name: string, image?: string | Texture): Texture | undefined {
    const { files } = this.engine;
    return this.attempt(name, () => {
      const path = files.locate(name);
      if (this.hasAtlas(path)) return this.frames.get(this.atlases.get(path)?.[0] ?? '')?.texture;
      const atlas = parseAtlas(files.read(path));
      const own = atlas.textureName ? folderOf(path) + atlas.textureName : path.replace(/(\.[^./]*)?$/, '.png');
      const texture = typeof image === 'object' ? image : this.engine.service(TextureCache).load(image ?? own);
      if (texture) this.atlases.set(path, this.addFrames(name, atlas, texture));
      return texture;
    });
  }

  addAtlasContent(content: Uint8Array, texture: Texture): void {
    this.attempt('(content)', () => this.addFrames('(content)', parseAtlas(content), texture));
  }

  hasAtlas(name: string): boolean {
    return this.atlases.get(this.engine.files.find(name) ?? '')?.every((each) => this.frames.has(each)) ?? false;
  }

  remove(name: string): void {
    const key = this.frames.has(name) ? name : (this.aliases.get(name) ?? name);
    this.frames.get(key)?.release();
    this.frames.delete(key);
  }

  removeAtlas(name: string): void {
    const { files } = this.engine;
    this.attempt(name, () => this.removeAtlasContent(files.read(files.locate(name))));
  }

  removeAtlasContent(content: Uint8Array): void {
    this.attempt('(content)', () => parseAtlas(content).frames.forEach(({ name }) => this.remove(name)));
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

  private addFrames(file: string, atlas: AtlasFile, texture: Texture): string[] {
    for (const entry of atlas.frames) {
      const fault = misfit(entry, texture.path, { width: texture.pixelWidth, height: texture.pixelHeight });
      if (fault) this.engine.warn(`${file}: ${fault}`);
      const frame = new SpriteFrame(texture, scaleLayout(entry.layout, 1 / texture.scale));
      frame.anchor = entry.anchor;
      this.add(entry.name, frame);
      for (const alias of entry.aliases) this.aliases.set(alias, entry.name);
    }
    return atlas.frames.map(({ name }) => name);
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
