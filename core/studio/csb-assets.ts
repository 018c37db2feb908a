import { PackedImages } from '../assets/packed-images.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { Engine } from '../engine.ts';
import type { ImageSource } from '../ui/widget-image.ts';
import type { ResourceData } from './csb-options.ts';

const ATLAS_FRAME = 1;

/** Finds what one csb file names. As in Cocos, a node does without what is missing; here a warning says so, once. */
export class CsbAssets {
  private readonly missed = new Set<string>();

  constructor(
    readonly engine: Engine,
    private readonly csbName: string,
  ) {}

  file(path: string): string | undefined {
    return path !== '' && this.engine.files.find(path) !== undefined ? path : this.miss(path);
  }

  loadAtlas(plist: string): void {
    if (this.file(plist)) this.engine.service(SpriteFrameCache).addAtlas(plist);
  }

  image({ path, plist, type }: ResourceData): ImageSource | undefined {
    if (path === '') return undefined;
    const frames = this.engine.service(SpriteFrameCache);
    if (type !== ATLAS_FRAME && this.isImageFile(path)) return { name: path, kind: 'file' };
    if (type === ATLAS_FRAME && !frames.get(path)) this.loadAtlas(plist);
    return frames.get(path) ? { name: path, kind: 'frame' } : this.miss(path);
  }

  private isImageFile(path: string): boolean {
    const { engine } = this;
    return engine.files.find(path) !== undefined || engine.service(PackedImages).frameFor(path) !== undefined;
  }

  private miss(path: string): undefined {
    if (path === '' || this.missed.has(path)) return;
    this.missed.add(path);
    this.engine.warn(`"${this.csbName}" uses "${path}", which cannot be found`);
  }
}
