import type { Binder } from '../../bindings/tolua/binder.ts';
import type { BoundClass } from '../../bindings/tolua/classes.ts';
import type { BoundFunction, Interceptor } from '../../bindings/tolua/interceptor.ts';
import { none } from '../../bindings/tolua/scalars.ts';
import { Node } from '../../core/scene/node.ts';
import type { Journal, Place } from '../../vm/reflection.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue, NativeFunction } from '../../vm/vm.ts';
import type { ModuleRegistry } from './registry.ts';

const MAX_SECONDS = 3;

/** The metamethods that need the real value of a placeholder. */
const OPERATORS = ['add', 'sub', 'mul', 'div', 'mod', 'pow', 'unm', 'concat', 'len', 'lt', 'le', 'call', 'newindex'];

type Result = ReturnType<NativeFunction>;

/** Something that a top level does besides defining: it calls the engine, or adds an entry to an existing table. */
export interface SideEffect {
  readonly name: ByteString;
  /** The list or set that it adds an entry to. A call has none. */
  readonly table?: LuaTable;
  readonly args: readonly LuaValue[];
  /** Carries it out. It is absent when the call has been made already, on objects that the dry run created. */
  readonly perform?: (args: LuaValue[]) => Result | void;
}

/** Represents the result of a call that was held back. */
export class Placeholder {
  value: LuaValue = undefined;
}

const firstOf = (result: Result): LuaValue => (Array.isArray(result) ? result[0] : result) as LuaValue;

const labelOf = ({ kind, owner, name }: BoundFunction): string => (kind === 'method' ? name : `${owner}.${name}`);

export function placeholderOf({ vm }: Binder, value: LuaValue): Placeholder | undefined {
  const payload = vm.payloadOf(value);
  return payload instanceof Placeholder ? payload : undefined;
}

/**
 * Runs Lua without changing the game. Its writes to existing tables and variables are recorded and undone. Each call of
 * a bound function is made or held back, by the effect that the function declares. What the run creates stays intact,
 * for a merge to take from.
 */
export class DryRun {
  /** Each place that was written, with its last value. */
  readonly writes: { readonly place: Place; readonly value: LuaValue }[] = [];
  readonly effects: SideEffect[] = [];
  /** The objects and the placeholders that it has created, with the call that created each. */
  readonly created = new Map<LuaValue, SideEffect>();
  /** Functions with no declared effect, for which a placeholder replaced a result that code could test or compare. */
  readonly undeclared = new Set<ByteString>();
  /** What the module has passed to `moonstage.reload`. */
  readonly hooks: LuaFunction[] = [];
  restartReason: string | undefined = undefined;
  /** The name of the held-back call whose result the code needed. */
  missingResult: string | undefined = undefined;
  private journal: Journal | undefined = undefined;

  /** @param quiet Whether what it prints is dropped. */
  constructor(
    private readonly lua: Binder,
    private readonly registry: ModuleRegistry,
    readonly chunkName: ByteString,
    readonly quiet: boolean,
  ) {}

  /** Throws what `work` throws. */
  run(work: () => void): void {
    const { lua, registry } = this;
    const { reflection } = registry;
    const journal = (this.journal = reflection.openJournal(MAX_SECONDS));
    [registry.dryRun, lua.interceptor] = [this, this.intercept];
    try {
      work();
    } finally {
      [registry.dryRun, lua.interceptor] = [undefined, undefined];
      journal.close();
      for (const { place } of journal.writes) this.writes.push({ place, value: reflection.read(place) });
      for (const { place, before } of journal.writes.toReversed()) reflection.write(place, before);
    }
  }

  isNew(value: LuaValue): boolean {
    // An engine object gets its userdata when Lua first sees it, however old it is.
    if (this.lua.handles.of(value)) return this.created.has(value);
    return this.journal?.isNew(value) ?? false;
  }

  holdBack(name: ByteString, args: readonly LuaValue[], perform: SideEffect['perform']): void {
    this.effects.push({ name, args, perform });
  }

