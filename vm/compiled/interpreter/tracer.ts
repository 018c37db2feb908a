/**
 * Finds what an `__index` function gives for a key, and all that the answer depends on, so that it can be cached. The
 * function is interpreted with operations that only read. At anything else the trace is given up, and has had no effect.
 */

import type { FunctionNode, Variable } from '../../syntax/tree.ts';
import type { ByteString } from '../../vm.ts';
import type { Proto } from '../proto.ts';
import type { Operations } from '../runtime/operations.ts';
import { lengthOf, rawGet } from '../runtime/table.ts';
import { isReplaced } from '../runtime/threads.ts';
import {
  type Cell,
  type Closure,
  first,
  type Fn,
  isTable,
  NewUserdata,
  type Results,
  type Table,
  type Value,
} from '../runtime/values.ts';
import { Activation, listOf, type Values } from './activation.ts';
import { run } from './statements.ts';

/** The most calls, turns of loops and links of `__index` chains in a trace. No loop is compiled so soon. */
const MAX_STEPS = 100;
/** The library's functions that only read. */
const READERS = ['type', 'rawget', 'rawequal', 'getmetatable', 'select', 'next', 'nextItem', 'pairs', 'ipairs'];
/** Stands for the object that is indexed, where the answer must hold for any. */
export const ANY_OBJECT = new NewUserdata(undefined);

export interface Trace {
  value: Value;
  /** The entries that were read. With no key, it may be any of the table's. */
  readonly entries: [table: Table, key?: Value][];
  /** The metatables whose `__index` was followed. */
  readonly metatables: Table[];
  readonly cells: Cell[];
  readonly protos: Proto[];
}

function giveUp(): never {
  throw ANY_OBJECT;
}

const tableIn = (value: Value): Table => (isTable(value) ? value : giveUp());
const areAll = (type: string, a: Value, b: Value): boolean => (typeof a === type && typeof b === type) || giveUp();

export class Tracer {
  private readonly trees = new WeakMap<Proto, FunctionNode>();

  constructor(
    private readonly operations: Operations,
    private readonly library: Readonly<Record<string, Value>>,
  ) {}

  /** Gives `undefined` if the function has effects, fails, or depends on what cannot be watched. */
  trace(handler: Fn, object: Value, name: ByteString): Trace | undefined {
    const { operations, library, trees } = this;
    const trace: Trace = { value: undefined, entries: [], metatables: [], cells: [], protos: [] };
    const { entries } = trace;
    let steps = 0;
    const tick = (): unknown => ++steps > MAX_STEPS && giveUp();

    function index(value: Value, key: Value): Value {
      const table = key === ANY_OBJECT ? giveUp() : tableIn(value);
      entries.push([table, key]);
      const own = rawGet(table, key);
      if (own !== undefined || table.Δmeta === undefined) return own;
      tick();
      trace.metatables.push(table.Δmeta);
      const next = table.Δmeta.__index as Value;
      if (next === undefined) return undefined;
      return typeof next === 'function' ? first(call(next, [table, key])) : index(next, key);
    }

    function callReader(callee: Value, args: Value[]): Results {
      const reader = READERS.find((each) => library[each] === callee) ?? giveUp();
      const [subject, key] = args;
      // The object lacks the key, or its `__index` would not have been called.
      if (subject === ANY_OBJECT && reader === 'rawget' && key === name) return undefined;
      if (args.includes(ANY_OBJECT)) giveUp();
      if (reader === 'rawget') entries.push([tableIn(subject), key]);
      else if (reader === 'next' || reader === 'nextItem') entries.push([tableIn(subject)]);
      else if (reader === 'getmetatable') {
        const table = tableIn(subject);
        entries.push([table, '__metatable'], [table.Δmeta ?? table, '__metatable']);
      }
      return (callee as Fn)(...args);
    }

    function call(callee: Value, args: Value[]): Results {
      const closure = (callee as Fn | undefined)?.Δlua;
      if (closure === undefined) return callReader(callee, args);
      const { proto } = closure;
      // A debugger must see every call.
      if (isReplaced(closure) || proto.index === 0 || proto.outline.hasLabels || proto.chunk.instrument) giveUp();
      trace.protos.push(proto);
      if (!trees.has(proto)) trees.set(proto, proto.chunk.parse(proto.index));
      return run(new TracedActivation(closure, trees.get(proto) as FunctionNode, args, trace, call, ops)).next().value;
    }

    const ops: Partial<Record<keyof Operations, unknown>> = {
      index,
      length(value: Value): number {
        if (typeof value === 'string') return value.length;
        const table = tableIn(value);
        entries.push([table]);
        return lengthOf(table.Δitems, table);
      },
      equal: (_: Value, b: Value) => typeof b === 'object' && giveUp(),
      less: (orEqual: boolean, a: Value, b: Value) => areAll('number', a, b) && operations.less(orEqual, a, b, 0, 0),
      arithmetic: (event: string, a: Value, b: Value) =>
        areAll('number', a, b) && operations.arithmetic(event, a, b, 0, 0),
      concat: (a: string, b: string) => areAll('string', a, b) && a + b,
      assign: giveUp,
      define: giveUp,
      fail: giveUp,
      watcher: { tick, made: giveUp, assigning: giveUp },
    };

    try {
      trace.value = first(call(handler, [object, name]));
      return trace.value === ANY_OBJECT ? undefined : trace;
    } catch {
      // If the function fails, the real call reports that.
      return undefined;
    }
  }
}

/** It leaves the real stack alone. */
class TracedActivation extends Activation {
  constructor(
    closure: Closure,
    node: FunctionNode,
    args: readonly Value[],
    private readonly trace: Trace,
    private readonly callTraced: (callee: Value, args: Value[]) => Results,
    ops: object,
  ) {
    super(closure, node, args, false, { support: { S: [0], ops } as never, sites: [] });
  }

  override read(variable: Variable): Value {
    if (variable.captured) this.trace.cells.push(this.cellOf(variable));
    return super.read(variable);
  }

  override callPlainly(callee: Value, args: Values): Results {
    return this.callTraced(callee, listOf(args));
  }
}
