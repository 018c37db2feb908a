import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const random = ({ engine }: Binder): number => engine.random.next();

/** A project's own `cocos/` folder defines the first by the second. */
export const randomFunctions = [
  defineNamespace('cc', 'The engine.').func('random', 'From 0 to 1.', [], t.number, random).external(),
  defineNamespace('_G', 'Globals.').func('cc_mathutils_random', 'As cc.random.', [], t.number, random).external(),
];
