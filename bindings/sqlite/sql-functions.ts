/** SQL functions that are written in Lua. */

import { messageOf } from '../../core/errors.ts';
import { ArgumentError } from '../../vm/errors.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { userdata, userdataMaker } from '../libraries/userdata.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { textToLua } from '../tolua/text.ts';
import { OK, TRANSIENT, UTF8 } from './codes.ts';
import { type Connection, readValue } from './connection.ts';
import type { Pointer, SqliteInstance } from './instance.ts';

/** What a function gets first. An aggregate keeps one for a whole group of rows. */
class Context {
  /** 0 outside a call. */
  pointer: Pointer = 0;
  aggregateData: LuaValue = undefined;
  rowCount = 0;

  constructor(
    private readonly sqlite: SqliteInstance,
    readonly userData: LuaValue,
  ) {}

  /** @param type Completes `sqlite3_result_`. */
  setResult(type: string, value?: string | number): void {
    const { sqlite, pointer } = this;
    if (pointer === 0) throw new ArgumentError(1, 'invalid sqlite context');
    const set = sqlite.c[`result_${type}`];
    if (typeof value === 'string') sqlite.withString(value, (at) => set(pointer, at, value.length, TRANSIENT));
    else set(pointer, value ?? 0);
  }
}

const self = userdata('sqlite function context', Context);
const any = t.optional(t.raw);

export const contextMethods = defineNamespace('sqlite3.context', 'Internal.')
  .func('user_data', 'What the function was created with.', [self], t.raw, (_, context) => context.userData)
  .func('aggregate_count', 'The rows so far.', [self], t.integer, (_, context) => context.rowCount)
  .func('get_aggregate_data', "The group's value.", [self], t.raw, (_, context) => context.aggregateData)
  .func('set_aggregate_data', 'Sets it.', [self, any], t.none, (_, context, value) => {
    context.aggregateData = value;
  })
  .func('result', 'Sets the result.', [self, any], t.none, (lua, context, value) => {
    if (typeof value === 'string') context.setResult('text', value);
    else if (typeof value === 'number') context.setResult('double', value);
    else if (value === undefined) context.setResult('null');
    else throw new Error(`invalid result type ${lua.describe(value)}`);
  })
  .func('result_null', 'Sets it.', [self], t.none, (_, context) => context.setResult('null'));
for (const [name, type] of Object.entries({ number: 'double', double: 'double', int: 'int' })) {
  contextMethods.func(`result_${name}`, 'Sets it.', [self, t.number], t.none, (_, context, value) =>
    context.setResult(type, value),
  );
}
for (const type of ['text', 'blob', 'error']) {
  contextMethods.func(`result_${type}`, 'Sets it.', [self, t.byteString], t.none, (_, context, text) =>
    context.setResult(type, text),
  );
}

export interface SqlFunction {
  readonly name: string;
  readonly arity: number;
  readonly step: LuaValue;
  /** Only an aggregate has one. */
  readonly final?: LuaValue;
  readonly userData: LuaValue;
}

/** A function that adds one to a database, and tells whether SQLite took it. */
export function functionCreator(lua: Binder): (connection: Connection, definition: SqlFunction) => boolean {
  const toLua = userdataMaker<Context>(lua, contextMethods, () => 'sqlite function context');
  return (connection, { name, arity, step, final, userData }) => {
    const { sqlite } = connection;
    const groups = new Map<Pointer, Context>();
    const call = (body: LuaValue, pointer: Pointer, args: LuaValue[], isLast: boolean): void => {
      const group = final ? sqlite.c.aggregate_context(pointer, 1) : 0;
      const context = groups.get(group) ?? new Context(sqlite, userData);
      if (isLast) groups.delete(group);
      else groups.set(group, context);
      context.rowCount += Number(!isLast);
      context.pointer = pointer;
      try {
        lua.vm.call(body, toLua(context), ...args);
      } catch (error) {
        context.setResult('error', textToLua(messageOf(error)));
      }
      context.pointer = 0;
    };
    const onRow = sqlite.addFunction(':iii', (pointer: Pointer, count: number, values: Pointer) => {
      const args = Array.from({ length: count }, (_, i) => readValue(sqlite, 'value', sqlite.int(values + 4 * i)));
      call(step, pointer, args, !final);
    });
    const onEnd = final ? sqlite.addFunction(':i', (pointer: Pointer) => call(final, pointer, [], true)) : 0;
    const callbacks = final ? [0, onRow, onEnd] : [onRow, 0, 0];
    const status = sqlite.withString(name, (at) =>
      sqlite.c.create_function(connection.pointer, at, arity, UTF8, 0, ...callbacks),
    );
    connection.keep(status === OK ? `function ${arity} ${name}` : 'refused', callbacks);
    return status === OK;
  };
}
