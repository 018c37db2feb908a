import { PackedImages } from '../../core/assets/packed-images.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import type { Engine } from '../../core/engine.ts';
import type { Point, Rect } from '../../core/math/geometry.ts';
import { Texture } from '../../core/render/texture.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { withBlend } from '../members.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { AnimationCache } from '../../core/assets/animation.ts';
import { batchOf } from '../../core/drawing/sprite-batch-node.ts';
import { BLEND_NORMAL } from '../../core/render/blend.ts';
import { SpriteStretch, WHOLE } from '../../core/scene/sprite-stretch.ts';

const frame = t.object(SpriteFrame);
const texture = t.object(Texture);
const maybeRect = t.optional(t.rect);
const rotated = t.optional(t.boolean, false);

export const named = (engine: Engine, name: string): SpriteFrame | undefined =>
  engine.service(SpriteFrameCache).named(name);

export function fromFile(engine: Engine, file: string, rect?: Rect): SpriteFrame | undefined {
  const frames = engine.service(SpriteFrameCache);
  return rect ? frames.forFile(file)?.cropped(rect) : frames.sharedForFile(file);
}

const fromTexture = (source: Texture, rect: Rect | undefined, turned: boolean): SpriteFrame =>
  new SpriteFrame(source, rect && { rect, rotated: turned });

function create({ engine }: Binder, shown: SpriteFrame | undefined): Sprite | undefined {
  return shown && new Sprite(engine, shown);
}

function createFromFile(lua: Binder, file: string, rect: Rect | undefined): Sprite | undefined {
  const sprite = create(lua, fromFile(lua.engine, file, rect));
  if (sprite) sprite.resourceName = file;
  return sprite;
}

/** As in Cocos, a texture brings its own blend function, except in a batch node. */
function resetBlend(sprite: Sprite): void {
  if (sprite.blend !== BLEND_NORMAL && !batchOf(sprite)) sprite.blend = BLEND_NORMAL;
}

/** A frame that could not be found leaves the sprite as it was. */
function show(sprite: Sprite, shown: SpriteFrame | undefined): void {
  if (!shown) return;
  const before = sprite.frame;
  if (before?.texture !== shown.texture || before.packedImage !== shown.packedImage) resetBlend(sprite);
  sprite.frame = shown;
}

function init(sprite: Sprite, shown: SpriteFrame | undefined, resourceName = sprite.resourceName): boolean {
  if (!shown) return false;
  sprite.resourceName = resourceName;
  sprite.flippedX = sprite.flippedY = false;
  sprite.setAnchor(0.5, 0.5);
  resetBlend(sprite);
  sprite.frame = shown;
  return true;
}

/** As in Cocos, a file that cannot be read leaves the sprite empty. */
function setFile(sprite: Sprite, file: string): void {
  resetBlend(sprite);
  sprite.frame = fromFile(sprite.engine, file);
  if (!sprite.frame) sprite.setSize(0, 0);
}

/** As in Cocos, a new texture keeps the rectangle and the size. */
function setTexture(sprite: Sprite, source: Texture | undefined): void {
  const { size } = sprite;
  resetBlend(sprite);
  sprite.frame = source && new SpriteFrame(source, sprite.frame?.looseLayout);
  sprite.size = size;
}

function setVertexRect(sprite: Sprite, rect: Rect): void {
  const { size } = sprite;
  sprite.setLayout({ ...sprite.frame?.looseLayout, rect });
  sprite.size = size;
}

function showAnimationFrame(sprite: Sprite, name: string, index: number): void {
  const step = sprite.engine.service(AnimationCache).get(name)?.frames[index];
  if (step) show(sprite, step.spriteFrame);
  else sprite.engine.warn(`there is no frame ${index}, counted from 0, in an animation named "${name}"`);
}

const NO_RECT: Rect = { x: 0, y: 0, width: 0, height: 0 };
const frameOf = ({ engine, frame: shown }: Sprite): SpriteFrame =>
  shown ?? new SpriteFrame(engine.whiteFrame.texture, { rect: NO_RECT });

/** A script may edit the frame, so the sprite first gets one of its own. */
function frameForScript(sprite: Sprite): SpriteFrame {
  const { frame: shown, size } = sprite;
  if (shown?.isShared) {
    sprite.frame = shown.clone();
    sprite.size = size;
  }
  return frameOf(sprite);
}

/** This takes a packed image out of its atlas, which must leave the image's other sprites there. */
function textureForScript(sprite: Sprite): Texture {
  const { engine, frame: shown } = sprite;
  return engine.service(PackedImages).textureOf(shown?.origin ? frameForScript(sprite) : (shown ?? engine.whiteFrame));
}

