import { AsyncLoader } from '../assets/async-loader.ts';
import { SpriteFrameCache } from '../assets/sprite-frame-cache.ts';
import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { Resource } from '../ref.ts';
import type { Texture } from '../render/texture.ts';
import { isParticleFile, listedAtlases, parseArmatureFile } from './armature-file.ts';
import type { AnimationData, ArmatureData, ArmatureFile, TextureData } from './data.ts';

export interface AtlasNames {
  readonly plist: string;
  readonly image: string;
}

/** What uses a file's data, and follows when the file changes. */
export interface DataUser {
  readonly armatureData: ArmatureData;
  /** @param file That of `armatureData`, if it has been read again. */
  filesChanged(file: ArmatureFile | undefined): void;
}

/** What was added for one file, and goes when the file is removed. */
class FileRecord {
  isRead = false;
  /** Whether the atlases are those that the file lists. */
  loadsAtlases = false;
  readonly entries: { readonly table: Map<string, unknown>; readonly name: string }[] = [];
  /** By plist. They are retained, so that they do not count as unused before an armature is made. */
  readonly frames = new Map<string, SpriteFrame[]>();
}

interface Request {
  readonly name: string;
  readonly atlas: AtlasNames | undefined;
  readonly done: (fraction: number) => void;
}

/** The data of the armature files that have been loaded, by the names inside them. */
export class ArmatureDataManager extends Resource {
  readonly armatures = new Map<string, ArmatureData>();
  readonly animations = new Map<string, AnimationData>();
  readonly textures = new Map<string, TextureData>();
  readonly users = new Set<DataUser>();
  /** Whether the last file was loaded with the atlases that it lists. */
  loadsAtlases = false;
  private readonly records = new Map<string, FileRecord>();
  private readonly requests: Request[] = [];
  private requestsDone = 0;

  constructor(private readonly engine: Engine) {
    super();
    engine.events.on('assetsChanged', (paths) => this.refresh(paths));
  }

  /**
   * Reads a file, unless it has been read. A bad file gives a warning and adds nothing.
   * @param atlas Takes the place of the atlases that the file lists.
   */
  load(name: string, atlas?: AtlasNames): void {
    this.loadsAtlases = !atlas;
    const file = this.records.get(name)?.isRead
      ? undefined
      : this.read(name, `cannot load the armature file "${name}"`);
    if (file) this.install(name, file, !atlas);
    if (atlas) this.addAtlas(atlas, name);
  }

  /**
   * Loads one file in each frame, and calls back when its images are ready. A file that is known calls back at once.
   * @param done Gets the fraction of the waiting files that is loaded.
   */
  loadLater(name: string, atlas: AtlasNames | undefined, done: (fraction: number) => void): void {
    this.loadsAtlases = !atlas;
    if (atlas) this.addAtlas(atlas, name);
    if (this.records.get(name)?.isRead) done(this.progress);
    else if (this.requests.push({ name, atlas, done }) === 1) this.engine.background.post(() => this.loadNext());
  }

  /** Adds an entry to one of the tables, which then goes with a file. */
  add<T>(table: Map<string, T>, name: string, data: T, file: string): void {
    table.set(name, data);
    if (file !== '') this.recordOf(file).entries.push({ table, name });
  }

  addAtlas({ plist, image }: AtlasNames, file: string): void {
    const cache = this.engine.service(SpriteFrameCache);
    const { frames } = this.recordOf(file);
    if (!cache.addAtlas(plist, image) || frames.has(plist)) return;
    const names = cache.atlases.get(this.engine.files.locate(plist))?.names ?? [];
    frames.set(
      plist,
      names.flatMap((name) => cache.get(name)?.retain() ?? []),
    );
  }

  /** Armatures that were made from the file live on. */
  unload(name: string): void {
    const record = this.records.get(name);
    if (!record) return;
    this.records.delete(name);
    for (const entry of record.entries) entry.table.delete(entry.name);
    for (const [plist, frames] of record.frames) {
      const isShared = [...this.records.values()].some((other) => other.frames.has(plist));
      if (!isShared) this.engine.service(SpriteFrameCache).removeAtlas(plist);
      for (const frame of frames) frame.release();
    }
  }

  clear(): void {
    for (const name of this.records.keys()) this.unload(name);
    for (const table of [this.armatures, this.animations, this.textures]) table.clear();
  }

  private get progress(): number {
    const total = this.requestsDone + this.requests.length;
    return total === 0 ? 1 : this.requestsDone / total;
  }

  private loadNext(): void {
    const [{ name, atlas, done }] = this.requests;
    this.load(name, atlas);
    const frames = [...(this.records.get(name)?.frames.values() ?? [])].flat();
    const waits: (Texture | undefined)[] = [...new Set(frames.map((frame) => frame.texture))];
    const finish = (): void => {
      this.requests.shift();
      this.requestsDone++;
      const { progress } = this;
      if (this.requests.length > 0) this.engine.background.post(() => this.loadNext());
      else this.requestsDone = 0;
      done(progress);
    };
    if (waits.length === 0) return finish();
    let left = waits.length;
    const arrived = (): void => (--left === 0 ? finish() : undefined);
    for (const texture of waits)
      this.engine.service(AsyncLoader).add({ name, texture, done: arrived, cancelled: arrived });
  }

  private recordOf(name: string): FileRecord {
    let record = this.records.get(name);
    if (!record) this.records.set(name, (record = new FileRecord()));
    return record;
  }

  private read(name: string, failure: string): ArmatureFile | undefined {
    const { files } = this.engine;
    try {
      return parseArmatureFile(name, files.read(files.locate(name)));
    } catch (error) {
      this.engine.warn(`${failure}: ${messageOf(error)}`);
      return undefined;
    }
  }

  private install(name: string, file: ArmatureFile, loadsAtlases: boolean): void {
    const { files } = this.engine;
    const record = Object.assign(this.recordOf(name), { isRead: true, loadsAtlases });
    for (const data of file.armatures) this.add(this.armatures, data.name, data, name);
    for (const data of file.animations) this.add(this.animations, data.name, data, name);
    for (const data of file.textures) this.add(this.textures, data.name, data, name);
    for (const atlas of record.loadsAtlases ? listedAtlases(name, file) : []) {
      // A game may have converted the atlas, and load it itself. A frame that is still missing is named when it is used.
      const plist = files.find(atlas.image) && files.find(atlas.plist);
      if (plist && !isParticleFile(files.read(plist))) this.addAtlas(atlas, name);
    }
  }

  private refresh(paths: ReadonlySet<string>): void {
    const users = [...this.users];
    const fresh = new Map<string, ArmatureFile>();
    for (const name of new Set([...this.records.keys(), ...users.map(({ armatureData }) => armatureData.file)])) {
      if (name === '' || !paths.has(this.engine.files.find(name) ?? '')) continue;
      const file = this.read(name, `cannot update "${name}", so the old armature stays`);
      const record = this.records.get(name);
      if (file) fresh.set(name, file);
      if (!file || !record?.isRead) continue;
      for (const entry of record.entries.splice(0)) entry.table.delete(entry.name);
      this.install(name, file, record.loadsAtlases);
    }
    for (const user of users) {
      const { file } = user.armatureData;
      try {
        if (this.users.has(user)) user.filesChanged(fresh.get(file));
      } catch (error) {
        // How armatures nest shows only as they are made, and must not hold up the rest of a reload.
        this.engine.warn(`cannot update an armature of "${file}": ${messageOf(error)}`);
      }
    }
  }
}
