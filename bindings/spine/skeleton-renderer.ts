import type { Attachment } from '../../core/spine/attachments.ts';
import { SkeletonAsset } from '../../core/spine/skeleton-asset.ts';
import { changeBone, type LocalBone, pointsOf, type PosedBone, posedBone } from '../../core/spine/skeleton-geometry.ts';
import { SkeletonRenderer } from '../../core/spine/skeleton-renderer.ts';
import { withBlend } from '../members.ts';
import { unscheduleUpdate } from '../scene/scheduling.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Codec } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const FILES = [t.string, t.string, t.optional(t.number, 1)] as const;
const FROM_FILES = 'From a skeleton file, JSON or binary, an atlas and a scale; nil when a file is bad.';
const asset = t.object(SkeletonAsset);

const LOCAL_FIELDS = 'x y rotation scaleX scaleY shearX shearY';
const WORLD_FIELDS = 'worldX worldY worldRotationX worldRotationY worldScaleX worldScaleY';

function numberFields<T extends object>(names: string, type: Codec<number> | Codec<number | undefined>): Codec<T> {
  const fields = names.split(' ');
  const editorType = `{ ${fields.map((name) => `${name}: ${type.type}`).join(', ')} }`;
  return t.record<T>(editorType, Object.fromEntries(fields.map((name) => [name, type])) as never);
}

/** Declares the ways to make a node from files, under each of Cocos's names for them. */
export function withCreators<T extends SkeletonRenderer>(
  declaration: ClassDeclaration<T>,
  names: readonly string[],
  make: (lua: Binder) => T,
): ClassDeclaration<T> {
  /** A node that cannot be loaded is freed with the rest of the frame's. */
  const create = (lua: Binder, skeleton: string, atlas: string, scale: number): T | undefined =>
    lua.engine.pool.hold(make(lua)).load(skeleton, atlas, scale);
  for (const name of names) declaration.constructs(name, FROM_FILES, FILES, create);
  return declaration
    .constructs('create', 'With no skeleton yet.', [], make)
    .constructs('createWithData', 'From files that have been read.', [asset], (lua, { files }) =>
      create(lua, files.skeleton, files.atlas, 1),
    );
}

/** In the form that Quick-Cocos2dx-Community gives. */
function describeAttachment(node: SkeletonRenderer, attachment: Attachment): object {
  const { kind } = attachment.shape;
  const type = kind[0].toUpperCase() + kind.slice(1);
  const points = pointsOf(node.content, attachment, node.painter.skinner);
  if (kind === 'region') return { type, bl: points[0], br: points[1], ur: points[2], ul: points[3] };
  return kind === 'point' ? { type, ...points[0] } : { type, points };
}

export const skeletonRendererClass = withBlend(
  withCreators(
    defineClass('sp.SkeletonRenderer', SkeletonRenderer, 'cc.Node', 'Draws a Spine skeleton, without animating it.'),
    ['create', 'createWithFile', 'new'],
    ({ engine }) => new SkeletonRenderer(engine),
  ),
)
  .constructs('new', 'With no skeleton yet.', [], ({ engine }) => new SkeletonRenderer(engine))
  .method('initWithData', 'Shows another skeleton.', [asset, t.optional(t.boolean)], (self, { files }) =>
    self.load(files.skeleton, files.atlas, 1),
  )
  .inert('initialize', 'It is ready when it is made.')
  .query('getSkeleton', 'What it was made from.', [], t.optional(asset), (self) => self.loaded?.asset)
  .property('TimeScale', 'Multiplies the time that its animations see.', t.number, 'timeScale')
  .property('TwoColorTint', "Whether slots' dark colours are used. It is off at first.", t.boolean, 'twoColorTint')
  .method('update', 'Moves it on by some seconds now.', [t.number], (self, seconds) => self.update(seconds))
  .method('scheduleUpdate', 'Has it updated in each frame, as it is when it enters.', [], (self) => self.startUpdates())
  .method('unscheduleUpdate', 'Stops its updates until it next enters.', [], (self) => {
    unscheduleUpdate(self);
    self.stopUpdates();
  })
  .method('setToSetupPose', 'Resets the bones and the slots.', [], ({ content: { skeleton } }) => {
    skeleton.setBonesToSetupPose();
    skeleton.setSlotsToSetupPose();
  })
  .method('setBonesToSetupPose', 'Resets the bones and constraints.', [], (self) =>
    self.content.skeleton.setBonesToSetupPose(),
  )
  .method('setSlotsToSetupPose', 'Resets the attachments, colours and draw order.', [], (self) =>
    self.content.skeleton.setSlotsToSetupPose(),
  )
  .query('setSkin', 'Chooses a skin, and says whether it exists.', [t.optional(t.string)], t.boolean, (self, name) =>
    self.setSkin(name),
  )
  .mutates()
  .query(
    'setAttachment',
    'Has a slot show an attachment, or none for nil, and says whether they exist.',
    [t.string, t.optional(t.string)],
    t.boolean,
    (self, slot, name) => self.setAttachment(slot, name),
  )
  .mutates()
  .query(
    'getAttachment',
    "The type of a slot's attachment, and where it is in the node; or nil.",
    [t.string, t.string],
    t.value,
    (self, slot, name) => {
      const attachment = self.findAttachment(slot, name);
      return attachment && describeAttachment(self, attachment);
    },
  )
  .query(
    'findBone',
    "A bone's local values, and where it is in the node; or nil.",
    [t.string],
    t.optional(numberFields<PosedBone>(`${LOCAL_FIELDS} ${WORLD_FIELDS}`, t.number)),
    (self, name) => {
      const bone = self.findBone(name);
      return bone === undefined ? undefined : posedBone(self.content, bone);
    },
  )
  .method(
    'updateBone',
    "Sets some of a bone's local values. They show after the next update, unless an animation has keys for them.",
    [t.string, numberFields<Partial<LocalBone>>(LOCAL_FIELDS, t.optional(t.number))],
    (self, name, change) => {
      const bone = self.findBone(name);
      if (bone === undefined) self.warnOfMissing('bone', name, []);
      else changeBone(self.content, bone, change);
    },
  )
  .method(
    'setSlotsRange',
    'Draws only the slots from one index to another, counted from 0; -1 leaves an end open.',
    [t.integer, t.integer],
    (self, first, last) => ([self.firstSlot, self.lastSlot] = [first, last]),
  )
  .method(
    'setVertexEffect',
    'Takes only nil: Cocos gives Lua no way to make an effect.',
    [t.optional(t.raw)],
    (_, effect) => {
      if (effect !== undefined) throw new Error('a vertex effect can be made only in C++');
    },
  );

for (const name of ['initWithFile', 'initWithJsonFile', 'initWithBinaryFile']) {
  skeletonRendererClass.method(name, 'Shows another skeleton.', FILES, (self, skeleton, atlas, scale) =>
    self.load(skeleton, atlas, scale),
  );
}

const DEBUG_PARTS = {
  Bones: 'debugBones',
  Slots: 'debugSlots',
  Meshes: 'debugMeshes',
  BoundingRect: 'debugBounds',
} as const;
for (const [part, key] of Object.entries(DEBUG_PARTS)) {
  const doc = 'Whether they are outlined.';
  skeletonRendererClass
    .method(`setDebug${part}Enabled`, doc, [t.boolean], (self, enabled) => (self[key] = enabled))
    .query(`getDebug${part}Enabled`, doc, [], t.boolean, (self) => self[key]);
}
