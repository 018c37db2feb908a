import { ClippingNode, ClippingRectangleNode } from '../../core/drawing/clipping.ts';
import { Node } from '../../core/scene/node.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const stencil = t.optional(t.object(Node));

export const clippingClasses = [
  defineClass('cc.ClippingNode', ClippingNode, 'cc.Node', 'Shows its descendants only within the shape of a stencil.')
    .constructs('create', 'A clipping node, with or without its stencil.', [stencil], (lua, shape) =>
      Object.assign(new ClippingNode(lua.engine), { ownedNode: shape }),
    )
    .property('Stencil', 'The node whose shape clips. It is placed as a child would be.', stencil, 'ownedNode')
    .property('Inverted', 'Whether it shows what the stencil does not cover.', t.boolean, 'inverted')
    .property(
      'AlphaThreshold',
      "Below 1, only the stencil's texels with a greater alpha count.",
      t.number,
      'alphaThreshold',
    )
    .query('hasContent', 'Whether it has children.', [], t.boolean, (self) => self.drawList.length > 0),

  defineClass(
    'cc.ClippingRectangleNode',
    ClippingRectangleNode,
    'cc.Node',
    'Shows its descendants only within a rectangle.',
  )
    .constructs('create', 'A node that clips to this rectangle.', [t.optional(t.rect)], (lua, region) =>
      Object.assign(new ClippingRectangleNode(lua.engine), region && { region }),
    )
    .property('ClippingRegion', "The rectangle, in the node's own space.", t.rect, 'region')
    .property('ClippingEnabled', 'Whether it clips.', t.boolean, 'clippingEnabled'),
];
