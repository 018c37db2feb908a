import type { Binder } from '../bindings/tolua/binder.ts';
import { AnimationCache } from '../core/assets/animation.ts';
import { SpriteFrameCache } from '../core/assets/sprite-frame-cache.ts';
import { TextureCache } from '../core/assets/texture-cache.ts';
import { ModuleRegistry } from './reload/registry.ts';

/**
 * After `Director:restart`, forgets the game's modules, cached art and search paths, and calls `boot`. As in Cocos, the
 * Lua state goes on, with its globals.
 */
export function bootOnRestart(lua: Binder, boot: () => void): void {
  const { engine, vm } = lua;
  const { search, writablePath } = engine.files;
  engine.events.on('restart', () => {
    const { loaded } = engine.service(ModuleRegistry);
    for (const name of loaded.keys()) vm.rawSet(lua.tableAt('package.loaded'), name, undefined);
    loaded.clear();
    for (const cache of [
      engine.service(AnimationCache),
      engine.service(SpriteFrameCache),
      engine.service(TextureCache),
    ])
      cache.clear();
    engine.files.changeSearch(search);
    engine.files.writablePath = writablePath;
    boot();
  });
}
