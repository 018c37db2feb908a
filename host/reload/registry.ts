import type { Definition, Reflection } from '../../vm/reflection.ts';
import type { ByteString, LuaFunction, Vm } from '../../vm/vm.ts';
import type { Framework, ModuleSource } from '../lua/modules.ts';
import type { Observer } from '../observer.ts';
import type { OldBody } from './closures.ts';
import type { DryRun } from './dry-run.ts';
import type { SourceNames } from './source-names.ts';

/** A module as the game is running it. */
export interface LoadedModule extends ModuleSource {
  /** Its key in `package.loaded`. */
  readonly name: ByteString;
  readonly definitions: readonly Definition[];
  /** The functions of its earlier sources, once it has been reloaded. */
  readonly oldBodies?: readonly OldBody[];
  /** Whether the globals had a metatable when it loaded, such as Cocos's guard against new ones. */
  readonly wasGuarded: boolean;
}

/** The engine service that remembers what a reload will need. It costs a load one small record for each function. */
export class ModuleRegistry {
  /** The boot sets these two, before any script runs. */
  reflection!: Reflection;
  framework!: Framework;
  /** By name, in the order that their loading began. */
  readonly loaded = new Map<ByteString, LoadedModule>();
  /** By path, the sources that were given in place of a file's. */
  readonly overrides = new Map<string, Uint8Array>();
  /** What reloads have read from each source so far. */
  readonly sourceNames = new WeakMap<Uint8Array, SourceNames>();
  /** Functions that the engine holds in place of a live one, and that must change along with it. */
  readonly aliases = new WeakMap<LuaFunction, LuaFunction[]>();
  /** Set while a dry run is in progress. */
  dryRun: DryRun | undefined = undefined;
  reloading = false;
  observer: Observer | undefined = undefined;

  /** Compiles a module that `require` is about to run. */
  load(vm: Vm, name: ByteString, found: ModuleSource, compile: (module: ModuleSource) => LuaFunction): LuaFunction {
    const module = { path: found.path, source: this.overrides.get(found.path) ?? found.source };
    const chunk = compile(module);
    const wasGuarded = vm.getMetatable(vm.globals) !== undefined;
    this.loaded.set(name, { ...module, name, wasGuarded, definitions: this.reflection.definitionsOf(chunk) });
    return chunk;
  }
}
