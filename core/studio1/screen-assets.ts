import { folderOf } from '../assets/paths.ts';
import type { Engine } from '../engine.ts';
import { CsbAssets } from '../studio/csb-assets.ts';
import type { Fields } from '../studio/export-file.ts';
import type { ImageSource } from '../ui/widget-image.ts';

const ATLAS_FRAME = 1;

/** Finds what one screen names, which it does from its own folder. */
export class ScreenAssets {
  readonly folder: string;
  private readonly assets: CsbAssets;

  /** @param isEarly Whether it is from before version 0.2.5, in which a resource is a bare name. */
  constructor(
    readonly engine: Engine,
    name: string,
    readonly isEarly: boolean,
  ) {
    this.folder = folderOf(name);
    this.assets = new CsbAssets(engine, name);
  }

  /** Cocos looks for a binary file's atlases in the search paths alone, so either place will do. */
  loadAtlas(plist: string): void {
    this.assets.loadAtlas(this.besideScreen(plist));
  }

  /** The name of the file beside the screen, if there is one, and otherwise the name as it is. */
  besideScreen(name: string): string {
    return name !== '' && this.engine.files.find(this.folder + name) !== undefined ? this.folder + name : name;
  }

  image(options: Fields, key: string, earlyKey = key): ImageSource | undefined {
    const { path, isFrame } = this.resource(options, key, earlyKey);
    const type = isFrame ? ATLAS_FRAME : 0;
    return path === '' ? undefined : this.assets.image({ path: isFrame ? path : this.folder + path, plist: '', type });
  }

  file(options: Fields, key: string): string | undefined {
    const { path } = this.resource(options, key, key);
    return path === '' ? undefined : this.assets.file(this.folder + path);
  }

  private resource(options: Fields, key: string, earlyKey: string): { path: string; isFrame: boolean } {
    if (this.isEarly) return { path: options.text(earlyKey), isFrame: options.flag('useMergedTexture') };
    const data = options.object(`${key}Data`);
    return { path: data.text('path'), isFrame: data.integer('resourceType') === ATLAS_FRAME };
  }
}
