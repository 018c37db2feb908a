import type { Binder } from '../bindings/tolua/binder.ts';
import { MISMATCH, writeOne } from '../bindings/tolua/codec.ts';
import { textToLua } from '../bindings/tolua/text.ts';
import * as t from '../bindings/tolua/types.ts';
import type { Engine } from '../core/engine.ts';
import type { LuaValue } from '../vm/vm.ts';
import { ExtensionManager } from './extensions/manager.ts';
import type { Reporter } from './lua/reporter.ts';
import { Reloader } from './reload/extension.ts';
import type { ReloadResult } from './reload/report.ts';
import { type Stats, statsOf } from './lua/stats.ts';
import type { Updater } from './update/updater.ts';

/** A game whose entry script has run. */
export class Runtime {
  readonly engine: Engine;
  /** Present when the game was started with `update`. */
  updater: Updater | undefined = undefined;
  private disposed = false;

  /** @internal */
  constructor(
    /** @internal */
    readonly lua: Binder,
    private readonly reporter: Reporter,
    private readonly flush: () => void,
  ) {
    this.engine = lua.engine;
  }

  /** Errors so far, those of `main.lua` included. */
  get errorCount(): number {
    return this.reporter.errorCount;
  }

  /** Whether the game has ended itself, or been disposed. */
  get ended(): boolean {
    return this.engine.ended;
  }

  /** Why the game was stopped, if a file that it was waiting for could not be downloaded. */
  get failure(): string | undefined {
    return this.reporter.failure;
  }

  /** What the game gave `os.exit`; failing that, 1 after any error and otherwise 0. */
  get exitCode(): number {
    return this.reporter.exitCode || Math.min(1, this.errorCount);
  }

  /** Runs frames in real time, until `stop`. */
  start(): void {
    this.checkAlive();
    if (!this.ended) this.engine.loop.start();
  }

  stop(): void {
    this.engine.loop.stop();
  }

  /** Runs one whole frame, synchronously. */
  step(seconds = 1 / 60): void {
    this.checkAlive();
    this.engine.step(seconds);
  }

  stats(): Stats {
    return statsOf(this.lua);
  }

  /**
   * Calls a global Lua function, such as `save`, `Shop.open` or `Game.ui:close`, and returns its first result. Data is
   * copied each way, and a Lua error is thrown.
   */
  call(name: string, ...args: unknown[]): unknown {
    this.checkAlive();
    this.checkLoaded(name);
    const { vm } = this.lua;
    let [owner, found]: LuaValue[] = [undefined, vm.globals];
    for (const key of name.split(/[.:]/)) [owner, found] = [found, found && vm.get(found, textToLua(key))];
    if (!vm.isFunction(found)) throw new Error(`cannot call '${name}', which is a ${vm.typeOf(found)} value`);
    const values = args.map((arg) => writeOne(t.value, arg, this.lua));
    return this.firstOf(vm.call(found, ...(name.includes(':') ? [owner, ...values] : values)));
  }

  /** Runs Lua source as a chunk, which finds `args` in `...`, and returns its first result as `call` does. */
  evaluate(source: string, ...args: unknown[]): unknown {
    this.checkAlive();
    this.checkLoaded(source);
    const { vm } = this.lua;
    const values = args.map((arg) => writeOne(t.value, arg, this.lua));
    return this.firstOf(vm.call(vm.load(textToLua(source), '=evaluate'), ...values));
  }

  /** Swaps new source for one module into the running game, all or nothing. */
  reload(module: string, source: string | Uint8Array): ReloadResult {
    this.checkAlive();
    this.checkLoaded(typeof source === 'string' ? source : new TextDecoder().decode(source));
    const { reloadModule } = this.engine.service(Reloader);
    if (!reloadModule)
      throw new Error('this game was started without live reload; pass `extensions: { reload: true }`');
    return reloadModule(this.lua, module, typeof source === 'string' ? new TextEncoder().encode(source) : source);
  }

  /** Ends the game, and lets go of the canvas and of all that the game held. */
  dispose(): void {
    this.disposed = true;
    this.engine.dispose();
    this.flush();
  }

  private firstOf([value]: LuaValue[]): unknown {
    const read = t.value.read(value, this.lua);
    return read === MISMATCH ? undefined : read;
  }

  private checkLoaded(text: string): void {
    this.engine.service(ExtensionManager).checkNotLeftOut(text);
  }

  private checkAlive(): void {
    if (this.disposed) throw new Error('this runtime has been disposed');
  }
}
