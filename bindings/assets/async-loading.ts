import { AsyncLoader } from '../../core/assets/async-loader.ts';
import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { TextureCache } from '../../core/assets/texture-cache.ts';
import { Texture } from '../../core/render/texture.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** Calls back when `texture` has its pixels. The request owns the callback until then. */
function whenLoaded<A extends [unknown, ...unknown[]]>(
  lua: Binder,
  name: string,
  texture: Texture | undefined,
  callback: Callback<A, undefined>,
  args: (loaded: Texture | undefined) => NoInfer<A>,
): void {
  const owner = {};
  const call = callback.ownedBy(owner);
  const cancelled = (): void => lua.disown(owner);
  const done = (loaded: Texture | undefined): void => {
    call(...args(loaded));
    cancelled();
  };
  lua.engine.service(AsyncLoader).add({ name, texture, done, cancelled });
}

type Loaded = Callback<[Texture | undefined], undefined>;
type Progress = Callback<[number, number, string, boolean], undefined>;

/** As in Cocos, a texture that is cached already is handed over at once, and so is nil for a file that is missing. */
function addImageAsync(self: TextureCache, name: string, callback: Loaded, lua: Binder): void {
  const cached = self.get(name);
  const texture = self.load(name);
  if (!texture || (cached === texture && !self.whenLoaded(cached))) callback.callNow(texture);
  else whenLoaded(lua, name, texture, callback, (loaded) => [loaded]);
}

function preload(_: TextureCache, names: readonly string[], callback: Progress, lua: Binder): void {
  const frames = lua.engine.service(SpriteFrameCache);
  let done = 0;
  for (const name of names) {
    const texture = /\.plist$/i.test(name) ? frames.addAtlas(name) : frames.forFile(name)?.texture;
    whenLoaded(lua, name, texture, callback, (loaded) => [++done, names.length, name, loaded !== undefined]);
  }
  if (names.length === 0) whenLoaded(lua, '', undefined, callback, () => [0, 0, '', true]);
}

function unbind({ engine }: TextureCache, name: string): void {
  const path = engine.files.find(name);
  engine.service(AsyncLoader).cancel((request) => request.name === name || (!!path && request.texture?.path === path));
}

export const asyncTextures = extendClass('cc.TextureCache', TextureCache)
  .method(
    'addImageAsync',
    'Calls back with the texture once it can be drawn, or with nil.',
    [t.string, t.callback([t.optional(t.object(Texture))])],
    addImageAsync,
  )
  .method(
    'preload',
    'Loads images and atlas plists, calling back for each with the count done, the total, its name and whether it loaded.',
    [t.list(t.string), t.callback([t.integer, t.integer, t.string, t.boolean])],
    preload,
  )
  .method('unbindImageAsync', 'Drops the callbacks that wait for a file.', [t.string], unbind)
  .method('unbindAllImageAsync', 'Drops every callback that waits.', [], ({ engine }) =>
    engine.service(AsyncLoader).cancel(() => true),
  );

export const asyncFrames = extendClass('cc.SpriteFrameCache', SpriteFrameCache).method(
  'addSpriteFramesAsync',
  'Adds an atlas, and calls back with the two names once it can be drawn or has failed.',
  [t.string, t.optional(t.string), t.callback([t.string, t.optional(t.string)])],
  (self, plist, image, callback, lua) =>
    whenLoaded(lua, plist, self.addAtlas(plist, image), callback, () => [plist, image]),
);
