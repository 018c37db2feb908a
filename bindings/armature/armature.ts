import { ArmatureAnimation } from '../../core/armature/animation.ts';
import { Armature } from '../../core/armature/armature.ts';
import { Bone } from '../../core/armature/bone.ts';
import { ArmatureData } from '../../core/armature/data.ts';
import { Node } from '../../core/scene/node.ts';
import { withBlend } from '../members.ts';
import { unscheduleUpdate } from '../scene/scheduling.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** Armatures batch wherever they are, so it is a plain node. */
class BatchNode extends Node {}

/** The numbers that scripts have given to `setVersion`, which nothing else reads. */
class Versions {
  readonly byArmature = new WeakMap<Armature, number>();
}

const bone = t.object(Bone);
const maybeBone = t.optional(bone);
const name = t.optional(t.string, '');

function removeBone(armature: Armature, removed: Bone, recursively: boolean): void {
  if (removed.armature !== armature) return;
  removed.parentBone?.removeChildBone(removed, recursively);
  armature.removeChild(removed);
}

const armatureClass = defineClass('ccs.Armature', Armature, 'cc.Node', 'A skeleton whose bones show images.')
  .constructs(
    'create',
    'The loaded armature of a name, to be shown by a bone if one is given; or without a name, an empty one.',
    [name, maybeBone],
    ({ engine }, named, parent) => Armature.create(engine, named, parent),
  )
  .constructs('new', 'An empty one.', [], ({ engine }) => Armature.create(engine, ''))
  .query('init', 'Becomes the loaded armature of a name.', [name, maybeBone], t.boolean, (self, named, parent) => {
    self.parentBone = parent ?? self.parentBone;
    self.load(named);
    return true;
  })
  .mutates()
  .property('Animation', 'What plays its movements.', t.object(ArmatureAnimation), 'animation')
  .property('ArmatureData', 'Its bones, as the file describes them.', t.object(ArmatureData), 'armatureData')
  .property('ParentBone', 'The bone of another armature that shows it, if any.', maybeBone, 'parentBone')
  .query('getBone', 'The bone of a name, if any.', [t.string], maybeBone, (self, named) => self.bones.get(named))
  .query('getBoneDic', 'The bones, by name.', [], t.map(bone), (self) => Object.fromEntries(self.bones))
  .query(
    'getBoneAtPoint',
    'The frontmost bone whose image has an x and a y of the world, if any.',
    [t.number, t.number],
    maybeBone,
    (self, x, y) => self.boneAt({ x, y }),
  )
  .method('addBone', 'Adds a bone under the bone of a name, or else as a root.', [bone, name], (self, added, parent) =>
    self.addBone(added, parent),
  )
  .method(
    'removeBone',
    'Removes a bone; true also hides those under it.',
    [bone, t.optional(t.boolean, false)],
    removeBone,
  )
  .method('changeBoneParent', 'Puts a bone under the bone of a name.', [bone, name], (self, moved, parent) =>
    moved.setParentBone(self.bones.get(parent)),
  )
  .method('updateOffsetPoint', 'Takes the size of the present pose.', [], (self) => self.fitToPose())
  .getter('OffsetPoints', 'From the lower left corner of its size to its origin.', t.point, 'offset')
  .method('update', 'Moves on by some seconds.', [t.number], (self, seconds) => self.update(seconds))
  .method('scheduleUpdate', 'Undoes unscheduleUpdate.', [], (self) => self.scheduleUpdate())
  .method('unscheduleUpdate', 'Stops it moving until it next enters the stage.', [], (self) => {
    self.unscheduleUpdate();
    unscheduleUpdate(self);
  })
  .query('getArmatureTransformDirty', 'False: its transform is always up to date.', [], t.boolean, () => false)
  .query('getBatchNode', 'Its parent, if that is a batch node.', [], t.optional(t.object(BatchNode)), ({ parent }) =>
    parent instanceof BatchNode ? parent : undefined,
  )
  .inert('setBatchNode', 'Armatures batch wherever they are.')
  .method('setVersion', "A number of the script's own.", [t.number], (self, version) =>
    self.engine.service(Versions).byArmature.set(self, version),
  )
  .query('getVersion', 'That number.', [], t.number, (self) => self.engine.service(Versions).byArmature.get(self) ?? 0);

export const armatureClasses = [
  withBlend(armatureClass),
  defineClass('ccs.BatchNode', BatchNode, 'cc.Node', 'A plain node: armatures batch wherever they are.').constructs(
    'create',
    'An empty one.',
    [],
    ({ engine }) => new BatchNode(engine),
  ),
];
