import { Image } from '../../core/drawing/image.ts';
import { Texture } from '../../core/render/texture.ts';
import { emptyTexture } from '../assets/textures.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

export const imageTexture = extendClass('cc.Texture2D', Texture)
  .constructs('new', 'An empty texture.', [], emptyTexture)
  .query('initWithImage', "Takes an image's size and pixels.", [t.object(Image)], t.boolean, (self, source) => {
    source.copyTo(self);
    return true;
  })
  .mutates();