function offsetOf(sprite: Sprite): Point {
  if (!sprite.frame) return NO_RECT;
  const { left, right, bottom, top } = sprite.edgesOf(sprite.frame, { left: 0, right: 0, bottom: 0, top: 0 });
  return { x: Math.min(left, right) || 0, y: Math.min(bottom, top) || 0 };
}

function centerRectOf(sprite: Sprite): Rect {
  const [center, { width, height }] = [sprite.stretch?.center ?? WHOLE, frameOf(sprite).layout.rect];
  return { x: center.x * width, y: center.y * height, width: center.width * width, height: center.height * height };
}

const stretches = ({ stretch }: Sprite): boolean => !stretch || stretch.center !== undefined;

function setStretches(sprite: Sprite, on: boolean): void {
  if (on !== stretches(sprite)) sprite.stretch = on ? undefined : new SpriteStretch(undefined);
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
    createFromFile,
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
    (self, file, rect) => init(self, fromFile(self.engine, file, rect), file),
  )
  .mutates()
  .query(
    'initWithTexture',
    'Shows a texture, or part of it.',
    [texture, maybeRect, rotated],
    t.boolean,
    (self, source, rect, turned) => init(self, fromTexture(source, rect, turned)),
  )
  .mutates()
  .query('initWithSpriteFrame', 'Shows a frame.', [frame], t.boolean, (self, shown) => init(self, shown))
  .mutates()
  .query(
    'initWithSpriteFrameName',
    'Shows a cached frame, and tells whether it could.',
    [t.string],
    t.boolean,
    (self, name) => init(self, named(self.engine, name), name),
  )
  .mutates()
  .method('setSpriteFrame', 'Shows a frame, and takes its size.', [frame], show)
  .method('setSpriteFrame', 'The same, by name.', [t.string], (self, name) => show(self, named(self.engine, name)))
  .method(
    'setDisplayFrameWithAnimationName',
    'Shows a frame of a cached animation, counted from 0.',
    [t.string, t.integer],
    showAnimationFrame,
  )
  .query('getSpriteFrame', 'The frame shown.', [], frame, frameForScript)
  .getter('ResourceName', 'The file that it was made from, if any.', t.string, 'resourceName')
  .query(
    'getResourceType',
    '1 if that is the name of a frame, and else 0.',
    [],
    t.integer,
    ({ engine, resourceName }) => Number(engine.service(SpriteFrameCache).get(resourceName) !== undefined),
  )
  .query('isFrameDisplayed', 'Whether it shows this frame.', [frame], t.boolean, isShowing)
  .method('setTexture', 'Shows an image file, and takes its size.', [t.string], setFile)
  .method('setTexture', 'Changes the texture, keeping the rectangle.', [t.optional(texture)], setTexture)
  .query('getTexture', 'The texture shown.', [], texture, textureForScript)
  .method(
    'setTextureRect',
    'Shows part of the texture. As in Cocos, the offset of a trimmed frame stays.',
    [t.rect, rotated, t.optional(t.size)],
    (self, rect, turned, originalSize) =>
      self.setLayout({ rect, rotated: turned, originalSize, offset: self.frame?.looseLayout.offset }),
  )
  .method('setVertexRect', 'Changes that part, and keeps the size.', [t.rect], setVertexRect)
  .query(
    'getTextureRect',
    'The part of the texture shown.',
    [],
    t.rect,
    (self) => self.frame?.looseLayout.rect ?? NO_RECT,
  )
  .query(
    'isTextureRectRotated',
    'Whether that part is stored turned.',
    [],
    t.boolean,
    (self) => self.frame?.looseLayout.rotated ?? false,
  )
  .query('getOffsetPosition', 'Where a trimmed picture starts.', [], t.point, offsetOf)
  .method('setCenterRect', 'Has only this part stretch, in points from the upper left.', [t.rect], (self, rect) =>
    self.setCenterRect(rect),
  )
  .query('getCenterRect', 'That part.', [], t.rect, centerRectOf)
  .method(
    'setCenterRectNormalized',
    'The same, as fractions.',
    [t.rect],
    (self, rect) => (self.stretch = new SpriteStretch(rect)),
  )
  .query('getCenterRectNormalized', 'That part, as fractions.', [], t.rect, (self) => self.stretch?.center ?? WHOLE)
  .method(
    'setStretchEnabled',
    'With false, the picture keeps its size in the middle of the sprite.',
    [t.boolean],
    setStretches,
  )
  .query('isStretchEnabled', 'Whether the picture fills the sprite.', [], t.boolean, stretches)
  .query('isDirty', 'False: a sprite is never behind its changes.', [], t.boolean, () => false)
  .inert('setDirty', 'A sprite is never behind its changes.')
  .property('FlippedX', 'Mirrors the picture, but not the children, left to right.', t.boolean, 'flippedX')
  .property('FlippedY', 'Mirrors the picture, but not the children, top to bottom.', t.boolean, 'flippedY');

withBlend(spriteClass);
