import type { Binder } from '../bindings/tolua/binder.ts';
import { EventCustom } from '../core/events/events.ts';
import type { Observer } from '../host/observer.ts';
import type { ReloadReport } from '../host/reload/report.ts';
import type { LuaValue } from '../vm/vm.ts';
import { EditScope } from './edit-scope.ts';
import { FailedScenes } from './failed-scenes.ts';

/** Under `dev`, builds again what an edit has outdated: open panels, and a scene whose construction failed. */
export class Rebuilder implements Pick<Observer, 'swapped' | 'isOutdated'> {
  private scenes: FailedScenes | undefined = undefined;
  private scope: EditScope | undefined = undefined;

  /** Call it once the game has booted. */
  watch(lua: Binder): void {
    this.scenes = new FailedScenes(lua);
  }

  noteError(message: string): void {
    this.scenes?.noteError(message);
  }

  swapped(lua: Binder, subjects: readonly string[], report: ReloadReport): void {
    this.scope = new EditScope(lua, report, subjects);
    lua.engine.dispatcher.deliver(new EventCustom('moonstage.rebuild_panels'));
    this.scope = undefined;
    this.scenes?.rebuild();
  }

  isOutdated(maker: LuaValue, panel: LuaValue): boolean {
    return this.scope?.includes(maker, panel) ?? false;
  }
}
