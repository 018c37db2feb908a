import type { Binder } from '../../bindings/tolua/binder.ts';
import { defineNamespace } from '../../bindings/tolua/declare.ts';
import * as t from '../../bindings/tolua/types.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { ModuleRegistry } from './registry.ts';
import type { Rehearsal } from './rehearsal.ts';
import { reloadModule } from './reload.ts';

/** A module that a reloaded one requires for the first time is merely loading, and what it declares is for later. */
function rehearsalOf({ engine }: Binder, chunkName: LuaValue): Rehearsal | undefined {
  const { rehearsal } = engine.service(ModuleRegistry);
  return rehearsal?.chunkName === chunkName ? rehearsal : undefined;
}

/** What `moonstage.reload` and the driver need of the host. It is no part of the Lua API. */
export const reloadBinding = defineNamespace('moonstage.host.reload', 'Internal.')
  .func('isReloading', 'Whether a reload is under way.', [], t.boolean, ({ engine }) => {
    return engine.service(ModuleRegistry).reloading;
  })
  .func('onReload', "Declares a chunk's hook.", [t.callback([]), t.raw], t.none, (lua, hook, chunkName) => {
    rehearsalOf(lua, chunkName)?.hooks.push(hook.fn);
  })
  .func('needsRestart', 'Declares that a chunk needs one.', [t.string, t.raw], t.none, (lua, reason, chunkName) => {
    const rehearsal = rehearsalOf(lua, chunkName);
    if (rehearsal) rehearsal.restartReason = reason;
  })
  .func('reload', 'Reloads one module.', [t.string, t.bytes], t.value, reloadModule);
