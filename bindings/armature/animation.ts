import { ArmatureAnimation, MOVEMENT_EVENTS } from '../../core/armature/animation.ts';
import { Armature } from '../../core/armature/armature.ts';
import { Bone } from '../../core/armature/bone.ts';
import { AnimationData, MovementBoneData } from '../../core/armature/data.ts';
import { Tween } from '../../core/armature/tween.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { integer, string } = t;
const armature = t.object(Armature);
const animation = t.object(ArmatureAnimation);
const bone = t.object(Bone);
const leadIn = t.optional(integer, -1);
/** A negative number stands for the movement's own setting. */
const loop = t.optional(
  t.mapped(
    integer,
    (value) => (value < 0 ? undefined : value !== 0),
    (loops) => (loops === undefined ? -1 : Number(loops)),
  ),
);
const repeats = t.optional(t.boolean, true);

const playIndex = (self: ArmatureAnimation, index: number, frames: number, loops: boolean | undefined): void =>
  self.play(self.nameAt(index), frames, loops);

const animationClass = defineClass(
  'ccs.ArmatureAnimation',
  ArmatureAnimation,
  'cc.Ref',
  "Plays an armature's movements.",
)
  .constructs('create', 'One to give to setAnimation.', [armature], (_, owner) => new ArmatureAnimation(owner))
  .constructs('new', 'One to call init on.', [], ({ engine }) => new ArmatureAnimation(Armature.create(engine, '')))
  .query('init', 'Stops it, and gives it to an armature.', [armature], t.boolean, (self, owner) => {
    self.stop();
    self.armature = owner;
    return true;
  })
  .mutates()
  .method(
    'play',
    "Plays a movement, after a lead-in of some frames, once for 0 or looping for 1. For either, -1 is the file's setting.",
    [string, leadIn, loop],
    (self, name, frames, loops) => self.play(name, frames, loops),
  )
  .method('playWithIndex', 'The same, by its index from 0.', [integer, leadIn, loop], playIndex)
  .method('playByIndex', 'An older name of playWithIndex.', [integer, leadIn, loop], playIndex)
  .method(
    'playWithNames',
    'Plays movements one after another, each with a lead-in, and again unless the last argument is false.',
    [t.list(string), leadIn, repeats],
    (self, names, frames, loops) => self.playInTurn(names, frames, loops),
  )
  .method(
    'playWithIndexes',
    'The same, by index.',
    [t.list(integer), leadIn, repeats],
    (self, indexes, frames, loops) =>
      self.playInTurn(
        indexes.map((index) => self.nameAt(index)),
        frames,
        loops,
      ),
  )
  .method('gotoAndPlay', 'Plays the movement from a frame.', [integer], (self, frame) => self.seek(frame))
  .method('gotoAndPause', 'Shows a frame of the movement.', [integer], (self, frame) => {
    self.seek(frame);
    self.pause();
  })
  .method('pause', 'Holds the movement.', [], (self) => self.pause())
  .method('resume', 'Undoes pause.', [], (self) => self.pause(false))
  .method('stop', 'Ends the movement where it is.', [], (self) => self.stop())
  .method('update', 'Moves on by some seconds.', [t.number], (self, seconds) => self.update(seconds))
  .property('SpeedScale', 'Multiplies the speed of every movement.', t.number, 'speed')
  .property('AnimationScale', 'An older name of the speed scale.', t.number, 'speed')
  .getter('CurrentMovementID', 'The name of the movement, or "" once it has ended.', string, 'currentName')
  .query('getMovementCount', 'The number of movements.', [], integer, (self) => self.data.movements.size)
  .getter('AnimationData', 'The movements.', t.object(AnimationData), 'data')
  .method('setAnimationData', 'The movements.', [t.object(AnimationData)], (self, data) => {
    self.data = data;
    self.armature.skeletonChanged();
  })
  .method(
    'setMovementEventCallFunc',
    "Calls back with the armature, a ccs.MovementEventType and the movement's name.",
    [t.optional(t.callback([armature, t.enumeration('movement event', MOVEMENT_EVENTS), string]))],
    (self, listener, lua) => {
      lua.disown(self.armature, 'movement event');
      self.onMovementEvent = listener?.ownedBy(self.armature, 'movement event');
    },
  )
  .method(
    'setFrameEventCallFunc',
    "Calls back with the bone, the event's name, its frame and the present frame.",
    [t.optional(t.callback([bone, string, integer, integer]))],
    (self, listener, lua) => {
      lua.disown(self.armature, 'frame event');
      self.onFrameEvent = listener?.ownedBy(self.armature, 'frame event');
    },
  );

function animationOf({ animation: found, bone: { name } }: Tween): ArmatureAnimation {
  if (!found) throw new Error(`the bone "${name}" is in no armature`);
  return found;
}

const tweenClass = defineClass('ccs.Tween', Tween, 'cc.Ref', 'Takes one bone through its keys.')
  .constructs('create', "A bone's tween, of which it has one.", [bone], (_, owner) => owner.tween)
  .pure()
  .query('init', 'Whether it is the tween of a bone.', [bone], t.boolean, (self, owner) => self.bone === owner)
  .property('Animation', 'What it sends its events to.', t.optional(animation), 'animation')
  .method(
    'play',
    'Plays keys on this bone alone, with a lead-in, a duration, a loop setting and an easing.',
    [t.object(MovementBoneData), integer, integer, integer, integer],
    (self, track, frames, duration, loops, easing) =>
      animationOf(self).playTrack(self, track, { leadIn: frames, duration, loops: loops !== 0, easing }),
  )
  .method('gotoAndPlay', 'Plays this bone alone from a frame.', [integer], (self, frame) =>
    animationOf(self).seekTrack(self, frame, false),
  )
  .method('gotoAndPause', 'Holds this bone alone.', [integer], (self, frame) =>
    animationOf(self).seekTrack(self, frame, true),
  );

export const animationClasses = [animationClass, tweenClass];
