import { Sprite } from '../../core/scene/sprite.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/math/geometry.ts';
import { NO_INSETS, Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import { fromFile, named } from '../scene/sprite.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { SIDE_NAMES } from './common.ts';

const frame = t.object(SpriteFrame);
const maybeRect = t.optional(t.rect);
const scale9 = t.object(Scale9Sprite);

/** An empty `part` stands for the whole image. */
const partOf = (engine: Engine, file: string, part?: Rect): SpriteFrame | undefined =>
  fromFile(engine, file, part?.width || part?.height ? part : undefined);

function create({ engine }: Binder, shown: SpriteFrame | undefined, capInsets = NO_INSETS): Scale9Sprite | undefined {
  return shown && Object.assign(new Scale9Sprite(engine, shown), { capInsets });
}

function show(sprite: Scale9Sprite, shown: SpriteFrame | undefined, capInsets = sprite.capInsets): boolean {
  if (shown) Object.assign(sprite, { frame: shown, capInsets });
  return shown !== undefined;
}

const state = t.enumeration('state', [false, true]);
const renderingType = t.enumeration('rendering type', ['stretch', 'slice']);

const COPIED = [
  'frame',
  'capInsets',
  'fill',
  'gray',
  'size',
  'x',
  'y',
  'scaleX',
  'scaleY',
  'rotationSkewX',
  'rotationSkewY',
  'color',
  'opacity',
] as const;

export const scale9SpriteClass = defineClass(
  'ccui.Scale9Sprite',
  Scale9Sprite,
  'cc.Sprite',
  'A sprite whose corners keep their size while its middle stretches.',
)
  .constructs('create', 'One with no image.', [], (lua) => new Scale9Sprite(lua.engine))
  .constructs(
    'create',
    'From an image file, the part of it to use, and the part of that which stretches; nil when it cannot be read.',
    [t.string, maybeRect, maybeRect],
    (lua, file, part, insets) => create(lua, partOf(lua.engine, file, part), insets),
  )
  .constructs('create', 'From the part that stretches, and a file.', [t.rect, t.string], (lua, insets, file) =>
    create(lua, partOf(lua.engine, file), insets),
  )
  .constructs('createWithSpriteFrame', 'From a frame; nil for nil.', [t.optional(frame), maybeRect], create)
  .constructs(
    'createWithSpriteFrameName',
    'From a cached frame; nil when there is none.',
    [t.string, maybeRect],
    (lua, name, insets) => create(lua, named(lua.engine, name), insets),
  )
  .query(
    'initWithFile',
    'Shows an image file, and returns whether it could.',
    [t.string, maybeRect, maybeRect],
    t.boolean,
    (self, file, part, insets) => show(self, partOf(self.engine, file, part), insets),
  )
  .mutates()
  .query('initWithFile', 'The same, with the cap insets first.', [t.rect, t.string], t.boolean, (self, insets, file) =>
    show(self, partOf(self.engine, file), insets),
  )
  .mutates()
  .query('initWithSpriteFrame', 'Shows a frame.', [frame, maybeRect], t.boolean, show)
  .mutates()
  .query(
    'initWithSpriteFrameName',
    'Shows a cached frame, and returns whether it could.',
    [t.string, maybeRect],
    t.boolean,
    (self, name, insets) => show(self, named(self.engine, name), insets),
  )
  .mutates()
  .method('setSpriteFrame', 'Shows a frame, and takes its size.', [frame, maybeRect], show)
  .method('setSpriteFrame', 'The same, by name.', [t.string, maybeRect], (self, name, insets) =>
    show(self, named(self.engine, name), insets),
  )
  .query(
    'resizableSpriteWithCapInsets',
    'Another of the same image.',
    [t.rect],
    t.optional(scale9),
    (self, insets, lua) => create(lua, self.frame, insets),
  )
  .creates()
  .query(
    'updateWithSprite',
    "Shows a rectangle of a sprite's texture: whether it is rotated, its offset, its untrimmed size and the cap insets.",
    [t.object(Sprite), t.rect, t.boolean, t.point, t.size, t.rect],
    t.boolean,
    (self, { frame: from }, rect, rotated, offset, originalSize, insets) =>
      show(self, from && new SpriteFrame(from.texture, { rect, rotated, offset, originalSize }), insets),
  )
  .mutates()
  .query(
    'updateWithSprite',
    'The same, for a rectangle that is not trimmed.',
    [t.object(Sprite), t.rect, t.boolean, t.rect],
    t.boolean,
    (self, { frame: from }, rect, rotated, insets) =>
      show(self, from && new SpriteFrame(from.texture, { rect, rotated }), insets),
  )
  .mutates()
  .method('copyTo', 'Gives another its image, its size and its place.', [scale9], (self, copy) =>
    Object.assign(copy, Object.fromEntries(COPIED.map((key) => [key, self[key]]))),
  )
  .external()
  .inert('resetRender', 'It does nothing in Cocos either.')
  .getter('CapInsets', 'The part that stretches, from the upper left of the image.', t.rect, 'centre')
  .method('setCapInsets', 'Sets it; all zero is the middle third.', [t.rect], (self, to) => (self.capInsets = to))
  .property('PreferredSize', 'The content size.', t.size, 'size')
  .getter('OriginalSize', 'The size of the image.', t.size, 'originalSize')
  .query('getSprite', 'The sprite itself.', [], scale9, (self) => self)
  .method('setState', '0 is normal, and 1 is gray.', [state], (self, gray) => (self.gray = gray))
  .query('getState', '0 is normal, and 1 is gray.', [], state, (self) => self.gray)
  .method('setScale9Enabled', 'False draws the image at its own size.', [t.boolean], (self, on) => {
    self.fill = on ? 'slice' : 'centre';
  })
  .query('isScale9Enabled', 'Whether it is sliced.', [], t.boolean, (self) => self.fill === 'slice')
  .method('setRenderingType', '0 stretches it whole, and 1 slices.', [renderingType], (self, to) => (self.fill = to))
  .query('getRenderingType', '1 when it is sliced.', [], t.integer, (self) => Number(self.fill === 'slice'));

for (const [name, side] of SIDE_NAMES) {
  scale9SpriteClass
    .method(
      `setInset${name}`,
      `Sets the ${side} cap.`,
      [t.number],
      (self, length) => (self.caps = { ...self.caps, [side]: length }),
    )
    .query(`getInset${name}`, `The ${side} cap.`, [], t.number, (self) => self.caps[side]);
}
