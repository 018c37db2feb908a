import { SkeletonAsset } from '../../core/spine/skeleton-asset.ts';
import { SkeletonCache } from '../../core/spine/skeleton-cache.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const names = t.list(t.string);

export const skeletonDataClass = defineClass(
  'sp.SkeletonData',
  SkeletonAsset,
  undefined,
  'A skeleton file with its atlas, which nodes share.',
)
  .constructs(
    'create',
    'Reads a skeleton file and an atlas ahead of their use; nil when one is bad.',
    [t.string, t.string],
    ({ engine }, skeleton, atlas) => engine.service(SkeletonCache).load(skeleton, atlas)?.asset,
  )
  .pure()
  .query('getAnimationNames', 'The names of its animations.', [], names, ({ data }) => [...data.animations.keys()])
  .query('getSkinNames', 'The names of its skins.', [], names, ({ data }) => [...data.skins.keys()])
  .query('getBoneNames', 'The names of its bones.', [], names, ({ data }) => data.bones.map(({ name }) => name))
  .query('getSlotNames', 'The names of its slots.', [], names, ({ data }) => data.slots.map(({ name }) => name));
