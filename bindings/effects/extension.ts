import { type Extension, prefixed } from '../extension.ts';

export const effects: Extension = {
  name: 'effects',
  title: 'the effects',
  loads: 'when-reachable',
  names: prefixed(
    'cc.',
    'Particle* Transition* ProgressTimer MotionStreak Parallax* PARTICLE_* TRANSITION_* PROGRESS_* POSITION_TYPE_*',
  ),
  load: async () => ({ globals: (await import('./index.ts')).effectBindings }),
};
