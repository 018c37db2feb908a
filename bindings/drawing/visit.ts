import { Painter } from '../../core/drawing/painter.ts';
import { Node } from '../../core/scene/node.ts';
import { defineNamespace, extendClass } from '../tolua/declare.ts';

export const BUFFER_BITS = { DEPTH_BUFFER_BIT: 0x100, STENCIL_BUFFER_BIT: 0x400, COLOR_BUFFER_BIT: 0x4000 };

export const visitBindings = [
  extendClass('cc.Node', Node)
    .method(
      'visit',
      'Draws the node and its descendants now, as if it had no parent: into a render texture, or in a draw handler.',
      [],
      (self) => self.engine.service(Painter).node(self),
    )
    .external()
    .method('draw', 'As visit, but the node alone, where it is in the world.', [], (self) =>
      self.engine.service(Painter).nodeAlone(self),
    )
    .external(),

  defineNamespace('gl', 'OpenGL constants.').constants({ ...BUFFER_BITS, DEPTH24_STENCIL8_OES: 0x88f0 }),
];
