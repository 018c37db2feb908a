import { PackedImages } from '../../core/assets/packed-images.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/math/geometry.ts';
import { Texture } from '../../core/render/texture.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { withBlend } from '../members.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const frame = t.object(SpriteFrame);
const texture = t.object(Texture);
const maybeRect = t.optional(t.rect);
const rotated = t.optional(t.boolean, false);

export const named = (engine: Engine, name: string): SpriteFrame | undefined =>
  engine.service(SpriteFrameCache).named(name);

export function fromFile(engine: Engine, file: string, rect?: Rect): SpriteFrame | undefined {
  const whole = engine.service(SpriteFrameCache).forFile(file);
  return whole && rect ? whole.cropped(rect) : whole;
}

const fromTexture = (source: Texture, rect: Rect | undefined, turned: boolean): SpriteFrame =>
  new SpriteFrame(source, rect && { rect, rotated: turned });

const create = ({ engine }: Binder, shown: SpriteFrame | undefined): Sprite | undefined =>
  shown && new Sprite(engine, shown);

/** A frame that could not be found leaves the sprite as it was. */
function show(sprite: Sprite, shown: SpriteFrame | undefined): boolean {
  if (shown) sprite.frame = shown;
  return shown !== undefined;
}

/** As in Cocos, a new texture keeps the rectangle and the size. */
function setTexture(sprite: Sprite, source: Texture | undefined): void {
  const { size } = sprite;
  sprite.frame = source && new SpriteFrame(source, sprite.frame?.looseLayout);
  sprite.size = size;
}

function isShowing({ frame: shown }: Sprite, other: SpriteFrame): boolean {
  return shown?.texture === other.texture && JSON.stringify(shown.layout) === JSON.stringify(other.layout);
}

export const spriteClass = defineClass('cc.Sprite', Sprite, 'cc.Node', 'A node that shows an image or part of one.')
  .constructs('create', 'A sprite with no image.', [], (lua) => new Sprite(lua.engine))
  .constructs(
    'create',
    'From an image file, or part of it; nil when it cannot be read.',
    [t.string, maybeRect],
    (lua, file, rect) => (file === '' ? new Sprite(lua.engine) : create(lua, fromFile(lua.engine, file, rect))),
  )
  .constructs(
    'createWithTexture',
    'From a texture, or part of it.',
    [texture, maybeRect, rotated],
    (lua, source, rect, turned) => create(lua, fromTexture(source, rect, turned)),
  )
  .constructs('createWithSpriteFrame', 'From a frame; nil for nil.', [t.optional(frame)], create)
  .constructs('createWithSpriteFrameName', 'From a cached frame; nil when there is none.', [t.string], (lua, name) =>
    create(lua, named(lua.engine, name)),
  )
  .query(
    'initWithFile',
    'Shows an image file, and tells whether it could.',
    [t.string, maybeRect],
    t.boolean,
    (self, file, rect) => show(self, fromFile(self.engine, file, rect)),
  )
  .mutates()
  .query(
    'initWithTexture',
    'Shows a texture, or part of it.',
    [texture, maybeRect, rotated],
    t.boolean,
    (self, source, rect, turned) => show(self, fromTexture(source, rect, turned)),
  )
  .mutates()
  .query('initWithSpriteFrame', 'Shows a frame.', [frame], t.boolean, show)
  .mutates()
  .query(
    'initWithSpriteFrameName',
    'Shows a cached frame, and tells whether it could.',
    [t.string],
    t.boolean,
    (self, name) => show(self, named(self.engine, name)),
  )
  .mutates()
  .method('setSpriteFrame', 'Shows a frame, and takes its size.', [frame], show)
  .method('setSpriteFrame', 'The same, by name.', [t.string], (self, name) => show(self, named(self.engine, name)))
  .getter('SpriteFrame', 'The frame shown, if any.', t.optional(frame), 'frame')
  .query('isFrameDisplayed', 'Whether it shows this frame.', [frame], t.boolean, isShowing)
  .method('setTexture', 'Shows an image file, and takes its size.', [t.string], (self, file) =>
    show(self, fromFile(self.engine, file)),
  )
  .method('setTexture', 'Changes the texture, keeping the rectangle.', [t.optional(texture)], setTexture)
  .query('getTexture', 'The texture shown.', [], texture, ({ engine, frame: shown }) =>
    engine.service(PackedImages).textureOf(shown ?? engine.whiteFrame),
  )
  .method(
    'setTextureRect',
    'Shows part of the texture.',
    [t.rect, rotated, t.optional(t.size)],
    (self, rect, turned, originalSize) => self.setLayout({ rect, rotated: turned, originalSize }),
  )
  .query(
    'getTextureRect',
    'The part of the texture shown.',
    [],
    t.rect,
    (self) => self.frame?.looseLayout.rect ?? { x: 0, y: 0, width: 0, height: 0 },
  )
  .query(
    'isTextureRectRotated',
    'Whether that part is stored turned.',
    [],
    t.boolean,
    (self) => self.frame?.looseLayout.rotated ?? false,
  )
  .query('getOffsetPosition', 'Where a trimmed picture starts.', [], t.point, ({ frame: shown }) => ({
    x: shown?.left ?? 0,
    y: shown?.bottom ?? 0,
  }))
  .property('FlippedX', 'Mirrors the picture, but not the children, left to right.', t.boolean, 'flippedX')
  .property('FlippedY', 'Mirrors the picture, but not the children, top to bottom.', t.boolean, 'flippedY');

withBlend(spriteClass);
