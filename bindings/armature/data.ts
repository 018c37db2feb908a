import * as data from '../../core/armature/data.ts';
import { toChannel } from '../../core/math/color.ts';
import { READY } from '../compat/initializers.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

function dataClass<T extends object>(name: string, type: new () => T, base: string, doc: string): ClassDeclaration<T> {
  return defineClass(`ccs.${name}`, type, base, doc)
    .constructs('create', 'An empty one.', [], () => new type())
    .constructs('new', 'The same as create.', [], () => new type())
    .query('init', READY, [], t.boolean, () => true);
}

const display = t.object(data.DisplayData);
const bone = t.object(data.BoneData);
const key = t.object(data.FrameData);
const track = t.object(data.MovementBoneData);
const movement = t.object(data.MovementData);
const contour = t.object(data.ContourData);
const AT_INDEX = 'The one at an index from 0, if any.';

export const dataClasses = [
  dataClass('BaseData', data.BaseData, 'cc.Ref', 'A placement and a colour.')
    .query('getColor', 'The colour.', [], t.color4, (self) => self)
    .method('setColor', 'The colour.', [t.color4], (self, color) => {
      for (const channel of ['r', 'g', 'b', 'a'] as const) self[channel] = toChannel(color[channel]);
    }),
  dataClass('DisplayData', data.DisplayData, 'cc.Ref', 'Describes something that a bone can show.')
    .method('copy', 'Becomes like another.', [display], (self, other) => self.copy(other))
    .static('changeDisplayToTexture', 'A name without its ending.', [t.string], t.string, (_, name) =>
      data.withoutEnding(name),
    )
    .pure(),
  dataClass('SpriteDisplayData', data.SpriteDisplayData, 'ccs.DisplayData', 'Describes an image on a bone.'),
  dataClass('ArmatureDisplayData', data.ArmatureDisplayData, 'ccs.DisplayData', 'Describes a nested armature.'),
  dataClass('ParticleDisplayData', data.ParticleDisplayData, 'ccs.DisplayData', 'Describes particles on a bone.'),
  dataClass('BoneData', data.BoneData, 'ccs.BaseData', "A bone's rest pose and displays.")
    .method('addDisplayData', 'Adds a display.', [display], (self, added) => self.displays.push(added))
    .query('getDisplayData', AT_INDEX, [t.integer], t.optional(display), (self, index) => self.displays[index]),
  dataClass('ArmatureData', data.ArmatureData, 'cc.Ref', 'The bones of an armature.')
    .method('addBoneData', 'Adds a bone.', [bone], (self, added) => self.bones.set(added.name, added))
    .query('getBoneData', 'A bone, if it has one.', [t.string], t.optional(bone), (self, name) => self.bones.get(name)),
  dataClass('FrameData', data.FrameData, 'ccs.BaseData', 'A key of one bone.').method(
    'copy',
    'Becomes like another.',
    [t.object(data.BaseData)],
    (self, other) => self.copy(other),
  ),
  dataClass('MovementBoneData', data.MovementBoneData, 'cc.Ref', 'The keys of one bone in one movement.')
    .method('addFrameData', 'Adds a key.', [key], (self, added) => self.keys.push(added))
    .query('getFrameData', AT_INDEX, [t.integer], t.optional(key), (self, index) => self.keys[index]),
  dataClass('MovementData', data.MovementData, 'cc.Ref', 'One movement.')
    .method('addMovementBoneData', "Adds a bone's keys.", [track], (self, added) => self.tracks.set(added.name, added))
    .query('getMovementBoneData', "A bone's keys, if it has any.", [t.string], t.optional(track), (self, name) =>
      self.tracks.get(name),
    ),
  dataClass('AnimationData', data.AnimationData, 'cc.Ref', 'The movements of an armature.')
    .method('addMovement', 'Adds a movement.', [movement], (self, added) => self.add(added))
    .query('getMovement', 'A movement, if it has one.', [t.string], t.optional(movement), (self, name) =>
      self.movements.get(name),
    )
    .query('getMovementCount', 'The number of movements.', [], t.integer, (self) => self.movements.size),
  dataClass('ContourData', data.ContourData, 'cc.Ref', 'An outline of an image.').method(
    'addVertex',
    'Adds a corner.',
    [t.point],
    (self, point) => self.vertices.push(point),
  ),
  dataClass('TextureData', data.TextureData, 'cc.Ref', "An image's pivot and outlines.")
    .method('addContourData', 'Adds an outline.', [contour], (self, added) => self.contours.push(added))
    .query('getContourData', AT_INDEX, [t.integer], t.optional(contour), (self, index) => self.contours[index]),
];
