import type { Declaration } from '../tolua/declare.ts';
import { motionStreakClass } from './motion-streak.ts';
import { parallaxClass } from './parallax-node.ts';
import { particleBatchClasses } from './particle-batch-node.ts';
import { particleClasses } from './particles.ts';
import { progressTimerClasses } from './progress-timer.ts';
import { transitionClasses } from './transitions.ts';

export const effectBindings: Declaration[] = [
  ...progressTimerClasses,
  ...particleClasses,
  ...particleBatchClasses,
  ...transitionClasses,
  motionStreakClass,
  parallaxClass,
];
