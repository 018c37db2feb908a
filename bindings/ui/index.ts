import type { Declaration } from '../tolua/declare.ts';

export const uiBindings: Declaration[] = [];
