import { TextureCache } from '../../core/assets/texture-cache.ts';
import { batchOf, SpriteBatchNode, spritesIn } from '../../core/drawing/sprite-batch-node.ts';
import { Texture } from '../../core/render/texture.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { removeChildAt, withBlend } from '../members.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const texture = t.object(Texture);

function init(self: SpriteBatchNode, sheet: Texture | undefined): boolean {
  if (sheet) self.texture = sheet;
  return sheet !== undefined;
}

export const batchedSprite = extendClass('cc.Sprite', Sprite)
  .query('getBatchNode', 'The batch node that it is in, if any.', [], t.optional(t.object(SpriteBatchNode)), batchOf)
  .query('getAtlasIndex', 'Its place in the drawing order there, or -1.', [], t.integer, (self) => {
    const batch = batchOf(self);
    return batch ? spritesIn(batch).indexOf(self) : -1;
  });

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
  .query('initWithTexture', 'Takes another texture.', [texture], t.boolean, init)
  .mutates()
  .query('initWithFile', 'The same from a file, and tells whether it could.', [t.string], t.boolean, (self, file) =>
    init(self, self.engine.service(TextureCache).load(file)),
  )
  .mutates()
  .query('getDescendants', 'Its sprites at any depth, in drawing order.', [], t.list(t.object(Sprite)), spritesIn)
  .inert('reorderBatch', 'Its sprites are always drawn in order.')
  .property('Texture', 'The texture to make its sprites from.', texture, 'texture')
  .method(
    'removeChildAtIndex',
    'Removes a child, counted from 0.',
    [t.integer, t.optional(t.boolean, true)],
    (self, index, cleanup) => removeChildAt(self, self.children, index, cleanup),
  )
  .inert('reserveCapacity', 'It grows as needed.')
  .inert('increaseAtlasCapacity', 'It grows as needed.');

withBlend(spriteBatchNodeClass);
