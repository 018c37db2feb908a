import { BLEND_FACTORS } from '../../core/render/blend.ts';
import { Layer, LayerColor, Scene } from '../../core/scene/layer.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const sceneClass = defineClass('cc.Scene', Scene, 'cc.Node', 'The root of what the director shows.')
  .constructs('create', 'A scene of the design size.', [], (lua) => new Scene(lua.engine))
  .query('initWithSize', 'Sets the size.', [t.size], t.boolean, (self, size) => Boolean((self.size = size)))
  .mutates()
  .inert('onProjectionChanged', 'There is no camera to tell.')
  .inert('setCameraOrderDirty', 'There are no cameras to sort.')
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
  .query(
    'initWithColor',
    'Sets the fill, and the size or else the design size.',
    [t.color4, t.optional(t.number), t.optional(t.number)],
    t.boolean,
    (self, fill, width, height) => {
      const { designSize } = self.engine.view;
      self.color = fill;
      self.opacity = fill.a;
      self.setSize(width ?? designSize.width, height ?? designSize.height);
      return true;
    },
  )
  .mutates()
  .property('BlendFunc', 'How the fill mixes with what is behind it.', t.blend, 'blend')
  .method('changeWidth', 'Sets the width.', [t.number], (self, width) => self.setSize(width, self.height))
  .method('changeHeight', 'Sets the height.', [t.number], (self, height) => self.setSize(self.width, height))
  .method('changeWidthAndHeight', 'Sets the size.', [t.number, t.number], (self, width, height) =>
    self.setSize(width, height),
  );

export const nodeConstants = defineNamespace('cc', 'The engine.').constants({
  NODE_TAG_INVALID: -1,
  ...numbered('ENTER EXIT ENTER_TRANSITION_DID_FINISH EXIT_TRANSITION_DID_START CLEAN_UP', 'NODE_ON_'),
  ...numbered('SYSTEM NON_SYSTEM_MIN', 'PRIORITY_', -(2 ** 31)),
});

export const blendConstants = [
  defineNamespace('gl', 'OpenGL constants.').constants(BLEND_FACTORS),
  defineNamespace('cc', 'The engine.').constants({
    BLEND_SRC: BLEND_FACTORS.ONE,
    BLEND_DST: BLEND_FACTORS.ONE_MINUS_SRC_ALPHA,
  }),
];
