import { PackedImages } from '../assets/packed-images.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import type { FrameName } from './ccb-values.ts';

/** Finds what one ccbi file names, under the reader's root path. A node does without what is missing, with one warning. */
export class CcbAssets {
  private readonly sheets = new Map<string, boolean>();
  private readonly warnings = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly fileName: string,
    private readonly rootPath: string,
  ) {}

  file(name: string): string | undefined {
    if (name === '') return undefined;
    const path = this.rootPath + name;
    return this.engine.files.find(path) === undefined ? this.warn(`"${path}", which cannot be found`) : path;
  }

  frame({ sheet, name }: FrameName): SpriteFrame | undefined {
    if (name === '') return undefined;
    const frames = this.engine.service(SpriteFrameCache);
    if (sheet === '') {
      const packed = this.engine.service(PackedImages).frameFor(this.rootPath + name);
      return packed ?? (this.file(name) === undefined ? undefined : frames.forFile(this.rootPath + name));
    }
    if (!this.sheets.has(sheet)) {
      const path = this.file(sheet);
      this.sheets.set(sheet, path !== undefined && frames.addAtlas(path) !== undefined);
    }
    const frame = frames.get(name);
    return frame || !this.sheets.get(sheet) ? frame : this.warn(`the frame "${name}", which "${sheet}" lacks`);
  }

  warn(what: string): undefined {
    if (!this.warnings.has(what)) this.engine.warn(`"${this.fileName}" uses ${what}`);
    this.warnings.add(what);
  }
}
