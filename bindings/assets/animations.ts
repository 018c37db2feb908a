import { Animation, AnimationCache, AnimationFrame } from '../../core/assets/animation.ts';
import { asDict, type PlistDict, type PlistValue } from '../../core/assets/plist.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { plistTable } from './plist-table.ts';

const picture = t.object(SpriteFrame);
const steps = t.list(t.object(AnimationFrame));
const animation = t.object(Animation);
const delay = t.optional(t.number, 0);
const loops = t.optional(t.integer, 1);
const userInfo = t.mapped<PlistValue, Readonly<Record<string, unknown>>>(
  plistTable,
  asDict,
  (info) => info as PlistDict,
);

function addFile(self: Animation, file: string, lua: Binder): void {
  const frame = lua.engine.service(SpriteFrameCache).forFile(file);
  if (frame) self.add(frame);
}

function init(self: Animation, frames: readonly AnimationFrame[], seconds: number, count: number): boolean {
  self.frames = frames;
  self.delayPerUnit = seconds;
  self.loops = count;
  return true;
}

const addPlist = (self: AnimationCache, file: string): void => self.addFile(file);

export const animationFrameClass = defineClass(
  'cc.AnimationFrame',
  AnimationFrame,
  'cc.Ref',
  'One step of an animation.',
)
  .constructs(
    'create',
    'From a picture, its units of delay and what to announce.',
    [picture, t.optional(t.number, 1), t.optional(userInfo)],
    (_, frame, units, info) => new AnimationFrame(frame, units, info),
  )
  .constructs('new', 'A step with no picture.', [], ({ engine }) => new AnimationFrame(engine.whiteFrame, 0))
  .query(
    'initWithSpriteFrame',
    'Takes the arguments of create.',
    [picture, t.number, userInfo],
    t.boolean,
    (self, frame, units, info) => {
      self.spriteFrame = frame;
      self.delayUnits = units;
      self.userInfo = info;
      return true;
    },
  )
  .mutates()
  .query('clone', 'A copy.', [], t.object(AnimationFrame), (self) => self.clone())
  .creates()
  .property('SpriteFrame', 'The picture.', picture, 'spriteFrame')
  .property('DelayUnits', "How long it shows, in the animation's units.", t.number, 'delayUnits')
  .property('UserInfo', 'What to announce when it shows.', userInfo, 'userInfo');

export const animationClass = defineClass(
  'cc.Animation',
  Animation,
  'cc.Ref',
  'Pictures and their timing, for cc.Animate.',
)
  .constructs('new', 'An empty animation.', [], () => new Animation())
  .constructs(
    'create',
    'From animation frames, seconds to a unit, and loops.',
    [t.optional(steps, []), delay, loops],
    (_, frames, seconds, count) => new Animation(frames, seconds, count),
  )
  .constructs(
    'createWithSpriteFrames',
    'From pictures, seconds to each, and loops.',
    [t.list(picture), delay, loops],
    (_, frames, seconds, count) =>
      new Animation(
        frames.map((frame) => new AnimationFrame(frame)),
        seconds,
        count,
      ),
  )
  .query('initWithAnimationFrames', 'Takes the arguments of create.', [steps, delay, loops], t.boolean, init)
  .mutates()
  .query(
    'initWithSpriteFrames',
    'Takes those of createWithSpriteFrames.',
    [t.list(picture), delay, loops],
    t.boolean,
    (self, frames, seconds, count) =>
      init(
        self,
        frames.map((frame) => new AnimationFrame(frame)),
        seconds,
        count,
      ),
  )
  .mutates()
  .query('clone', 'A copy that shares the frames.', [], animation, (self) => self.clone())
  .creates()
  .method('addSpriteFrame', 'Appends a picture.', [picture], (self, frame) => self.add(frame))
  .method('addSpriteFrameWithFile', 'Appends an image file, if it can be read.', [t.string], addFile)
  .method(
    'addSpriteFrameWithTexture',
    'Appends part of a texture.',
    [t.object(Texture), t.rect],
    (self, texture, rect) => self.add(new SpriteFrame(texture, { rect })),
  )
  .property('Frames', 'The steps, in order.', steps, 'frames')
  .property('DelayPerUnit', 'Seconds to a unit of delay.', t.number, 'delayPerUnit')
  .property(
    'Loops',
    'How many times it plays. It is unsigned, so -1 is as good as endless.',
    t.mapped(t.integer, Number, (count) => count >>> 0),
    'loops',
  )
  .getter('TotalDelayUnits', 'The units of one loop.', t.number, 'totalDelayUnits')
  .getter('Duration', 'The seconds of one loop.', t.number, 'duration')
  .method(
    'setRestoreOriginalFrame',
    'Has a sprite go back to its earlier picture afterwards.',
    [t.boolean],
    (self, restore) => (self.restoreOriginalFrame = restore),
  )
  .query('getRestoreOriginalFrame', 'Whether it does.', [], t.boolean, (self) => self.restoreOriginalFrame);

export const animationCacheClass = defineClass('cc.AnimationCache', AnimationCache, undefined, 'Animations by name.')
  .constructs('getInstance', 'The one cache.', [], (lua) => lua.engine.service(AnimationCache))
  .pure()
  .constructs('new', 'Another cache.', [], (lua) => new AnimationCache(lua.engine))
  .static('destroyInstance', 'Empties the cache.', [], t.none, (lua) => lua.engine.service(AnimationCache).clear())
  .method(
    'addAnimation',
    'Caches an animation, replacing any of that name.',
    [animation, t.string],
    (self, added, name) => self.add(name, added),
  )
  .query('getAnimation', 'The animation of a name, or nil.', [t.string], t.optional(animation), (self, name) =>
    self.get(name),
  )
  .method('removeAnimation', 'Forgets a name.', [t.string], (self, name) => self.remove(name))
  .method('addAnimations', 'Adds the animations of a plist, and the atlases that it names.', [t.string], addPlist)
  .method(
    'addAnimationsWithDictionary',
    "The same, from a plist's content and its name.",
    [plistTable, t.optional(t.string, '')],
    (self, plist, name) => self.addDictionary(asDict(plist), name),
  );
