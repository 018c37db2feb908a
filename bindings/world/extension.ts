import { type Extension, prefixed } from '../extension.ts';

export const world: Extension = {
  name: 'world',
  title: "the world's classes",
  loads: 'when-reachable',
  names: prefixed('cc.', 'NavGrid FollowPath Projectile DepthLayer'),
  load: async () => ({ globals: (await import('./index.ts')).worldBindings }),
};
