import {
  type Body,
  type Capture,
  type Definition,
  ENVIRONMENT,
  type Journal,
  type LuaVariable,
  type Place,
  type Reflection,
  type Successor,
} from '../reflection.ts';
import type { ByteString, LuaFunction, LuaTable, LuaThread, LuaValue, Vm } from '../vm.ts';
import type { Proto } from './proto.ts';
import type { Watcher } from './runtime/operations.ts';
import { rawGet } from './runtime/table.ts';
import type { Cell, Closure, Fn, Results, Table, Userdata, Value } from './runtime/values.ts';
import { closureOf, type CompiledState, inner, outer } from './state.ts';
import { bindUpvalue, ENVIRONMENT_INDEX, upvalueCell } from './upvalues.ts';

const TICKS_BETWEEN_CLOCK_READINGS = 4096;
/** Stands for a metatable or a cell's value among the keys of a table. */
const WHOLE = Symbol('whole');

const asVariable = (cell: Cell): LuaVariable => cell as never;
const asCell = (variable: LuaVariable): Cell => variable as never;
const asBody = (proto: Proto | undefined): Body => proto as never;
const asProto = (body: Body | undefined): Proto => body as never;

class CompiledJournal implements Journal, Watcher {
  readonly writes: { place: Place; before: LuaValue }[] = [];
  private ticks = 0;
  private readonly fresh = new WeakSet<object>();
  private readonly seen = new Map<object, Set<unknown>>();

  constructor(
    private readonly state: CompiledState,
    private readonly deadline: number,
  ) {
    if (state.operations.watcher) throw new Error('a journal is open already');
    state.operations.watcher = this;
  }

  close(): void {
    if (this.state.operations.watcher === this) this.state.operations.watcher = undefined;
  }

  isNew(value: LuaValue): boolean {
    return this.fresh.has(value as object);
  }

  made(value: object): void {
    this.fresh.add(value);
  }

  writing(table: Table, key: Value): void {
    this.record(table, key, { table: outer<LuaTable>(table), key: outer(key) }, rawGet(table, key));
  }

  assigning(cell: Cell, name: ByteString): void {
    this.record(cell, WHOLE, { variable: asVariable(cell), name }, cell.v);
  }

  settingMetatable(value: Table | Userdata): void {
    this.record(value, WHOLE, { metatableOf: outer<LuaTable>(value) }, this.state.operations.metatableOf(value));
  }

  tick(): void {
    if (++this.ticks < TICKS_BETWEEN_CLOCK_READINGS) return;
    if (performance.now() < this.deadline) this.ticks = 0;
    else throw new Error('it runs for too long; is there an endless loop?');
  }

  call(callee: Value, args: readonly Value[]): Results {
    return this.state.calls.threads.runToEnd(callee, args);
  }

  private record(owner: object, key: unknown, place: Place, before: Value): void {
    if (this.fresh.has(owner)) return;
    const keys = this.seen.get(owner) ?? new Set();
    if (!keys.has(key)) this.writes.push({ place, before: outer(before) });
    this.seen.set(owner, keys.add(key));
  }
}

function copyOf(closure: Closure): Fn {
  return closure.proto.instantiate(
    closure.env,
    closure.proto.outline.upvalues.map((_, i) => closure[`u${i}`]),
  );
}

function replacements(proto: Proto, shared: Successor['shared']): (closure: Closure) => Fn {
  const known = new WeakMap<Closure, Fn>();
  return (closure) => {
    let replacement = known.get(closure);
    if (!replacement) {
      const own = (name: ByteString): Cell =>
        closure[`u${closure.proto.outline.upvalues.findIndex((each) => each.name === name)}`];
      const cells = proto.outline.upvalues.map(({ name }) => (shared.get(name) as Cell | undefined) ?? own(name));
      known.set(closure, (replacement = proto.instantiate(closure.env, cells)));
      (replacement.Δlua as Closure).fn = closure.fn;
    }
    return replacement;
  };
}

class CompiledReflection implements Reflection {
  constructor(private readonly state: CompiledState) {}

  definitionsOf(chunk: LuaFunction): readonly Definition[] {
    const definitions: Definition[] = [];
    (closureOf(chunk) as Closure).proto.chunk.onDefinition = (made) =>
      definitions.push({ closure: outer(made), site: (made.Δlua as Closure).proto.index - 1 });
    return definitions;
  }

  originOf(closure: LuaFunction): string | undefined {
    const proto = closureOf(closure)?.proto;
    return proto && `${proto.chunk.name}:${proto.line}-${proto.lastLine}:${proto.index}`;
  }

  capturesOf(callee: LuaFunction): readonly Capture[] {
    const closure = closureOf(callee);
    if (!closure) return [];
    const { upvalues, assigns } = closure.proto.outline;
    const captures = upvalues.map((variable) => ({ name: variable.name, assigned: assigns.includes(variable) }));
    return [{ name: ENVIRONMENT, assigned: false }, ...captures].map(({ name, assigned }, i) => ({
      name,
      assigned,
      variable: asVariable(upvalueCell(closure, ENVIRONMENT_INDEX + i)),
    }));
  }

  recapture(callee: LuaFunction, index: number, variable: LuaVariable): void {
    bindUpvalue(closureOf(callee) as Closure, ENVIRONMENT_INDEX + index, asCell(variable));
  }

  read(place: Place): LuaValue {
    if ('variable' in place) return outer(asCell(place.variable).v);
    return 'table' in place ? this.state.rawGet(place.table, place.key) : this.state.getMetatable(place.metatableOf);
  }

  write(place: Place, value: LuaValue): void {
    if ('variable' in place) asCell(place.variable).v = inner(value);
    else if ('table' in place) this.state.rawSet(place.table, place.key, value);
    else this.state.setMetatable(place.metatableOf, value as LuaTable | undefined);
  }

  copy(callee: LuaFunction): LuaFunction {
    return outer(copyOf(closureOf(callee) as Closure));
  }

  /** Every function begins by looking for its replacement. */
  replace(target: LuaFunction, source: LuaFunction): void {
    const replacement = copyOf(closureOf(source) as Closure);
    (replacement.Δlua as Closure).fn = inner(target);
    const closure = inner<Fn>(target).Δlua as Closure;
    closure.proto.changed();
    closure.next = replacement;
  }

  bodyOf(callee: LuaFunction): Body | undefined {
    const closure = inner<Fn>(callee).Δlua;
    return asBody((closure?.next?.Δlua ?? closure)?.proto);
  }

  bodiesIn(callee: LuaFunction): Body[] {
    const { chunk, index, outline } = asProto(this.bodyOf(callee));
    return Array.from({ length: outline.nextIndex - index }, (_, i) => asBody(chunk.proto(index + i)));
  }

  supersede(body: Body, successor: Successor | undefined): void {
    asProto(body).changed();
    asProto(body).successor = successor && replacements(asProto(successor.body), successor.shared);
  }

  hiddenCalls(thread: LuaThread | undefined): LuaFunction[] {
    const { state } = this;
    const calls: LuaFunction[] = [];
    if (inner<Userdata | undefined>(thread)?.Δcoroutine?.status === 'dead') return calls;
    state.forEachReference(thread, (callee) => state.isFunction(callee) && calls.push(callee));
    return calls;
  }

  openJournal(seconds: number): Journal {
    return new CompiledJournal(this.state, performance.now() + 1000 * seconds);
  }
}

/** @param vm One that `createCompiledVm` made. */
export function reflectOnCompiled(vm: Vm): Reflection {
  return new CompiledReflection(vm as CompiledState);
}
