import type { Declaration } from '../tolua/declare.ts';
import { progressTimerClasses } from './progress-timer.ts';

export const effectBindings: Declaration[] = [...progressTimerClasses];
