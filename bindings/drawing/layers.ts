import { LayerGradient } from '../../core/drawing/layer-gradient.ts';
import { LayerMultiplex } from '../../core/drawing/layer-multiplex.ts';
import { Node } from '../../core/scene/node.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const BLACK = { r: 0, g: 0, b: 0, a: 255 };
const layer = t.object(Node);

export const layerClasses = [
  defineClass('cc.LayerGradient', LayerGradient, 'cc.LayerColor', 'A layer that fades from one colour to another.')
    .constructs('create', 'A black layer of the design size.', [], (lua) => new LayerGradient(lua.engine, BLACK, BLACK))
    .constructs(
      'create',
      'From one colour to another along a vector; by default, downwards.',
      [t.color4, t.color4, t.optional(t.point)],
      (lua, start, end, vector) => new LayerGradient(lua.engine, start, end, vector),
    )
    .query(
      'initWithColor',
      'Takes the arguments of create.',
      [t.color4, t.color4, t.optional(t.point, { x: 0, y: -1 })],
      t.boolean,
      (self, start, end, vector) => {
        self.color = start;
        self.startOpacity = start.a;
        self.endColor = end;
        self.endOpacity = end.a;
        self.vector = vector;
        return true;
      },
    )
    .mutates()
    .property('StartColor', "The first colour, which is the node's own.", t.color3, 'color')
    .property('EndColor', 'The second colour.', t.color3, 'endColor')
    .property('StartOpacity', "The first colour's opacity, from 0 to 255.", t.integer, 'startOpacity')
    .property('EndOpacity', "The second colour's opacity, from 0 to 255.", t.integer, 'endOpacity')
    .property('Vector', 'The direction from the first colour to the second.', t.point, 'vector')
    .property(
      'CompressedInterpolation',
      'Whether both colours are reached in every direction.',
      t.boolean,
      'compressed',
    ),

  defineClass('cc.LayerMultiplex', LayerMultiplex, 'cc.Layer', 'Owns several layers, and shows one at a time.')
    .constructs(
      'create',
      'From layers, of which the first is shown.',
      [t.rest(layer)],
      (lua, layers) => new LayerMultiplex(lua.engine, layers),
    )
    .constructs(
      'createWithArray',
      'From a list of them.',
      [t.list(layer)],
      (lua, layers) => new LayerMultiplex(lua.engine, layers),
    )
    .query('initWithArray', 'Adds a list of them.', [t.list(layer)], t.boolean, (self, layers) => {
      for (const added of layers) self.addLayer(added);
      return true;
    })
    .mutates()
    .method('addLayer', 'Adds a layer after the others.', [layer], (self, added) => self.addLayer(added))
    .method(
      'switchTo',
      'Shows a layer, counted from 0; false keeps the actions of the one that leaves.',
      [t.integer, t.optional(t.boolean, true)],
      (self, index, cleanup) => self.switchTo(index, cleanup),
    )
    .method('switchToAndReleaseMe', 'Switches, and releases the layer that was shown.', [t.integer], (self, index) =>
      self.switchAndRelease(index),
    ),
];
