import { Image } from '../../core/drawing/image.ts';
import { RenderTexture } from '../../core/drawing/render-texture.ts';
import { saveTarget } from '../../core/drawing/snapshot.ts';
import { RGBA8888 } from '../assets/textures.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** In the order of Cocos's numbers. */
const FILE_TYPES = [
  /\.jpe?g$/i,
  /\.png$/i,
  /\.tiff?$/i,
  /\.webp$/i,
  /\.pvr(\.\w+)?$/i,
  /\.pkm$/i,
  /\.dds$/i,
  /\.ktx$/i,
  /\.tga$/i,
];
const JPEG = 0;
const RAW_DATA = 9;

const image = t.object(Image);
const pathOf = ({ source }: Image): string => source?.path ?? '';

function fileTypeOf(self: Image): number {
  const type = FILE_TYPES.findIndex((ending) => ending.test(pathOf(self)));
  return type < 0 ? RAW_DATA : type;
}

/** As in Cocos, the script is its owner. */
function newImage({ engine, target }: RenderTexture, upright: boolean, lua: Binder): Image {
  const copy = new Image(engine).capture(target, upright);
  lua.handles.for(copy.retain()).retained++;
  return copy;
}

function save(self: Image, path: string, opaque: boolean, lua: Binder): boolean {
  let failed = false;
  saveTarget(lua.engine, self.toTarget(), path, { transparent: !opaque }, (saved) => (failed = !saved));
  return !failed;
}

export const imageBindings = [
  defineClass('cc.Image', Image, 'cc.Ref', 'The picture of a file or of a render texture.')
    .constructs('new', 'An empty image.', [], (lua) => new Image(lua.engine))
    .query(
      'initWithImageFile',
      'Reads a file as it is now, and tells whether it could.',
      [t.string],
      t.boolean,
      (self, name) => self.load(name),
    )
    .mutates()
    .query('getWidth', 'In pixels.', [], t.integer, ({ source }) => source?.pixelWidth ?? 0)
    .query('getHeight', 'In pixels.', [], t.integer, ({ source }) => source?.pixelHeight ?? 0)
    .query('getFilePath', 'The full path of its file, if any.', [], t.string, pathOf)
    .query('getFileType', "By the file's name: 0 for JPEG, 1 PNG, 2 TIFF, 3 WebP and 4 PVR.", [], t.integer, fileTypeOf)
    .query('hasAlpha', 'True for all but a JPEG.', [], t.boolean, (self) => fileTypeOf(self) !== JPEG)
    .query('hasPremultipliedAlpha', 'Always true.', [], t.boolean, () => true)
    .query('isCompressed', 'False: every image is decoded.', [], t.boolean, () => false)
    .query('getBitPerPixel', 'Always 32.', [], t.integer, () => 32)
    .query('getRenderFormat', 'Always RGBA8888.', [], t.integer, () => RGBA8888)
    .query('getNumberOfMipmaps', 'Always 0.', [], t.integer, () => 0)
    .inert('setPNGPremultipliedAlphaEnabled', 'Every image is premultiplied.', 'static')
    .query(
      'saveToFile',
      'Saves it in the writable area, as PNG or JPEG by its name; false keeps the alpha.',
      [t.string, t.optional(t.boolean, true)],
      t.boolean,
      save,
    )
    .external(),

  extendClass('cc.RenderTexture', RenderTexture)
    .query(
      'newImage',
      'A copy of the pixels, to be released by the caller; false turns it upside down.',
      [t.optional(t.boolean, true)],
      image,
      newImage,
    )
    .external(),
];
