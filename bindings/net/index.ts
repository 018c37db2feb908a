import type { Declaration } from '../tolua/declare.ts';

export const netBindings: Declaration[] = [];
