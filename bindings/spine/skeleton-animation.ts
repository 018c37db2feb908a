import type { Animation } from '../../core/spine/animation.ts';
import { SkeletonAnimation } from '../../core/spine/skeleton-animation.ts';
import { TRACK_EVENTS, TrackEntry } from '../../core/spine/track-entry.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { eventNumbered, handler, isLegacyGame, setEntryListener, setListener } from './listeners.ts';
import { withCreators } from './skeleton-renderer.ts';

const entry = t.object(TrackEntry);
const animation = t.record<Pick<Animation, 'name' | 'duration'>>('{ name: string, duration: number }', {
  name: t.string,
  duration: t.number,
});

function newNode(lua: Binder): SkeletonAnimation {
  const node = new SkeletonAnimation(lua.engine);
  node.state.isLegacy = isLegacyGame(lua);
  return node;
}

export const skeletonAnimationClass = withCreators(
  defineClass('sp.SkeletonAnimation', SkeletonAnimation, 'sp.SkeletonRenderer', "Plays a Spine skeleton's animations."),
  ['create', 'createWithFile', 'createWithJsonFile', 'createWithBinaryFile'],
  newNode,
)
  .method(
    'setAnimation',
    'Plays an animation on a track, looped or not, in place of what plays and waits there.',
    [t.integer, t.string, t.optional(t.boolean, false)],
    (self, track, name, loop) => {
      const found = self.animationNamed(name);
      if (found) self.state.set(track, found, loop);
    },
  )
  .method(
    'addAnimation',
    'Queues an animation. It starts some seconds after the one before it starts; with 0 or less, after that is complete.',
    [t.integer, t.string, t.optional(t.boolean, false), t.optional(t.number, 0)],
    (self, track, name, loop, delay) => {
      const found = self.animationNamed(name);
      if (found) self.state.add(track, found, loop, delay);
    },
  )
  .query(
    'setEmptyAnimation',
    'Mixes a track out to the setup pose, over some seconds.',
    [t.integer, t.number],
    entry,
    (self, track, mix) => self.state.set(track, undefined, false, mix),
  )
  .mutates()
  .query(
    'addEmptyAnimation',
    'Queues the same, with a delay as addAnimation has.',
    [t.integer, t.number, t.optional(t.number, 0)],
    entry,
    (self, track, mix, delay) => self.state.add(track, undefined, false, delay, mix),
  )
  .mutates()
  .method('setEmptyAnimations', 'Mixes every track out.', [t.number], (self, mix) => self.state.setAllEmpty(mix))
  .method('clearTrack', 'Empties a track, and leaves the pose as it is.', [t.optional(t.integer, 0)], (self, track) =>
    self.state.clear(track),
  )
  .method('clearTracks', 'Empties every track.', [], (self) => self.state.clear())
  .method(
    'setMix',
    'Sets the seconds over which one animation fades into another.',
    [t.string, t.string, t.number],
    (self, from, to, seconds) =>
      self.animationNamed(from) && self.animationNamed(to) && self.state.setMix(from, to, seconds),
  )
  .query('findAnimation', 'The animation of a name, or nil.', [t.string], t.optional(animation), (self, name) =>
    self.content.asset.data.animations.get(name),
  )
  .query('getCurrent', 'What plays on a track, or nil.', [t.optional(t.integer, 0)], t.optional(entry), (self, track) =>
    self.state.current(track),
  )
  .method(
    'setUpdateOnlyIfVisible',
    'Whether time stands still while it is hidden.',
    [t.boolean],
    (self, only) => (self.updatesOnlyIfVisible = only),
  )
  .method(
    'registerSpineEventHandler',
    'Calls back with each event of one sp.EventType: a table of type, trackIndex, animation, loopCount and eventData.',
    [handler, t.integer],
    (self, fn, type, lua) => setListener(self, eventNumbered(self, type), fn, lua),
  )
  .method('unregisterSpineEventHandler', 'Ends those calls.', [t.integer], (self, type, lua) =>
    setListener(self, eventNumbered(self, type), undefined, lua),
  );

for (const type of TRACK_EVENTS) {
  const name = `${type[0].toUpperCase()}${type.slice(1)}Listener`;
  skeletonAnimationClass
    .method(`set${name}`, `Sets the handler of "${type}", or removes it.`, [t.optional(handler)], (self, fn, lua) =>
      setListener(self, type, fn, lua),
    )
    .method(
      `setTrack${name}`,
      'The same, for one entry of a track.',
      [entry, t.optional(handler)],
      (self, of, fn, lua) => setEntryListener(self, of, type, fn, lua),
    );
}

for (const [name, key, doc] of [
  ['Pre', 'beforeWorld', 'Calls back in each update, when updateBone can override the animations.'],
  ['Post', 'afterWorld', 'Calls back in each update, when the bones are in place.'],
] as const) {
  const listener = t.optional(t.callback([]));
  skeletonAnimationClass.method(`set${name}UpdateWorldTransformsListener`, doc, [listener], (self, fn, lua) => {
    lua.disown(self, key);
    self[key] = fn?.ownedBy(self, key);
  });
}

export const trackEntryClass = defineClass('sp.TrackEntry', TrackEntry, undefined, 'One playing of an animation.')
  .query('getAnimation', 'What it plays, or nil.', [], t.optional(animation), (self) => self.animation)
  .getter('TrackIndex', 'Its track.', t.integer, 'trackIndex')
  .getter('Loop', 'Whether it repeats.', t.boolean, 'loop')
  .getter('TrackTime', 'The seconds that it has played, over all its loops.', t.number, 'time');
