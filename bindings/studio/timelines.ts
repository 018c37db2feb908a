import { Node } from '../../core/scene/node.ts';
import { ActionTimeline, type AnimationInfo } from '../../core/studio/action-timeline.ts';
import type { EventKeyframe } from '../../core/studio/keyframes.ts';
import { Timeline } from '../../core/studio/timeline.ts';
import { READY } from '../compat/initializers.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { keyframe } from './keyframes.ts';

const { boolean, integer, string } = t;
const timeline = t.object(Timeline);
const call = t.callback([]);
const loops = t.optional(boolean, true);
export const maybeAction = t.optional(t.object(ActionTimeline));

const clip = t.mapped(
  t.record<{ name: string; startIndex: number; endIndex: number }>('ccs.AnimationInfo', {
    name: string,
    startIndex: integer,
    endIndex: integer,
  }),
  ({ name, startIndex: start, endIndex: end }): AnimationInfo => ({ name, start, end }),
  ({ name, start: startIndex, end: endIndex }) => ({ name, startIndex, endIndex }),
);

function show(self: Timeline, frame: number, jumped: boolean): void {
  const events: EventKeyframe[] = [];
  self.show(frame, jumped, events);
  self.action?.emitEvents(events);
}

function clipNamed(self: ActionTimeline, name: string, { engine }: Binder): AnimationInfo | undefined {
  const found = self.clips.get(name);
  if (!found) engine.warn(`there is no animation named "${name}"; there are: ${[...self.clips.keys()].join(', ')}`);
  return found;
}

const slotOf = (frame: number, key: string): string => `${frame}:${key}`;

function addFrameCall(self: ActionTimeline, frame: number, key: string, handler: Callback<[], undefined>): void {
  const calls = self.frameCalls.get(frame) ?? new Map<string, () => void>();
  self.frameCalls.set(frame, calls.set(key, handler.ownedBy(self, slotOf(frame, key))));
}

function removeFrameCall(self: ActionTimeline, frame: number, key: string, lua: Binder): void {
  const calls = self.frameCalls.get(frame);
  if (calls?.delete(key)) lua.disown(self, slotOf(frame, key));
  if (calls?.size === 0) self.frameCalls.delete(frame);
}

function removeFrameCalls(self: ActionTimeline, frame: number, lua: Binder): void {
  for (const key of self.frameCalls.get(frame)?.keys() ?? []) removeFrameCall(self, frame, key, lua);
}

function clear(self: ActionTimeline, slot: 'onEvent' | 'onLastFrame', lua: Binder): void {
  self[slot] = undefined;
  lua.disown(self, slot);
}

