import { RenderTexture } from '../../core/drawing/render-texture.ts';
import { saveScreen, saveTarget, type SnapshotOptions } from '../../core/drawing/snapshot.ts';
import type { ColorAlpha } from '../../core/math/color.ts';
import type { Point, Rect } from '../../core/math/geometry.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { BUFFER_BITS } from './visit.ts';

const NO_DEPTH = 'There is no depth buffer.';
const OWN_STENCIL = 'Clipping nodes clear the stencil buffer themselves.';

const channels = [t.number, t.number, t.number, t.number] as const;
const format = t.enumeration('image format', ['jpeg', 'png']);
const transparent = t.optional(t.boolean, true);
const onSaved = t.optional(t.callback([t.object(RenderTexture), t.string]));

const colorOf = (r: number, g: number, b: number, a: number): ColorAlpha => ({
  r: 255 * r,
  g: 255 * g,
  b: 255 * b,
  a: 255 * a,
});

function clear(self: RenderTexture, color: ColorAlpha): void {
  self.clearColor = color;
  self.autoClears = true;
  self.clear();
}

function setViewport(self: RenderTexture, origin: Point, area: Rect, pixels: Rect): void {
  if (![area, pixels].every(({ width, height }) => width > 0 && height > 0))
    throw new Error('a virtual viewport cannot be empty');
  self.viewport = { origin, area, pixels };
}

/** Keeps a callback until it has been called. */
function once<A extends unknown[]>(callback: Callback<A, undefined>, lua: Binder): (...values: A) => void {
  const owner = {};
  const handler = callback.ownedBy(owner);
  return (...values) => {
    handler(...values);
    lua.disownAll(owner);
  };
}

/** The result is false for a failure that is known at once. The callback comes in a later frame, as in Cocos. */
function save(
  self: RenderTexture,
  name: string,
  options: SnapshotOptions,
  callback: Callback<[RenderTexture, string], undefined> | undefined,
  lua: Binder,
): boolean {
  let failed = false;
  if (callback) self.retain();
  saveTarget(self.engine, self.target, name, options, (saved, path) => {
    failed = !saved;
    if (!callback) return;
    self.engine.background.post(() => {
      if (saved) once(callback, lua)(self, path);
      self.release();
    });
  });
  return !failed;
}

export const renderTextureBindings = [
  defineClass('cc.RenderTexture', RenderTexture, 'cc.Node', 'A texture to draw into, with a sprite that shows it.')
    .constructs(
      'create',
      'Of this width and height in points. It is RGBA8888 with a stencil buffer, whatever formats follow.',
      [t.integer, t.integer],
      (lua, width, height) => new RenderTexture(lua.engine, { width, height }),
    )
    .constructs(
      'new',
      'Of one point, for initWithWidthAndHeight.',
      [],
      (lua) => new RenderTexture(lua.engine, { width: 1, height: 1 }),
    )
    .query(
      'initWithWidthAndHeight',
      'Starts over at another size.',
      [t.integer, t.integer],
      t.boolean,
      (self, width, height) => {
        self.resize({ width, height });
        return true;
      },
    )
    .mutates()
    .property(
      'Sprite',
      "The sprite that shows it, centred on the node's position.",
      t.optional(t.object(Node)),
      'ownedNode',
    )
    .property('AutoDraw', 'Whether it draws its children into itself in each frame.', t.boolean, 'autoDraws')
    .property('ClearColor', 'What an automatic draw clears to.', t.color4f, 'clearColor')
    .method(
      'setClearFlags',
      'With gl.COLOR_BUFFER_BIT, each automatic draw starts with a clear.',
      [t.integer],
      (self, flags) => (self.autoClears = (flags & BUFFER_BITS.COLOR_BUFFER_BIT) !== 0),
    )
    .query('getClearFlags', 'gl.COLOR_BUFFER_BIT, or 0.', [], t.integer, (self) =>
      self.autoClears ? BUFFER_BITS.COLOR_BUFFER_BIT : 0,
    )
    .method(
      'setKeepMatrix',
      'Whether the whole design area is fitted to the texture.',
      [t.boolean],
      (self, keep) => (self.fitsDesign = keep),
    )
    .method(
      'setVirtualViewport',
      'Makes the texture a window, at a point of an area that has this size in pixels.',
      [t.point, t.rect, t.rect],
      setViewport,
    )
    .method('begin', 'Sends what is visited or painted to the texture, until endToLua.', [], (self) => self.begin())
    .external()
    .method(
      'beginWithClear',
      'Begins, and clears to red, green, blue and alpha from 0 to 1.',
      channels,
      (self, r, g, b, a) => {
        self.begin();
        clear(self, colorOf(r, g, b, a));
      },
    )
    .external()
    .method('endToLua', 'Ends what begin started.', [], (self) => self.end())
    .external()
    .method('clear', 'Clears to red, green, blue and alpha from 0 to 1.', channels, (self, r, g, b, a) =>
      clear(self, colorOf(r, g, b, a)),
    )
    .external()
    .query(
      'saveToFile',
      'Saves it in the writable area, as PNG or JPEG by its name; false drops the alpha.',
      [t.string, transparent, onSaved],
      t.boolean,
      (self, name, alpha, callback, lua) => save(self, name, { transparent: alpha }, callback, lua),
    )
    .external()
    .query(
      'saveToFile',
      'The same, in a cc.IMAGE_FORMAT_.',
      [t.string, format, transparent, onSaved],
      t.boolean,
      (self, name, kind, alpha, callback, lua) => save(self, name, { format: kind, transparent: alpha }, callback, lua),
    )
    .external()
    .inert('clearDepth', NO_DEPTH)
    .property('ClearDepth', NO_DEPTH, t.number, 'clearDepth')
    .inert('clearStencil', OWN_STENCIL)
    .property('ClearStencil', OWN_STENCIL, t.integer, 'clearStencil'),

  defineNamespace('cc.utils', 'Utility functions.').static(
    'captureScreen',
    'Saves the next frame in the writable area, and calls back with whether it could, and the path.',
    [t.callback([t.boolean, t.string]), t.string],
    t.none,
    (lua, callback, name) => {
      const handler = once(callback, lua);
      lua.engine.background.post(() => saveScreen(lua.engine, name, handler));
    },
  ),

  defineNamespace('cc', 'The engine.').constants({ IMAGE_FORMAT_JPEG: 0, IMAGE_FORMAT_PNG: 1 }),
];
