import type { Binder } from '../bindings/tolua/binder.ts';
import type { LuaValue } from '../vm/vm.ts';
import type { ReloadReport, ReloadResult } from './reload/report.ts';

/** What `dev` hears of a game, from before its `main.lua` runs. */
export interface Observer {
  /** @param step Such as `opened` or `sent`. */
  dialog(lua: Binder, step: string, subject: LuaValue, details: LuaValue): void;
  /** New code is in place, and the report lacks only what it finds left of the old. */
  swapped(lua: Binder, subjects: readonly string[], report: ReloadReport): void;
  /** Whether a panel is to be built again for that. */
  isOutdated(maker: LuaValue, panel: LuaValue): boolean;
  /** @param subjects The modules or the files that were to change. */
  reloaded(subjects: readonly string[], result: ReloadResult): void;
}
