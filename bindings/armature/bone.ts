import { Armature } from '../../core/armature/armature.ts';
import { Bone } from '../../core/armature/bone.ts';
import { BaseData, BoneData, DisplayData, FrameData } from '../../core/armature/data.ts';
import { DisplayManager } from '../../core/armature/display-manager.ts';
import { DISPLAY_KINDS, EMPTY_RECT } from '../../core/armature/display.ts';
import { Skin } from '../../core/armature/skin.ts';
import { Tween } from '../../core/armature/tween.ts';
import type { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import type { Engine } from '../../core/engine.ts';
import { Affine } from '../../core/math/affine.ts';
import { Node } from '../../core/scene/node.ts';
import { matrix } from '../drawing/matrix.ts';
import { withBlend } from '../members.ts';
import { fromFile, named } from '../scene/sprite.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { boolean, integer } = t;
const bone = t.object(Bone);
const maybeBone = t.optional(bone);
const node = t.object(Node);
const maybeArmature = t.optional(t.object(Armature));
const force = t.optional(boolean, false);

function changeIndex(displays: DisplayManager, index: number, forced: boolean): void {
  const { list, bone: owner } = displays;
  if (index >= list.length)
    throw new Error(`the bone "${owner.name}" has no display ${index}: it has ${list.length}, counted from 0`);
  displays.change(index, forced);
}

/** A bone has these of its display manager's methods too. */
function withDisplays<T extends object>(
  declaration: ClassDeclaration<T>,
  displaysOf: (self: T) => DisplayManager,
): ClassDeclaration<T> {
  const byIndex = (self: T, index: number, forced: boolean): void => changeIndex(displaysOf(self), index, forced);
  const byName = (self: T, name: string, forced: boolean): void => displaysOf(self).changeTo(name, forced);
  return declaration
    .method(
      'addDisplay',
      'Replaces the display at an index from 0, or else adds one.',
      [node, integer],
      (self, added, index) => displaysOf(self).add(added, index),
    )
    .method('addDisplay', 'The same, from its data.', [t.object(DisplayData), integer], (self, added, index) =>
      displaysOf(self).add(added, index),
    )
    .method('removeDisplay', 'Removes the display at an index.', [integer], (self, index) =>
      displaysOf(self).remove(index),
    )
    .method(
      'changeDisplayWithIndex',
      'Shows a display, or none for -1. With true, keys no longer change it.',
      [integer, force],
      byIndex,
    )
    .method('changeDisplayWithName', 'The same, by its name in the file.', [t.string, force], byName)
    .method('changeDisplayByIndex', 'An older name of changeDisplayWithIndex.', [integer, force], byIndex)
    .method('changeDisplayByName', 'An older name of changeDisplayWithName.', [t.string, force], byName)
    .query(
      'getDisplayRenderNode',
      'The node that is shown, if any.',
      [],
      t.optional(node),
      (self) => displaysOf(self).current?.node,
    )
    .query(
      'getDisplayRenderNodeType',
      '0 for a skin, 1 for an armature, 2 for particles, and otherwise 3.',
      [],
      t.enumeration('display type', DISPLAY_KINDS),
      (self) => displaysOf(self).current?.kind ?? 'other',
    );
}

function setChildArmature(self: Bone, armature: Armature | undefined): void {
  const { displays } = self;
  if (armature === self.childArmature) return;
  if (!armature) return displays.change(-1, displays.isForced);
  const index = displays.current ? displays.index : displays.list.length;
  displays.add(armature, index);
  displays.change(index, displays.isForced);
}

function setArmature(self: Bone, armature: Armature | undefined): void {
  if (armature === self.armature) return;
  self.engine.pool.hold(self).removeFromParent();
  armature?.addBone(self, '');
}

const boneClass = defineClass('ccs.Bone', Bone, 'cc.Node', 'A joint of an armature, which shows one display at a time.')
  .constructs(
    'create',
    'A bone to add to an armature.',
    [t.optional(t.string, '')],
    ({ engine }, name) => new Bone(engine, name),
  )
  .constructs('new', 'One without a name.', [], ({ engine }) => new Bone(engine))
  .query('init', 'Sets its name.', [t.optional(t.string, '')], boolean, (self, name) => ((self.name = name), true))
  .mutates()
  .getter('Armature', 'The armature that it is in, if any.', maybeArmature, 'armature')
  .method('setArmature', 'Moves it to an armature, as a root.', [maybeArmature], setArmature)
  .getter('ChildArmature', 'The armature that it shows, if any.', maybeArmature, 'childArmature')
  .method('setChildArmature', 'Shows an armature in place of the present display.', [maybeArmature], setChildArmature)
  .getter('ParentBone', 'The bone above it, if any.', maybeBone, 'parentBone')
  .method('setParentBone', 'The bone above it, if any.', [maybeBone], (self, parent) => self.setParentBone(parent))
  .query('getChildren', 'The bones under it.', [], t.list(node), (self) => [...self.childBones, ...self.children])
  .query('getChildrenCount', 'Their number.', [], integer, (self) => self.childBones.length + self.childCount)
  .method('addChildBone', 'Puts a bone under it.', [bone], (self, child) => child.setParentBone(self))
  .method(
    'removeChildBone',
    'Takes away a bone under it, and with true those under that.',
    [bone, force],
    (self, child, all) => self.removeChildBone(child, all),
  )
  .method('removeFromParent', 'Leaves the bone above it.', [force], (self, all) =>
    self.parentBone?.removeChildBone(self, all),
  )
  .getter('BoneData', 'Its rest pose and displays.', t.object(BoneData), 'restPose')
  .method('setBoneData', 'Its name, rest pose and displays.', [t.object(BoneData)], (self, data) => self.setData(data))
  .getter('DisplayManager', 'What holds its displays.', t.object(DisplayManager), 'displays')
  .getter('Tween', 'What takes it through its keys.', t.object(Tween), 'tween')
  .query('getTweenData', 'A copy of its state between keys.', [], t.object(FrameData), (self) => self.tween.snapshot())
  .query('getWorldInfo', "A copy of its pose in the armature's space.", [], t.object(BaseData), (self) =>
    self.pose.describe(new BaseData(), 'armature'),
  )
  .query('getNodeToArmatureTransform', 'The same, as a matrix.', [], matrix, (self) => self.matrix)
  .property(
    'IgnoreMovementBoneData',
    'Whether it stays shown in a movement that has no keys for it.',
    boolean,
    'ignoresMovement',
  )
  .query('getIgnoreMovementBoneData', 'An older name.', [], boolean, (self) => self.ignoresMovement)
  .query('isTransformDirty', 'False: its pose is up to date whenever it is read.', [], boolean, () => false)
  .inert('setTransformDirty', 'Its pose is always up to date.')
  .query('isBlendDirty', 'False: a blend takes effect at once.', [], boolean, () => false)
  .inert('setBlendDirty', 'A blend takes effect at once.')
  .method('updateColor', "Gives the display the bone's colour again.", [], (self) => {
    self.pose.invalidateTint(true);
    self.pose.update();
  })
  .method('updateZOrder', 'Takes the Z of its last key again.', [], (self) => self.tween.applyZOrder())
  .query(
    'getColliderDetector',
    'Nil, since Cocos gives scripts no way to use one.',
    [],
    t.optional(node),
    () => undefined,
  );

const shown = ({ current }: DisplayManager): Node | undefined => current?.node;
const ORIGIN = { x: 0, y: 0 };

const managerClass = defineClass('ccs.DisplayManager', DisplayManager, 'cc.Ref', "Holds a bone's displays.")
  .constructs('create', "A bone's manager, of which it has one.", [bone], (_, owner) => owner.displays)
  .pure()
  .query('init', 'Whether it is the manager of a bone.', [bone], boolean, (self, owner) => self.bone === owner)
  .getter('CurrentDisplayIndex', 'That of the display shown, or -1.', integer, 'index')
  .property('ForceChangeDisplay', 'Whether keys leave the display alone.', boolean, 'isForced')
  .getter('Visible', 'Whether the display is drawn.', boolean, 'isVisible')
  .method('setVisible', 'Whether the display is drawn.', [boolean], (self, visible) => self.setVisible(visible))
  .query('getDecorativeDisplayList', 'The data of each display.', [], t.list(t.object(DisplayData)), ({ list }) =>
    list.map(({ data }) => data),
  )
  .query(
    'getBoundingBox',
    "Around the display, in the armature's space.",
    [],
    t.rect,
    (self) => self.current?.bounds ?? EMPTY_RECT,
  )
  .query('getContentSize', 'That of the display.', [], t.size, (self) => shown(self)?.size ?? EMPTY_RECT)
  .query('getAnchorPoint', 'That of the display.', [], t.point, (self) => shown(self)?.anchor ?? ORIGIN)
  .query('getAnchorPointInPoints', 'That of the display.', [], t.point, (self) => shown(self)?.anchorInPoints ?? ORIGIN)
  .query('containPoint', 'Whether the image shown has a point of the world.', [t.point], boolean, (self, point) =>
    self.contains(point),
  )
  .query('containPoint', 'The same, from x and y.', [t.number, t.number], boolean, (self, x, y) =>
    self.contains({ x, y }),
  );

function skinOf(engine: Engine, frame: SpriteFrame | undefined, displayName: string): Skin | undefined {
  return frame && Object.assign(new Skin(engine, frame), { displayName });
}

function fromAnchor(skin: Skin): Affine {
  const { x, y } = skin.anchorInPoints;
  return skin.toWorldTransform().after(new Affine().set(1, 0, 0, 1, x, y));
}

const skinClass = defineClass('ccs.Skin', Skin, 'cc.Sprite', 'A sprite for a bone to show.')
  .constructs('create', 'One with no image.', [], ({ engine }) => Skin.empty(engine))
  .constructs('new', 'One with no image.', [], ({ engine }) => Skin.empty(engine))
  .constructs('create', 'From an image file; nil when it cannot be read.', [t.string], ({ engine }, file) =>
    skinOf(engine, fromFile(engine, file), file),
  )
  .constructs(
    'createWithSpriteFrameName',
    'From a cached frame; nil when there is none.',
    [t.string],
    ({ engine }, name) => skinOf(engine, named(engine, name), name),
  )
  .property('Bone', 'The bone that it is on, if any.', maybeBone, 'bone')
  .getter('DisplayName', 'The name of the file or frame that it was made from.', t.string, 'displayName')
  .query('getNodeToWorldTransformAR', 'From its anchor into world space.', [], matrix, fromAnchor)
  .inert('updateArmatureTransform', 'It always follows its bone.');

export const boneClasses = [
  withBlend(withDisplays(boneClass, (self) => self.displays)),
  withDisplays(managerClass, (self) => self),
  skinClass,
];
