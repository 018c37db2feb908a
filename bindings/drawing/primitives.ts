import { CustomDrawNode } from '../../core/drawing/custom-draw-node.ts';
import { Texture } from '../../core/render/texture.ts';
import { defineClass, defineNamespace, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { matrix, painterOf } from './matrix.ts';

const { point, number, integer } = t;

export const primitiveBindings = [
  defineClass('cc.GLNode', CustomDrawNode, 'cc.Node', 'A node that calls back when it is its turn to be drawn.')
    .constructs('create', 'A node with no handler.', [], (lua) => new CustomDrawNode(lua.engine))
    .method(
      'registerScriptDrawHandler',
      "Calls back in each frame with the node's world matrix, and flags that are 0.",
      [t.callback([matrix, integer])],
      (self, callback) => {
        const handler = callback.ownedBy(self, 'draw');
        self.onDraw = (world) => handler(world, 0);
      },
    )
    .method('unregisterScriptDrawHandler', 'Removes the handler.', [], (self, lua) => {
      self.onDraw = undefined;
      lua.disown(self, 'draw');
    }),

  extendClass('cc.Texture2D', Texture)
    .method(
      'drawAtPoint',
      'Paints it with its lower left here, in a draw handler or a render texture.',
      [point],
      (self, at, lua) => painterOf(lua).texture(self, { ...at, ...self.size }),
    )
    .external()
    .method('drawInRect', 'Paints it stretched over a rectangle.', [t.rect], (self, rect, lua) =>
      painterOf(lua).texture(self, rect),
    )
    .external(),

  defineNamespace('gl', 'OpenGL constants.')
    .func('glNodeCreate', 'A new cc.GLNode.', [], t.object(CustomDrawNode), (lua) => new CustomDrawNode(lua.engine))
    .creates()
    .func(
      'lineWidth',
      "Sets the width of DrawPrimitives' lines, in design points.",
      [number],
      t.none,
      (lua, width) => void (painterOf(lua).lineWidth = width),
    ),
];
