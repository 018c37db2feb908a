import { TRACK_EVENTS } from '../../core/spine/track-entry.ts';
import { type Declaration, defineNamespace, numbered } from '../tolua/declare.ts';
import { skeletonAnimationClass, trackEntryClass } from './skeleton-animation.ts';
import { skeletonDataClass } from './skeleton-data.ts';
import { skeletonRendererClass } from './skeleton-renderer.ts';

export const spineBindings: readonly Declaration[] = [
  skeletonDataClass,
  skeletonRendererClass,
  skeletonAnimationClass,
  trackEntryClass,
  defineNamespace('sp', 'Skeletons that were made in Spine.').constants({
    EventType: numbered(TRACK_EVENTS.join(' ').toUpperCase(), 'ANIMATION_'),
  }),
];
