import type { Binder } from '../../bindings/tolua/binder.ts';
import { MISMATCH } from '../../bindings/tolua/codec.ts';
import type { Member } from '../../bindings/tolua/declare.ts';
import type { Interceptor } from '../../bindings/tolua/glue.ts';
import { none } from '../../bindings/tolua/scalars.ts';
import { Node } from '../../core/scene/node.ts';
import type { Journal, Place } from '../../vm/reflection.ts';
import type { ByteString, LuaFunction, LuaValue, NativeFunction } from '../../vm/vm.ts';
import type { ModuleRegistry } from './registry.ts';

const MAX_SECONDS = 3;

// A bound function's name tells what it does, since Cocos names them by rule. One that fits no pattern is held back.
const ASKS = /^(get|is|has|find|seek|contains|convert|fullPath|listFiles)/;
const ALSO_ASKS = /^(hitTest|rect|type|cast|stats|null|escape|(en|de)code|cellAtIndex|(min|max)ContainerOffset)$/;
const FILLS_A_CACHE = /^(addSpriteFrames|addImage$|preload)/;
const MAKES = /^create(?!Directory)|^(clone|reverse|new)$/;
/** These reach beyond even an object that nothing else has seen. */
const REACHES_OUT = /^(retain|release|autorelease|send|save|update$|checkUpdate|download)/;
const CONNECTS_WHEN_MADE = ['cc.WebSocket'];
/** What a placeholder cannot answer. */
const OPERATORS = ['add', 'sub', 'mul', 'div', 'mod', 'pow', 'unm', 'concat', 'len', 'lt', 'le', 'call', 'newindex'];

type Result = ReturnType<NativeFunction>;

/** Something that a top level does besides defining. */
export interface SideEffect {
  readonly name: ByteString;
  /** Effects of one group may be versions of each other. */
  readonly group: unknown;
  readonly args: readonly LuaValue[];
  /** Carries it out. It is absent when the effect has happened, to objects of the rehearsal's own. */
  readonly perform?: (args: LuaValue[]) => Result | void;
}

/** Stands for the result of an effect that was held back. */
export class Placeholder {
  value: LuaValue = undefined;
}

export const firstOf = (result: Result | void): LuaValue => (Array.isArray(result) ? result[0] : result) as LuaValue;

export function placeholderOf({ vm }: Binder, value: LuaValue): Placeholder | undefined {
  const payload = vm.payloadOf(value);
  return payload instanceof Placeholder ? payload : undefined;
}

/**
 * Runs Lua so that it leaves no trace. Its writes to what existed before are noted and undone, and its calls that would
 * change the engine are noted and held back. What it makes stays whole, for a merge to take from.
 */
export class DryRun {
  /** With the value that each place was left with. */
  readonly writes: { readonly place: Place; readonly value: LuaValue }[] = [];
  readonly effects: SideEffect[] = [];
  /** The engine's objects and the placeholders that it has made, with the effect that made each. */
  readonly created = new Map<LuaValue, SideEffect>();
  /** What the module has told `moonstage.reload`. */
  readonly hooks: LuaFunction[] = [];
  restartReason: string | undefined = undefined;
  /** Names the held-back call whose result the code could not do without. */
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
    this.effects.push({ name, group: name, args, perform });
  }

  /** Releases the callbacks of the objects that it made and that the game will not have. */
  discard(isTaken: (effect: SideEffect) => boolean = () => false): void {
    for (const [value, effect] of this.created) {
      const object = this.lua.handles.of(value)?.object;
      if (object && !isTaken(effect)) this.lua.disownAll(object);
    }
  }

  private readonly intercept: Interceptor = (members, owner, args, run) => {
    const { lua, created: products } = this;
    const { kind, name, result, inert } = members[0];
    if (owner === 'moonstage.host.reload' || inert) return run(args);
    const unknown = args.find((arg) => placeholderOf(lua, arg));
    if (ASKS.test(name) || ALSO_ASKS.test(name) || FILLS_A_CACHE.test(name)) {
      if (unknown) this.cannotAnswer(unknown);
      const answer = run(args);
      const [whole, part] = [products.get(args[0]), firstOf(answer)];
      if (whole && this.isPartOf(part, args[0]) && !products.has(part)) products.set(part, whole);
      return answer;
    }
    // With bad arguments the real call does nothing but raise its error.
    if (!unknown && !members.some((member) => this.fits(member, args))) return run(args);

    const makes = (kind === 'constructor' || MAKES.test(name)) && !CONNECTS_WHEN_MADE.includes(owner);
    const isOwn = products.has(args[0]) && !REACHES_OUT.test(name);
    const takesLiveNode = args
      .slice(1)
      .some((arg) => lua.handles.of(arg)?.object instanceof Node && !products.has(arg));
    const label = kind === 'method' ? name : `${owner}.${name}`;
    if (unknown || takesLiveNode || !(makes || isOwn)) {
      if (result !== none && (result || kind !== 'method')) return this.promise(label, args, run);
      this.holdBack(label, args, run);
      return result ? [] : args[0];
    }
    const effect = { name: label, group: label, args };
    const answer = run(args);
    this.effects.push(effect);
    if (makes && lua.handles.of(firstOf(answer))) products.set(firstOf(answer), effect);
    return answer;
  };

  private fits({ kind, args: types }: Member, args: LuaValue[]): boolean {
    if (kind === 'method' && !this.lua.handles.of(args[0])?.object) return false;
    const first = kind === 'function' ? 0 : 1;
    return types.every((type, i) => type.each ?? type.read(args[first + i], this.lua) !== MISMATCH);
  }

  /** Whether a node came from one of the rehearsal's own, which nothing live can be inside or around. */
  private isPartOf(part: LuaValue, whole: LuaValue): boolean {
    return [part, whole].every((value) => this.lua.handles.of(value)?.object instanceof Node);
  }

  /** Holds a call back, and gives a placeholder for its result. A method called on that is held back in turn. */
  private promise(name: ByteString, args: LuaValue[], perform: (args: LuaValue[]) => Result): LuaValue {
    const { vm } = this.lua;
    const [placeholder, metatable] = [new Placeholder(), vm.newTable()];
    const value = vm.newUserdata(placeholder, metatable);
    const refuse = vm.newFunction(name, () => this.cannotAnswer(value));
    const method = (_: LuaValue, key: LuaValue): LuaValue => {
      const current = this.registry.dryRun;
      if (!current || typeof key !== 'string' || ASKS.test(key)) return this.cannotAnswer(value);
      const call = (given: LuaValue[]): Result => vm.call(vm.get(given[0], key), ...given);
      return vm.newFunction(key, (...given) => current.promise(key, given, call));
    };
    for (const operator of OPERATORS) vm.rawSet(metatable, `__${operator}`, refuse);
    vm.rawSet(metatable, '__index', vm.newFunction(name, method));
    this.holdBack(name, args, (given) => (placeholder.value = firstOf(perform(given))));
    this.created.set(value, this.effects[this.effects.length - 1]);
    return value;
  }

  private cannotAnswer(placeholder: LuaValue): never {
    const current = this.registry.dryRun ?? this;
    current.missingResult = this.created.get(placeholder)?.name ?? 'a call';
    throw new Error(`the result of ${current.missingResult} is not known during a reload`);
  }
}
