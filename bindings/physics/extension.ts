import { Scene } from '../../core/scene/layer.ts';
import { Node } from '../../core/scene/node.ts';
import { type Extension, prefixed } from '../extension.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const family = (stem: string, endings: string): string[] => [stem, ...prefixed(stem, endings)];

export const physics: Extension = {
  name: 'physics',
  title: 'physics',
  classes: [
    'cc.PhysicsWorld',
    'cc.PhysicsBody',
    ...family('cc.PhysicsShape', 'Circle Polygon Box EdgeSegment EdgePolygon EdgeBox EdgeChain'),
    ...family('cc.PhysicsContact', 'PreSolve PostSolve'),
    ...family('cc.EventListenerPhysicsContact', 'WithBodies WithShapes WithGroup'),
    ...family('cc.PhysicsJoint', 'Fixed Pin Limit Distance Spring Groove RotarySpring RotaryLimit Ratchet Gear Motor'),
  ],
  names: ['cc.Scene.createWithPhysics', 'cc.Scene.initWithPhysics', 'display.newPhysicsScene'],
  optionKeys: ['physics'],
  fallback: (refuse) => [
    extendClass('cc.Scene', Scene)
      .constructs('createWithPhysics', '', [], () => refuse('cc.Scene:createWithPhysics'))
      .method('initWithPhysics', '', [], () => refuse('cc.Scene:initWithPhysics'))
      .query('getPhysicsWorld', '', [], t.raw, () => undefined),
    extendClass('cc.Node', Node)
      .method('setPhysicsBody', '', [t.optional(t.raw)], (_, body) => body === undefined || refuse('setPhysicsBody'))
      .query('getPhysicsBody', '', [], t.raw, () => undefined),
  ],
  load: async () => ({ globals: (await import('./index.ts')).physicsBindings }),
};
