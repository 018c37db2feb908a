import { formatSize } from '../../core/assets/limits.ts';
import { TextureCache } from '../../core/assets/texture-cache.ts';
import { Image } from '../../core/drawing/image.ts';
import { type Sampling, Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { reloadFiles } from './reload.ts';

const PIXEL_FORMATS = numbered(
  `AUTO BGR_A8888 RGB_A8888 RG_B888 RG_B565 A8 I8 A_I88 RGB_A4444 RGB5_A1 PVRTC4 PVRTC4A PVRTC2 PVRTC2A ETC
   S3TC_DXT1 S3TC_DXT3 S3TC_DXT5`,
  'TEXTURE2_D_PIXEL_FORMAT_',
);
export const RGBA8888 = PIXEL_FORMATS.TEXTURE2_D_PIXEL_FORMAT_RGB_A8888;

const texture = t.object(Texture);

// OpenGL's numbers.
const magFilter = t.enumeration('filter', { 0x2600: 'NEAREST', 0x2601: 'LINEAR' });
const minFilter = t.enumeration('filter', {
  0x2600: 'NEAREST',
  0x2601: 'LINEAR',
  0x2700: 'NEAREST_MIPMAP_NEAREST',
  0x2701: 'LINEAR_MIPMAP_NEAREST',
  0x2702: 'NEAREST_MIPMAP_LINEAR',
  0x2703: 'LINEAR_MIPMAP_LINEAR',
});
const wrap = t.enumeration('wrap mode', { 0x2901: 'repeat', 0x812f: 'clamp', 0x8370: 'mirror' });

function sample(self: Texture, change: Partial<Sampling>): void {
  self.sampling = { ...self.sampling, ...change };
}

const bytesOf = (each: Texture): number => each.pixelWidth * each.pixelHeight * 4;

function describeCache({ textures }: TextureCache): string {
  const lines = [...textures].map(
    ([key, each]) =>
      `"${key}" rc=${each.referenceCount} ${each.pixelWidth} x ${each.pixelHeight} @ 32 bpp => ${Math.ceil(bytesOf(each) / 1024)} KB`,
  );
  const total = [...textures.values()].reduce((sum, each) => sum + bytesOf(each), 0);
  return [...lines, `${textures.size} textures, ${formatSize(total)}`, ''].join('\n');
}

export const textureClass = defineClass('cc.Texture2D', Texture, 'cc.Ref', 'An image, ready to draw.')
  .inert('setDefaultAlphaPixelFormat', 'Every texture is RGBA8888.', 'static')
  .static('getDefaultAlphaPixelFormat', 'Always RGBA8888.', [], t.integer, () => RGBA8888)
  .pure()
  .query('getPixelFormat', 'Always RGBA8888.', [], t.integer, () => RGBA8888)
  .query('getStringForFormat', 'Always "RGBA8888".', [], t.string, () => 'RGBA8888')
  .query('getBitsPerPixelForFormat', 'Always 32.', [], t.integer, () => 32)
  .query('hasPremultipliedAlpha', 'Always true.', [], t.boolean, () => true)
  .query('getMaxS', 'Always 1: a texture is never padded.', [], t.number, () => 1)
  .query('getMaxT', 'Always 1: a texture is never padded.', [], t.number, () => 1)
  .inert('setMaxS', 'A texture is never padded.')
  .inert('setMaxT', 'A texture is never padded.')
  .inert('setGLProgram', 'A node has the program that draws it.')
  .inert('releaseGLTexture', 'Its memory is freed when it has no owners.')
  .query('getAlphaTexture', 'Nil: a texture has its own alpha.', [], t.optional(texture), () => undefined)
  .query('getAlphaTextureName', 'Always 0.', [], t.integer, () => 0)
  .getter('ContentSize', 'In points.', t.size, 'size')
  .query('getContentSizeInPixels', 'In pixels.', [], t.size, (self) => ({
    width: self.pixelWidth,
    height: self.pixelHeight,
  }))
  .getter('PixelsWide', 'The width in pixels.', t.integer, 'pixelWidth')
  .getter('PixelsHigh', 'The height in pixels.', t.integer, 'pixelHeight')
  .getter('Path', 'The full path of its file, if any.', t.string, 'path')
  .query(
    'getDescription',
    'For a log.',
    [],
    t.string,
    (self) => `<Texture2D | ${self.path} | ${self.pixelWidth} x ${self.pixelHeight}>`,
  )
  .method('setAliasTexParameters', 'Draws the nearest texel, for pixel art.', [], (self) =>
    sample(self, { smooth: false }),
  )
  .method('setAntiAliasTexParameters', 'Blends neighbouring texels, as at first.', [], (self) =>
    sample(self, { smooth: true }),
  )
  .method(
    'setTexParameters',
    "Sets the filters and the wrap modes, from gl's constants.",
    [minFilter, magFilter, wrap, wrap],
    (self, min, mag, wrapX, wrapY) =>
      sample(self, { smooth: mag === 'LINEAR', mipmaps: min.includes('MIPMAP'), wrapX, wrapY }),
  )
  .method('generateMipmap', 'Keeps smaller copies, for drawing it shrunk.', [], (self) =>
    sample(self, { mipmaps: true }),
  )
  .query('hasMipmaps', 'Whether it keeps them.', [], t.boolean, (self) => self.sampling.mipmaps);

const cacheOf = (lua: Binder): TextureCache => lua.engine.service(TextureCache);

function remove(self: TextureCache, unwanted: Texture | undefined): void {
  self.removeWhere((each) => each === unwanted);
}

/** The new art shows once it has been decoded. */
function reload(self: TextureCache, name: string): boolean {
  const cached = self.get(name);
  if (cached) reloadFiles(self.engine, [cached.path]);
  return (cached ?? self.load(name)) !== undefined;
}

export const emptyTexture = ({ engine }: Pick<Binder, 'engine'>): Texture =>
  new Texture(0, 0, engine.view.contentScale);

function addImage(self: TextureCache, image: Image, key: string): Texture {
  const cached = self.textures.get(key);
  if (cached) return cached;
  const added = emptyTexture(self);
  image.copyTo(added);
  self.set(key, added);
  return added;
}

function rename(self: TextureCache, from: string, to: string): void {
  const cached = self.get(from);
  const fresh = cached && self.loadUncached(to);
  if (!cached || !fresh) return;
  remove(self, self.engine.pool.hold(cached));
  self.copy(fresh, cached);
  self.set((cached.path = fresh.path), cached);
}

export const textureCacheClass = defineClass('cc.TextureCache', TextureCache, undefined, 'Textures by file.')
  .constructs('getInstance', "The director's cache.", [], cacheOf)
  .pure()
  .static('destroyInstance', 'Empties the cache.', [], t.none, (lua) => cacheOf(lua).clear())
  .query(
    'addImage',
    'The texture of an image file; nil when it cannot be read.',
    [t.string],
    t.optional(texture),
    (self, name) => self.load(name),
  )
  .pure()
  .query(
    'addImage',
    'The texture under a key, made from an image if there is none yet.',
    [t.object(Image), t.string],
    texture,
    addImage,
  )
  .pure()
  .method(
    'renameTextureWithKey',
    'Has the texture of one file show another, and caches it under that.',
    [t.string, t.string],
    rename,
  )
  .constructs('new', 'Another cache.', [], (lua) => new TextureCache(lua.engine))
  .inert('waitForQuit', 'There is no loading thread to wait for.')
  .query('getTextureForKey', 'The cached texture of a file, or nil.', [t.string], t.optional(texture), (self, name) =>
    self.get(name),
  )
  .query(
    'getTextureFilePath',
    'The key of a cached texture, or an empty string.',
    [texture],
    t.string,
    (self, wanted) => [...self.textures].find(([, each]) => each === wanted)?.[0] ?? '',
  )
  .query(
    'reloadTexture',
    'Reads a file again, such as a save that was rewritten, for the sprites that show it.',
    [t.string],
    t.boolean,
    reload,
  )
  .external()
  .method('removeTexture', 'Forgets a texture. Sprites keep it.', [t.optional(texture)], remove)
  .method('removeTextureForKey', 'The same, by file.', [t.string], (self, name) => remove(self, self.get(name)))
  .method('removeUnusedTextures', 'Frees the textures that nothing else holds.', [], (self) => self.removeUnused())
  .method('removeAllTextures', 'Forgets every texture. Sprites keep theirs.', [], (self) => self.clear())
  .query('getCachedTextureInfo', 'A line for each texture, and their total size.', [], t.string, describeCache)
  .query(
    'getDescription',
    'For a log.',
    [],
    t.string,
    (self) => `<TextureCache | Number of textures = ${self.textures.size}>`,
  );

export const textureConstants = defineNamespace('cc', 'The engine.').constants({
  ...PIXEL_FORMATS,
  TEXTURE2_D_PIXEL_FORMAT_DEFAULT: 0,
});

export const imageSettings = defineNamespace('cc.Image', 'How image files are read.').static(
  'setPVRImagesHavePremultipliedAlpha',
  'Says that the colours of PVR files loaded from now on are already multiplied by alpha.',
  [t.boolean],
  t.none,
  (lua, premultiplied) => void (cacheOf(lua).premultipliedPvr = premultiplied),
);
