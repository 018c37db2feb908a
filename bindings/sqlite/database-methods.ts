import { isTruthy } from '../../vm/lib/runtime.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { int64ToLua } from '../libraries/int64.ts';
import { luaFunction } from '../libraries/references.ts';
import { results } from '../libraries/results.ts';
import { userdata } from '../libraries/userdata.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { textFromLua } from '../tolua/text.ts';
import { ABORT, OK, UTF8 } from './codes.ts';
import type { Connection } from './connection.ts';
import { DatabaseHandle, StatementHandle } from './handles.ts';
import type { Pointer } from './instance.ts';
import { functionCreator } from './sql-functions.ts';
import { ROW_SHAPES, rowIterator } from './statement-methods.ts';

const TRACE_STATEMENTS = 1;

const self = userdata('sqlite database', DatabaseHandle);
const any = t.optional(t.raw);
const maybeCallback = t.optional(luaFunction);

/** A callback's first result. An error cannot pass through SQLite, so it is reported. */
function guarded(lua: Binder, body: LuaValue, args: LuaValue[]): LuaValue {
  try {
    return lua.vm.callWithHandler(body, args, lua.handles.errorHandler)[0];
  } catch (error) {
    lua.engine.report(error);
    return undefined;
  }
}

function exec(lua: Binder, { open }: DatabaseHandle, sql: string, onRow: LuaValue, userData: LuaValue): number {
  const { sqlite } = open;
  const listAt = (strings: Pointer, count: number): LuaValue => {
    const table = lua.vm.newTable();
    for (let i = 0; i < count; i++) lua.vm.rawSet(table, i + 1, sqlite.string(sqlite.int(strings + 4 * i)));
    return table;
  };
  const row = (_: Pointer, count: number, values: Pointer, names: Pointer): number =>
    guarded(lua, onRow, [userData, count, listAt(values, count), listAt(names, count)]) === OK ? OK : ABORT;
  const pointer = onRow ? sqlite.addFunction('i:iiii', row) : 0;
  try {
    return sqlite.withString(sql, (text) => open.run(() => sqlite.c.exec(open.pointer, text, pointer, 0, 0)));
  } finally {
    if (pointer) sqlite.removeFunction(pointer);
  }
}

interface Hook {
  readonly signature: string;
  /** What the script's function gets after its user data. */
  readonly args?: (connection: Connection, ...values: never[]) => LuaValue[];
  readonly set?: (connection: Connection, callback: Pointer) => void;
}

/** By the name of the method, and of the C function unless there is a `set`. */
const HOOKS: Readonly<Record<string, Hook>> = {
  commit_hook: { signature: 'i:i' },
  rollback_hook: { signature: ':i' },
  busy_handler: { signature: 'i:ii', args: (_, _data: Pointer, tries: number) => [tries] },
  update_hook: {
    signature: ':iiiij',
    args: ({ sqlite }, _: Pointer, operation: number, database: Pointer, table: Pointer, row: bigint) => [
      operation,
      sqlite.string(database),
      sqlite.string(table),
      int64ToLua(row),
    ],
  },
  trace: {
    signature: 'i:iiii',
    args({ sqlite }, _event: number, _: Pointer, statement: Pointer) {
      const text = sqlite.c.expanded_sql(statement);
      const sql = sqlite.string(text);
      sqlite.c.free(text);
      return [sql];
    },
    set: ({ sqlite, pointer }, hook) => sqlite.c.trace_v2(pointer, TRACE_STATEMENTS, hook, 0),
  },
};

function setHook(
  lua: Binder,
  connection: Connection,
  name: string,
  hook: Hook,
  body: LuaValue,
  userData: LuaValue,
): void {
  const { sqlite } = connection;
  const call = (...values: never[]): boolean =>
    isTruthy(guarded(lua, body, [userData, ...(hook.args?.(connection, ...values) ?? [])]));
  const pointer = body ? sqlite.addFunction(hook.signature, call) : 0;
  if (hook.set) hook.set(connection, pointer);
  else sqlite.c[name](connection.pointer, pointer, 0);
  connection.keep(name, [pointer]);
}

function createCollation(lua: Binder, { open }: DatabaseHandle, name: string, compare: LuaValue): void {
  const { sqlite } = open;
  const call = (_: Pointer, aLength: number, a: Pointer, bLength: number, b: Pointer): number => {
    const order = guarded(lua, compare, [sqlite.string(a, aLength) ?? '', sqlite.string(b, bLength) ?? '']);
    return typeof order === 'number' ? Math.sign(order) : 0;
  };
  const pointer = compare ? sqlite.addFunction('i:iiiii', call) : 0;
  const status = sqlite.withString(name, (at) => sqlite.c.create_collation(open.pointer, at, UTF8, 0, pointer));
  open.keep(status === OK ? `collation ${name}` : 'refused', [pointer]);
}

