import { scaleLayout, scaleRect } from '../../core/assets/atlas-file.ts';
import { PackedImages } from '../../core/assets/packed-images.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { type FrameLayout, SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { TextureCache } from '../../core/assets/texture-cache.ts';
import type { Point, Rect, Size } from '../../core/math/geometry.ts';
import { Texture } from '../../core/render/texture.ts';
import { editFrame } from '../../core/scene/edit-frame.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Codec } from '../tolua/codec.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { reloadFiles } from './reload.ts';

type Layout = Required<FrameLayout>;

const frame = t.object(SpriteFrame);
const texture = t.object(Texture);
const inPixels = [t.rect, t.boolean, t.point, t.size] as const;

function fromPixels(source: Texture, rect: Rect, rotated: boolean, offset: Point, originalSize: Size): SpriteFrame {
  return new SpriteFrame(source, scaleLayout({ rect, rotated, offset, originalSize }, 1 / source.scale));
}

const textureOf = (self: SpriteFrame, lua: Binder): Texture => lua.engine.service(PackedImages).textureOf(self);

const emptyFrame = ({ engine }: Binder): SpriteFrame =>
  new SpriteFrame(engine.whiteFrame.texture, { rect: { x: 0, y: 0, width: 0, height: 0 } });

/** In points where there is only a rectangle, and else in pixels. */
function init(
  self: SpriteFrame,
  source: Texture | undefined,
  rect: Rect,
  rotated: boolean,
  offset: Point | undefined,
  size: Size | undefined,
): boolean {
  if (source)
    editFrame(self, offset && size ? fromPixels(source, rect, rotated, offset, size).layout : { rect }, source);
  return source !== undefined;
}

const anyLayout = [t.rect, t.optional(t.boolean, false), t.optional(t.point), t.optional(t.size)] as const;

export const spriteFrameClass = defineClass('cc.SpriteFrame', SpriteFrame, 'cc.Ref', 'A picture in a texture.')
  .constructs(
    'create',
    'Part of an image file, in points; an empty frame when it cannot be read.',
    [t.string, t.rect],
    (lua, file, rect) => lua.engine.service(SpriteFrameCache).forFile(file)?.cropped(rect) ?? emptyFrame(lua),
  )
  .constructs(
    'create',
    'The same in pixels, with whether it is turned, its offset and its untrimmed size.',
    [t.string, ...inPixels],
    (lua, file, ...layout) => {
      const source = lua.engine.service(TextureCache).load(file);
      return source && fromPixels(source, ...layout);
    },
  )
  .constructs(
    'createWithTexture',
    'Part of a texture, in points.',
    [texture, t.rect],
    (_, source, rect) => new SpriteFrame(source, { rect }),
  )
  .constructs(
    'createWithTexture',
    'The same in pixels, with whether it is turned, its offset and its untrimmed size.',
    [texture, ...inPixels],
    (_, source, ...layout) => fromPixels(source, ...layout),
  )
  .constructs('new', 'An empty frame.', [], emptyFrame)
  .query('initWithTexture', 'Takes the arguments of createWithTexture.', [texture, ...anyLayout], t.boolean, init)
  .mutates()
  .query(
    'initWithTextureFilename',
    'Takes those of create, and tells whether it could.',
    [t.string, ...anyLayout],
    t.boolean,
    (self, file, rect, rotated, offset, size, lua) =>
      init(self, lua.engine.service(TextureCache).load(file), rect, rotated, offset, size),
  )
  .mutates()
  .query('clone', 'A copy.', [], frame, (self) => self.clone())
  .creates()
  .query('getTexture', 'The texture that it lies in.', [], texture, textureOf)
  .method('setTexture', 'Changes the texture.', [texture], (self, source) => editFrame(self, self.looseLayout, source))
  .query(
    'isRotated',
    'Whether it is stored turned a quarter clockwise.',
    [],
    t.boolean,
    (self) => self.looseLayout.rotated,
  )
  .method('setRotated', 'Sets that.', [t.boolean], (self, rotated, lua) =>
    editFrame(self, { ...self.looseLayout, rotated }, textureOf(self, lua)),
  )
  .query('hasAnchorPoint', 'Whether it gives sprites an anchor.', [], t.boolean, (self) => self.anchor !== undefined)
  .query(
    'getAnchorPoint',
    'That anchor; NaN when it has none.',
    [],
    t.point,
    (self) => self.anchor ?? { x: Number.NaN, y: Number.NaN },
  )
  .method('setAnchorPoint', 'Sets that anchor.', [t.point], (self, anchor) => (self.anchor = anchor))
  .query(
    'hasCenterRect',
    'Whether it has a part that stretches when nine-sliced.',
    [],
    t.boolean,
    (self) => self.centerRect !== undefined,
  )
  .query('getCenterRect', 'That part in points, or nil.', [], t.optional(t.rect), (self) => self.centerRect)
  .method(
    'setCenterRectInPixels',
    'Sets that part.',
    [t.rect],
    (self, rect) => (self.centerRect = scaleRect(rect, 1 / self.texture.scale)),
  );

