import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { Resource, swapRef } from '../ref.ts';
import { folderOf } from './paths.ts';
import { asArray, asBoolean, asDict, asNumber, asString, isDict, parsePlistDict, type PlistDict } from './plist.ts';
import { SpriteFrameCache } from './sprite-frame-cache.ts';
import type { SpriteFrame } from './sprite-frame.ts';

/** One step of an animation. It retains its sprite frame while it is retained itself. */
export class AnimationFrame extends Resource {
  /**
   * @param delayUnits How long it shows, in the animation's units.
   * @param userInfo What to announce when it shows.
   */
  constructor(
    private frame: SpriteFrame,
    public delayUnits = 1,
    public userInfo: Readonly<Record<string, unknown>> = {},
  ) {
    super();
  }

  get spriteFrame(): SpriteFrame {
    return this.frame;
  }
  set spriteFrame(frame: SpriteFrame) {
    this.frame = this.referenceCount > 0 ? swapRef(this.frame, frame) : frame;
  }

  clone(): AnimationFrame {
    return new AnimationFrame(this.frame, this.delayUnits, this.userInfo);
  }

  protected override acquire(): void {
    this.frame.retain();
  }

  protected override dispose(): void {
    this.frame.release();
  }
}

/** Sprite frames and their timing, for an action to play. It retains its frames while it is retained itself. */
export class Animation extends Resource {
  /** Whether a sprite goes back to its original frame afterwards. */
  restoreOriginalFrame = false;
  private steps: AnimationFrame[];

  /** @param delayPerUnit In seconds. */
  constructor(
    frames: readonly AnimationFrame[] = [],
    public delayPerUnit = 0,
    public loops = 1,
  ) {
    super();
    this.steps = [...frames];
  }

  get frames(): readonly AnimationFrame[] {
    return this.steps;
  }
  set frames(frames: readonly AnimationFrame[]) {
    if (this.referenceCount > 0) {
      for (const frame of frames) frame.retain();
      this.dispose();
    }
    this.steps = [...frames];
  }

  get totalDelayUnits(): number {
    return this.steps.reduce((sum, frame) => sum + frame.delayUnits, 0);
  }

  /** The seconds of one loop. */
  get duration(): number {
    return this.totalDelayUnits * this.delayPerUnit;
  }

  /** Appends a sprite frame that shows for one unit. */
  add(spriteFrame: SpriteFrame): void {
    const frame = new AnimationFrame(spriteFrame);
    this.steps.push(this.referenceCount > 0 ? frame.retain() : frame);
  }

  clone(): Animation {
    const copy = new Animation(this.steps, this.delayPerUnit, this.loops);
    copy.restoreOriginalFrame = this.restoreOriginalFrame;
    return copy;
  }

  protected override acquire(): void {
    for (const frame of this.steps) frame.retain();
  }

  protected override dispose(): void {
    for (const frame of this.steps) frame.release();
  }
}

/** Animations by name. */
export class AnimationCache {
  private readonly animations = new Map<string, Animation>();

  constructor(private readonly engine: Engine) {}

  get(name: string): Animation | undefined {
    return this.animations.get(name);
  }

  /** Replaces any of that name. */
  add(name: string, animation: Animation): void {
    this.animations.set(name, swapRef(this.animations.get(name), animation));
  }

  remove(name: string): void {
    this.animations.get(name)?.release();
    this.animations.delete(name);
  }

  clear(): void {
    for (const name of this.animations.keys()) this.remove(name);
  }

  /** Adds the animations of a plist, and the atlases that it names. A bad file gives a warning. */
  addFile(name: string): void {
    const { files } = this.engine;
    this.attempt(name, () => this.read(parsePlistDict(files.read(files.locate(name))), name));
  }

  /** As `addFile`, for the content of the file `name`. */
  addDictionary(plist: PlistDict, name: string): void {
    this.attempt(name, () => this.read(plist, name));
  }

  private attempt(name: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.engine.warn(`cannot load animations "${name}": ${messageOf(error)}`);
    }
  }

  private read({ animations, properties }: PlistDict, file: string): void {
    if (!isDict(animations)) throw new Error('it has no "animations" dictionary');
    const format = asNumber(asDict(properties).format, 1);
    if (format !== 1 && format !== 2) throw new Error(`its format is ${format}; formats 1 and 2 can be read`);
    const spriteFrames = this.engine.service(SpriteFrameCache);
    for (const sheet of asArray(asDict(properties).spritesheets))
      spriteFrames.addAtlas(folderOf(file) + asString(sheet));

    for (const [name, value] of Object.entries(animations)) {
      const entry = asDict(value);
      const frames = asArray(entry.frames).flatMap((step) => {
        const { spriteframe, delayUnits, notification } = isDict(step) ? step : ({ spriteframe: step } as PlistDict);
        const spriteFrame = spriteFrames.get(asString(spriteframe));
        if (spriteFrame) return [new AnimationFrame(spriteFrame, asNumber(delayUnits, 1), asDict(notification))];
        this.engine.warn(`${file}: animation "${name}" names "${asString(spriteframe)}", which is not a cached frame`);
        return [];
      });
      if (frames.length === 0) {
        this.engine.warn(`${file}: animation "${name}" has no frames, and is left out`);
        continue;
      }
      const animation = new Animation(frames, asNumber(entry.delayPerUnit ?? entry.delay), asNumber(entry.loops, 1));
      animation.restoreOriginalFrame = asBoolean(entry.restoreOriginalFrame);
      this.add(name, animation);
    }
  }
}
