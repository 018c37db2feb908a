import { BLEND_FACTORS } from '../../core/render/blend.ts';
import { Layer, LayerColor, Scene } from '../../core/scene/layer.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const sceneClass = defineClass('cc.Scene', Scene, 'cc.Node', 'The root of what the director shows.')
  .constructs('create', 'A scene of the design size.', [], (lua) => new Scene(lua.engine))
  .constructs('createWithSize', 'A scene of this size.', [t.size], (lua, size) =>
    Object.assign(new Scene(lua.engine), { size }),
  );

export const layerClass = defineClass(
  'cc.Layer',
  Layer,
  'cc.Node',
  'A node of the design size, placed by its corner.',
).constructs('create', 'An empty layer.', [], (lua) => new Layer(lua.engine));

const color = t.optional(t.color4, { r: 0, g: 0, b: 0, a: 0 });

export const layerColorClass = defineClass('cc.LayerColor', LayerColor, 'cc.Layer', 'A layer filled with one colour.')
  .constructs('create', 'A fill of the design size.', [color], (lua, fill) => new LayerColor(lua.engine, fill))
  .constructs(
    'create',
    'A fill of this width and height.',
    [t.color4, t.number, t.number],
    (lua, fill, width, height) => Object.assign(new LayerColor(lua.engine, fill), { size: { width, height } }),
  )
  .property('BlendFunc', 'How the fill mixes with what is behind it.', t.blend, 'blend')
  .method('changeWidth', 'Sets the width.', [t.number], (self, width) => self.setSize(width, self.height))
  .method('changeHeight', 'Sets the height.', [t.number], (self, height) => self.setSize(self.width, height))
  .method('changeWidthAndHeight', 'Sets the size.', [t.number, t.number], (self, width, height) =>
    self.setSize(width, height),
  );

export const blendConstants = defineNamespace('gl', 'OpenGL constants.').constants(BLEND_FACTORS);
