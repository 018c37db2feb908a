import { type Extension, prefixed } from '../extension.ts';

export const spine: Extension = {
  name: 'spine',
  title: 'Spine',
  classes: prefixed('sp.', 'SkeletonAnimation SkeletonRenderer SkeletonData TrackEntry'),
  // `sp` itself is not among its names: it is what scripts call a sprite.
  files: [{ ending: '.atlas' }],
  load: async () => ({ globals: (await import('./index.ts')).spineBindings }),
};