export const timelineClasses = [
  defineClass('ccs.Timeline', Timeline, 'cc.Ref', 'The keyframes of one property of one node.')
    .constructs('create', 'An empty timeline.', [], () => new Timeline())
    .constructs('new', 'As create.', [], () => new Timeline())
    .query('clone', 'A copy, with no node.', [], timeline, (self) => self.clone())
    .creates()
    .method('addFrame', 'Adds a keyframe after the others.', [keyframe], (self, added) => self.insert([added]))
    .method('insertFrame', 'Inserts one at an index, from 0.', [keyframe, integer], (self, added, at) =>
      self.insert([added], at),
    )
    .method('removeFrame', 'Removes one.', [keyframe], (self, removed) => self.remove(removed))
    .query('getFrames', 'Its keyframes.', [], t.list(keyframe), (self) => {
      self.span.clear();
      return [...self.keyframes];
    })
    .property('ActionTag', "Studio's number for its node.", integer, 'actionTag')
    .property('Node', 'The node that it changes.', t.optional(t.object(Node)), 'node')
    .getter('ActionTimeline', 'Its action, if any.', maybeAction, 'action')
    .method('gotoFrame', 'Shows a frame.', [integer], (self, frame) => show(self, frame, true))
    .method('stepToFrame', 'The same, with the events on the way.', [integer], (self, frame) =>
      show(self, frame, false),
    ),

  defineClass('ccs.ActionTimeline', ActionTimeline, 'cc.Action', 'Plays timelines, at 60 frames a second.')
    .constructs('create', 'An empty animation.', [], () => new ActionTimeline())
    .constructs('new', 'As create.', [], () => new ActionTimeline())
    .query('init', READY, [], t.boolean, () => true)
    .pure()
    .method('play', 'Plays a named clip, looping or once.', [string, t.truthy], (self, name, loop, lua) => {
      const found = clipNamed(self, name, lua);
      if (found) self.play(found.start, found.end, loop);
    })
    .method(
      'gotoFrameAndPlay',
      'Plays from a frame to the end; it loops by default.',
      [integer, loops],
      (self, at, loop) => self.play(at, self.duration, loop),
    )
    .method('gotoFrameAndPlay', 'Plays a range of frames.', [integer, integer, boolean], (self, start, end, loop) =>
      self.play(start, end, loop),
    )
    .method(
      'gotoFrameAndPlay',
      'Plays a range, from a frame within it.',
      [integer, integer, integer, boolean],
      (self, start, end, from, loop) => self.play(start, end, loop, from),
    )
    .method('gotoFrameAndPause', 'Pauses at a frame.', [integer], (self, frame) => self.pauseAt(frame))
    .method('start', 'Loops the whole animation.', [], (self) => self.play(0, self.duration, true))
    .method('pause', 'Pauses at the current frame.', [], (self) => (self.playing = false))
    .method('stop', 'The same as pause.', [], (self) => (self.playing = false))
    .method('resume', 'Plays on.', [], (self) => (self.playing = true))
    .getter('Playing', 'Whether it is playing.', boolean, 'playing')
    .property('TimeSpeed', 'A factor of its speed.', t.number, 'speed')
    .property('Duration', 'Its length in frames.', integer, 'duration')
    .property('CurrentFrame', 'The frame, which can be set within the range being played.', integer, 'currentFrame')
    .getter('StartFrame', 'The first frame of that range.', integer, 'startFrame')
    .getter('EndFrame', 'The last frame of that range.', integer, 'endFrame')
    .method('addTimeline', 'Adds a timeline.', [timeline], (self, added) => self.add([added]))
    .method('removeTimeline', 'Removes one.', [timeline], (self, removed) => self.remove(removed))
    .query('getTimelines', 'Its timelines.', [], t.list(timeline), (self) => [...self.timelines])
    .method('addAnimationInfo', 'Adds a clip, unless its name is taken.', [clip], (self, added) => self.addClip(added))
    .method('removeAnimationInfo', 'Removes a clip, and its end callback.', [string], (self, name, lua) => {
      const found = clipNamed(self, name, lua);
      if (found) removeFrameCall(self, found.end, name, lua);
      self.clips.delete(name);
    })
    .query('getAnimationInfo', 'The clip of a name, if any.', [string], t.optional(clip), (self, name) =>
      self.clips.get(name),
    )
    .query('IsAnimationInfoExists', 'Whether it has one.', [string], boolean, (self, name) => self.clips.has(name))
    .pure()
    .method(
      'setFrameEventCallFunc',
      'Calls back with each ccs.EventFrame.',
      [t.callback([keyframe])],
      (self, handler) => {
        self.onEvent = handler.ownedBy(self, 'onEvent');
      },
    )
    .method('clearFrameEventCallFunc', 'Drops that callback.', [], (self, lua) => clear(self, 'onEvent', lua))
    .method('setLastFrameCallFunc', 'Calls back at the end of each pass.', [call], (self, handler) => {
      self.onLastFrame = handler.ownedBy(self, 'onLastFrame');
    })
    .method('clearLastFrameCallFunc', 'Drops that callback.', [], (self, lua) => clear(self, 'onLastFrame', lua))
    .method(
      'setAnimationEndCallFunc',
      "Calls back at a clip's last frame.",
      [string, call],
      (self, name, handler, lua) => {
        const found = clipNamed(self, name, lua);
        if (found) addFrameCall(self, found.end, name, handler);
      },
    )
    .method('addFrameEndCallFunc', 'Calls back at a frame, under a key.', [integer, string, call], addFrameCall)
    .method('removeFrameEndCallFunc', 'Drops the callback of a frame and a key.', [integer, string], removeFrameCall)
    .method('removeFrameEndCallFuncs', 'Drops those of a frame.', [integer], removeFrameCalls)
    .method('clearFrameEndCallFuncs', 'Drops those of all frames.', [], (self, lua) => {
      for (const frame of self.frameCalls.keys()) removeFrameCalls(self, frame, lua);
    }),
];