/** Declares a getter and a setter in points, and the same two in pixels. */
function layoutProperty<K extends keyof Layout>(name: string, doc: string, type: Codec<Layout[K]>, key: K): void {
  for (const [suffix, unit] of [
    ['', 'points'],
    ['InPixels', 'pixels'],
  ]) {
    const scale = (self: SpriteFrame): number => (suffix ? self.texture.scale : 1);
    const read = (self: SpriteFrame): Layout => scaleLayout(self.looseLayout, scale(self));
    spriteFrameClass
      .query(`get${name}${suffix}`, `${doc}, in ${unit}.`, [], type, (self) => read(self)[key])
      .method(`set${name}${suffix}`, `${doc}, in ${unit}.`, [type], (self, value, lua) =>
        editFrame(self, scaleLayout({ ...read(self), [key]: value }, 1 / scale(self)), textureOf(self, lua)),
      );
  }
}

layoutProperty('Rect', 'Where it lies in the texture', t.rect, 'rect');
layoutProperty('Offset', 'How far trimming moved its centre', t.point, 'offset');
layoutProperty('OriginalSize', 'Its size before trimming', t.size, 'originalSize');

const cacheOf = (lua: Binder): SpriteFrameCache => lua.engine.service(SpriteFrameCache);

/** The new art shows once it has been decoded. */
function reload(self: SpriteFrameCache, name: string, { engine }: Binder): boolean {
  const atlas = self.atlases.get(engine.files.find(name) ?? '');
  if (atlas) reloadFiles(engine, [atlas.path, atlas.texturePath]);
  return atlas !== undefined;
}

export const spriteFrameCacheClass = defineClass(
  'cc.SpriteFrameCache',
  SpriteFrameCache,
  undefined,
  'Sprite frames by name.',
)
  .constructs('getInstance', 'The one cache.', [], cacheOf)
  .pure()
  .static('destroyInstance', 'Empties the cache.', [], t.none, (lua) => cacheOf(lua).clear())
  .method(
    'addSpriteFramesWithFileContent',
    "Adds the frames of a plist's content.",
    [t.bytes, texture],
    (self, content, source) => self.addAtlasContent(content, source),
  )
  .pure()
  .method('addSpriteFrame', 'Caches a frame, replacing any of that name.', [frame, t.string], (self, added, name) =>
    self.replace(name, added),
  )
  .query(
    'isSpriteFramesWithFileLoaded',
    "Whether all of a plist's frames are cached.",
    [t.string],
    t.boolean,
    (self, name) => self.hasAtlas(name),
  )
  .query('reloadTexture', 'Reads a loaded plist and its image again.', [t.string], t.boolean, reload)
  .external()
  .method('removeSpriteFrameByName', 'Forgets one frame.', [t.string], (self, name) => self.remove(name))
  .method('removeSpriteFramesFromFile', "Forgets a plist's frames.", [t.string], (self, name) => self.removeAtlas(name))
  .method('removeSpriteFramesFromFileContent', 'The same, from its content.', [t.bytes], (self, content) =>
    self.removeAtlasContent(content),
  )
  .method('removeSpriteFramesFromTexture', 'Forgets the frames in a texture.', [texture], (self, source) =>
    self.removeWhere((each) => each.texture === source),
  )
  .method('removeUnusedSpriteFrames', 'Forgets the frames that nothing else holds.', [], (self) => self.removeUnused())
  .method('removeSpriteFrames', 'Forgets every frame. Sprites keep theirs.', [], (self) => self.clear())
  .method(
    'addSpriteFrames',
    'Adds the frames of an atlas plist, from its own image or another.',
    [t.string, t.optional(t.string)],
    (self, plist, image) => self.addAtlas(plist, image),
  )
  .pure()
  .method('addSpriteFrames', 'The same, from a texture.', [t.string, texture], (self, plist, source) =>
    self.addAtlas(plist, source),
  )
  .pure()
  .query(
    'getSpriteFrame',
    'The frame of a name or alias; nil, with a warning, when there is none.',
    [t.string],
    t.optional(frame),
    (self, key) => self.named(key),
  );