function addCallbackMethods(methods: Declaration, binder: Binder): void {
  const create = functionCreator(binder);
  const signature = [self, t.byteString, t.integer, luaFunction] as const;
  for (const [name, hook] of Object.entries(HOOKS)) {
    methods.func(
      name,
      'Sets it, or with nil removes it.',
      [self, maybeCallback, any],
      t.none,
      (lua, { open }, body, data) => setHook(lua, open, name, hook, body, data),
    );
  }
  methods
    .func(
      'progress_handler',
      'The same, for every so many steps.',
      [self, t.optional(t.integer, 0), maybeCallback, any],
      t.none,
      (lua, { open }, steps, body, data) => {
        const set: Hook['set'] = ({ sqlite, pointer }, hook) => sqlite.c.progress_handler(pointer, steps, hook, 0);
        setHook(lua, open, 'progress_handler', { signature: 'i:i', set }, body, data);
      },
    )
    .func('create_collation', 'Adds an order of strings.', [self, t.byteString, maybeCallback], t.none, createCollation)
    .func(
      'create_function',
      'Adds an SQL function.',
      [...signature, any],
      t.boolean,
      (_, { open }, name, arity, step, userData) => create(open, { name, arity, step, userData }),
    )
    .func(
      'create_aggregate',
      'Adds one over rows.',
      [...signature, luaFunction, any],
      t.boolean,
      (_, { open }, name, arity, step, final, userData) => create(open, { name, arity, step, final, userData }),
    );
}

export function databaseMethods(binder: Binder, toLua: (statement: StatementHandle) => LuaValue): Declaration {
  const methods = defineNamespace('sqlite3.database', 'Internal.');
  addCallbackMethods(methods, binder);
  for (const [name, shape] of Object.entries(ROW_SHAPES)) {
    methods.func(name, 'An iterator over the rows of a query.', [self, t.byteString], results, (lua, database, sql) => {
      const prepared = database.open.prepare(sql, true);
      if (typeof prepared === 'number') throw new Error(textFromLua(database.open.errorMessage));
      return [rowIterator(lua, shape), toLua(new StatementHandle(database, prepared[0]))];
    });
  }
  const counters = { changes: 'changes', total_changes: 'total_changes', errcode: 'errcode', error_code: 'errcode' };
  for (const [name, call] of Object.entries(counters)) {
    methods.func(name, 'As in C.', [self], t.integer, (_, { open }) => open.sqlite.c[call](open.pointer)).pure();
  }
  for (const name of ['errmsg', 'error_message']) {
    methods.func(name, 'As in C.', [self], t.byteString, (_, { open }) => open.errorMessage).pure();
  }
  for (const name of ['exec', 'execute']) {
    methods.func(name, 'Runs statements.', [self, t.byteString, maybeCallback, any], t.integer, exec);
  }
  return methods
    .func(
      'prepare',
      'A statement and the rest of the text, or nil and a code.',
      [self, t.byteString],
      results,
      (_, database, sql) => {
        const prepared = database.open.prepare(sql, false);
        if (typeof prepared === 'number') return [undefined, prepared];
        return [toLua(new StatementHandle(database, prepared[0])), prepared[1]];
      },
    )
    .func('isopen', 'Whether it is not closed.', [self], t.boolean, (_, { connection }) => connection.pointer !== 0)
    .pure()
    .func('last_insert_rowid', 'As in C.', [self], t.raw, (_, { open }) =>
      int64ToLua(open.sqlite.c64.last_insert_rowid(open.pointer)),
    )
    .pure()
    .func('interrupt', 'As in C.', [self], t.none, (_, { open }) => void open.sqlite.c.interrupt(open.pointer))
    .func(
      'busy_timeout',
      'Removes the busy handler. Nothing can let go of a lock while a script waits.',
      [self],
      t.none,
      (lua, { open }) => setHook(lua, open, 'busy_handler', HOOKS.busy_handler, undefined, undefined),
    )
    .func(
      'close_vm',
      'Finalizes its statements, or only those of loops.',
      [self, t.optional(t.truthy)],
      t.none,
      (_, { open }, loops) => {
        for (const statement of open.statements) if (!loops || statement.isTemporary) statement.finalize();
      },
    )
    .func('close', 'Closes it.', [self], t.integer, (_, { open }) => open.close());
}
