import { TextureCache } from '../../core/assets/texture-cache.ts';
import { SpriteBatchNode } from '../../core/drawing/sprite-batch-node.ts';
import { Texture } from '../../core/render/texture.ts';
import { withBlend } from '../members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const texture = t.object(Texture);

export const spriteBatchNodeClass = defineClass(
  'cc.SpriteBatchNode',
  SpriteBatchNode,
  'cc.Node',
  'A parent for the sprites of one texture. Sprites batch as well without it.',
)
  .constructs('create', 'For an image file; nil when it cannot be read.', [t.string], ({ engine }, file) => {
    const sheet = engine.service(TextureCache).load(file);
    return sheet && new SpriteBatchNode(engine, sheet);
  })
  .constructs('createWithTexture', 'For a texture.', [texture], (lua, sheet) => new SpriteBatchNode(lua.engine, sheet))
  .property('Texture', 'The texture to make its sprites from.', texture, 'texture')
  .method(
    'removeChildAtIndex',
    'Removes a child, counted from 0.',
    [t.integer, t.optional(t.boolean, true)],
    (self, index, cleanup) => {
      const { children } = self;
      if (!(index in children))
        throw new RangeError(`there is no child ${index} among ${children.length}, counted from 0`);
      self.removeChild(children[index], cleanup);
    },
  )
  .inert('reserveCapacity', 'It grows as needed.')
  .inert('increaseAtlasCapacity', 'It grows as needed.');

withBlend(spriteBatchNodeClass);
