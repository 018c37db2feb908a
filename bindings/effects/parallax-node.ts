import { ParallaxNode } from '../../core/effects/parallax-node.ts';
import { Node } from '../../core/scene/node.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const parallaxClass = defineClass(
  'cc.ParallaxNode',
  ParallaxNode,
  'cc.Node',
  'Moves its children at their own fractions of its movement.',
)
  .constructs('create', 'An empty one.', [], (lua) => new ParallaxNode(lua.engine))
  .method(
    'addChild',
    'Adds a child, with a local Z, a ratio (1 moves with this node, 0 stays still) and an offset.',
    [t.object(Node), t.integer, t.point, t.point],
    (self, child, z, ratio, offset) => self.addLayer(child, z, ratio, offset),
  )
  .method('removeAllChildrenWithCleanup', 'As removeAllChildren.', [t.boolean], (self, cleanup) =>
    self.removeAllChildren(cleanup),
  );
