import { Animation, AnimationCache } from '../../core/assets/animation.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { Engine } from '../../core/engine.ts';
import { Listener } from '../../core/events/listeners.ts';
import { Component } from '../../core/scene/components.ts';
import { Node } from '../../core/scene/node.ts';
import { type Declaration, extendClass } from '../tolua/declare.ts';
import type { Type } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';

const TYPES: Readonly<Record<string, Type<object>>> = {
  'cc.Node': Node,
  'cc.Animation': Animation,
  'cc.AnimationCache': AnimationCache,
  'cc.SpriteFrameCache': SpriteFrameCache,
  'cc.EventListener': Listener,
  'cc.Component': Component,
  'cc.Director': Engine,
};

export const READY = 'It is ready when it is made, so this changes nothing.';

/** Cocos builds an object in two steps, and scripts ported from C++ call the second themselves. */
export const initializers: readonly Declaration[] = Object.entries(TYPES).map(([name, type]) =>
  extendClass(name, type)
    .query('init', READY, [], t.boolean, () => true)
    .pure(),
);
