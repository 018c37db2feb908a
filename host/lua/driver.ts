import type { Binder } from '../../bindings/tolua/binder.ts';
import type { LuaThread } from '../../vm/vm.ts';
import { compile, type ModuleSource } from './modules.ts';

/** A finger of its own, so that a driver and a monkey can play at once. */
export const DRIVER_POINTER = -2;

export class DriverState {
  thread: LuaThread | undefined = undefined;
}

/** A script that plays the game from a coroutine, which yields to let a frame pass. */
export class Driver {
  private readonly thread: LuaThread;

  constructor(
    private readonly lua: Binder,
    script: ModuleSource,
  ) {
    this.thread = lua.engine.service(DriverState).thread = lua.vm.newThread(compile(lua, script));
    // The script starts before the first frame, and should find the first scene on stage.
    lua.engine.director.showTopScene();
  }

  /** Runs the script up to its next wait, and returns whether it has finished. Its error is thrown. */
  resume(): boolean {
    return this.lua.vm.resume(this.thread).done;
  }
}
