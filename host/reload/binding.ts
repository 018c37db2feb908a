import type { Binder } from '../../bindings/tolua/binder.ts';
import { defineNamespace } from '../../bindings/tolua/declare.ts';
import * as t from '../../bindings/tolua/strict-types.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { ModuleRegistry } from './registry.ts';
import type { DryRun } from './dry-run.ts';
import { reloadModule } from './reload.ts';

/** A module that a reloaded one requires for the first time is merely loading, and what it declares is for later. */
function dryRunOf({ engine }: Binder, chunkName: LuaValue): DryRun | undefined {
  const { dryRun } = engine.service(ModuleRegistry);
  return dryRun?.chunkName === chunkName ? dryRun : undefined;
}

/** What `moonstage.reload` and the driver need of the host. It is no part of the Lua API. */
export const reloadBinding = defineNamespace('moonstage.host.reload', 'Internal.')
  .func('isReloading', 'Whether a reload is under way.', [], t.boolean, ({ engine }) => {
    return engine.service(ModuleRegistry).reloading;
  })
  .pure()
  .func('onReload', "Declares a chunk's hook.", [t.callback([]), t.raw], t.none, (lua, hook, chunkName) => {
    dryRunOf(lua, chunkName)?.hooks.push(hook.fn);
  })
  .pure()
  .func('needsRestart', 'Declares that a chunk needs one.', [t.string, t.raw], t.none, (lua, reason, chunkName) => {
    const dryRun = dryRunOf(lua, chunkName);
    if (dryRun) dryRun.restartReason = reason;
  })
  .pure()
  .func('reload', 'Reloads one module.', [t.string, t.bytes], t.value, reloadModule)
  .pure();