  /** Releases the callbacks of the objects that it created and that the game does not take. */
  discard(isTaken: (effect: SideEffect) => boolean = () => false): void {
    for (const [value, effect] of this.created) {
      const object = this.lua.handles.of(value)?.object;
      if (object && !isTaken(effect)) this.lua.disownAll(object);
    }
  }

  private readonly intercept: Interceptor = (callee, args) => {
    const placeholder = args.find((arg) => placeholderOf(this.lua, arg));
    if (callee.effect === 'pure') return placeholder ? this.needResultOf(placeholder) : this.runPure(callee, args);
    if (placeholder) return this.defer(callee, args);
    // With bad arguments, the real call does nothing but raise its error.
    if (!callee.accepts(args)) return callee.run(args);
    if (!this.changesOnlyNewObjects(callee, args)) return this.defer(callee, args);

    const result = callee.run(args);
    const effect = { name: labelOf(callee), args };
    this.effects.push(effect);
    const made = firstOf(result);
    const isLibraryObject = this.lua.vm.payloadOf(made) !== undefined && this.isNew(made) && !this.created.has(made);
    if (callee.effect === 'creates' && (this.lua.handles.of(made) || isLibraryObject)) this.created.set(made, effect);
    return result;
  };

  private changesOnlyNewObjects({ kind, effect }: BoundFunction, args: readonly LuaValue[]): boolean {
    const given = kind === 'function' ? args : args.slice(1);
    // The call may give such a node a new parent or owner.
    if (given.some((arg) => this.isNode(arg) && !this.created.has(arg))) return false;
    return effect === 'creates' || (effect === 'mutates' && this.created.has(kind === 'method' ? args[0] : given[0]));
  }

  /** A node that is found through a new node is new too, because no running node can be in the same tree. */
  private runPure(callee: BoundFunction, args: LuaValue[]): Result {
    const result = callee.run(args);
    const [creator, found] = [this.created.get(args[0]), firstOf(result)];
    if (creator && this.isNode(args[0]) && this.isNode(found) && !this.created.has(found)) {
      this.created.set(found, creator);
    }
    return result;
  }

  private isNode(value: LuaValue): boolean {
    return this.lua.handles.of(value)?.object instanceof Node;
  }

  /** Holds a call back, and gives a placeholder if the call has a result. */
  private defer(callee: BoundFunction, args: LuaValue[]): Result {
    const { kind, result, resultClass, run } = callee;
    const name = labelOf(callee);
    if (result === none || (!result && kind === 'method')) {
      this.holdBack(name, args, run);
      return result ? [] : args[0];
    }
    if (callee.effect === undefined && (!resultClass || result?.optional)) this.undeclared.add(callee.name);
    const placeholder = new Placeholder();
    const effect = { name, args, perform: (given: LuaValue[]) => (placeholder.value = firstOf(run(given))) };
    const value = this.wrap(placeholder, resultClass);
    this.effects.push(effect);
    this.created.set(value, effect);
    return value;
  }

  /** The placeholder of an object has the methods of its class, whose calls are intercepted like any other. */
  private wrap(placeholder: Placeholder, type: BoundClass | undefined): LuaValue {
    const { vm } = this.lua;
    const metatable = vm.newTable();
    const value = vm.newUserdata(placeholder, metatable);
    const refuse = vm.newFunction('placeholder', () => this.needResultOf(value));
    const index = vm.newFunction('__index', (_, key) => {
      const method = type && this.registry.dryRun && vm.get(type.table, key);
      return vm.isFunction(method) ? method : this.needResultOf(value);
    });
    for (const operator of OPERATORS) vm.rawSet(metatable, `__${operator}`, refuse);
    vm.rawSet(metatable, '__index', index);
    return value;
  }

  private needResultOf(placeholder: LuaValue): never {
    const current = this.registry.dryRun ?? this;
    current.missingResult = this.created.get(placeholder)?.name ?? 'a call';
    throw new Error(`the result of ${current.missingResult} is not known during a reload`);
  }
}
