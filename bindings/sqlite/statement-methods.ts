import type { LuaFunction, LuaValue } from '../../vm/vm.ts';
import { results } from '../libraries/results.ts';
import { userdata } from '../libraries/userdata.ts';
import type { Binder } from '../tolua/binder.ts';
import { MISMATCH } from '../tolua/codec.ts';
import { type Declaration, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { textFromLua } from '../tolua/text.ts';
import { DONE, OK, ROW, TRANSIENT } from './codes.ts';
import { readValue, type Statement } from './connection.ts';
import { StatementHandle } from './handles.ts';

const self = userdata('sqlite virtual machine', StatementHandle);

type Column = (statement: Statement, index: number) => LuaValue;
/** How the columns of a row come back. */
type Shape = (lua: Binder, statement: Statement, column: Column) => LuaValue[];

const countOf = ({ connection, pointer }: Statement): number => connection.sqlite.c.column_count(pointer);
const nameOf: Column = ({ connection: { sqlite }, pointer }, i) => sqlite.string(sqlite.c.column_name(pointer, i));
const typeOf: Column = ({ connection: { sqlite }, pointer }, i) => sqlite.string(sqlite.c.column_decltype(pointer, i));
const valueOf: Column = ({ connection, pointer, hasRow }, i) => {
  if (!hasRow) throw new Error('misuse of function: there is no row');
  return readValue(connection.sqlite, 'column', pointer, i);
};

const unpacked: Shape = (_, statement, column) =>
  Array.from({ length: countOf(statement) }, (_item, i) => column(statement, i));
const keyedBy =
  (key: Column): Shape =>
  (lua, statement, column) => {
    const table = lua.vm.newTable();
    unpacked(lua, statement, column).forEach((value, i) => lua.vm.rawSet(table, key(statement, i), value));
    return [table];
  };
const [listed, named] = [keyedBy((_, i) => i + 1), keyedBy(nameOf)];

/** By the name of the method that gives each, on a database and on a statement. */
export const ROW_SHAPES = { rows: listed, nrows: named, urows: unpacked };

/** The function of a generic `for`, whose state is a statement. */
export function rowIterator(lua: Binder, shape: Shape): LuaFunction {
  return lua.vm.newFunction('rows', (value) => {
    const handle = self.read(value, lua);
    if (handle === MISMATCH) throw new Error('call an iterator with the statement that came with it');
    const statement = handle.open;
    const status = statement.step();
    if (status === ROW) return shape(lua, statement, valueOf);
    const message = statement.connection.errorMessage;
    if (statement.isTemporary) statement.finalize();
    else statement.reset();
    if (status !== DONE) throw new Error(textFromLua(message));
    return [];
  });
}

const parameterCount = ({ connection, pointer }: Statement): number =>
  connection.sqlite.c.bind_parameter_count(pointer);
const parameterName = ({ connection: { sqlite }, pointer }: Statement, index: number): string | undefined =>
  sqlite.string(sqlite.c.bind_parameter_name(pointer, index));

function checkParameter(statement: Statement, index: number): Statement {
  const count = parameterCount(statement);
  if (index < 1 || index > count) throw new Error(`bind index out of range [1..${count}]`);
  return statement;
}

function bind(lua: Binder, statement: Statement, index: number, value: LuaValue, stringType = 'text'): number {
  const [{ sqlite }, { pointer }] = [statement.connection, statement];
  if (value === undefined) return sqlite.c.bind_null(pointer, index);
  if (typeof value === 'number') return sqlite.c.bind_double(pointer, index, value);
  if (typeof value === 'boolean') return sqlite.c.bind_int(pointer, index, Number(value));
  if (typeof value !== 'string')
    throw new Error(`index (${index}) - invalid data type for bind (${lua.describe(value)})`);
  return sqlite.withString(value, (at) => sqlite.c[`bind_${stringType}`](pointer, index, at, value.length, TRANSIENT));
}

function bindAll(lua: Binder, statement: Statement, valueAt: (index: number) => LuaValue): number {
  let status = OK;
  for (let i = 1; status === OK && i <= parameterCount(statement); i++) status = bind(lua, statement, i, valueAt(i));
  return status;
}

/** Parameters that are left out are null. */
function bindValues(lua: Binder, { open }: StatementHandle, values: readonly LuaValue[]): number {
  const count = parameterCount(open);
  if (values.length > count) {
    throw new Error(`incorrect number of parameters to bind (${values.length} given, ${count} to bind)`);
  }
  return bindAll(lua, open, (index) => values[index - 1]);
}

function addColumnMethods(methods: Declaration): void {
  for (const [what, column] of Object.entries({ value: valueOf, name: nameOf, type: typeOf })) {
    methods
      .func(`get_${what}`, 'That of one column, from 0.', [self, t.integer], t.raw, (_, { open }, index) => {
        if (index < 0 || index >= countOf(open)) throw new Error(`index out of range [0..${countOf(open) - 1}]`);
        return column(open, index);
      })
      .pure();
  }
  const getters: Record<string, [Shape, Column]> = {
    'get_values idata': [listed, valueOf],
    'get_names inames': [listed, nameOf],
    'get_types itypes': [listed, typeOf],
    get_uvalues: [unpacked, valueOf],
    get_unames: [unpacked, nameOf],
    get_utypes: [unpacked, typeOf],
    'get_named_values data': [named, valueOf],
    'get_named_types type': [named, typeOf],
  };
  for (const [names, [shape, column]] of Object.entries(getters)) {
    for (const name of names.split(' ')) {
      methods.func(name, 'Those of every column.', [self], results, (lua, { open }) => shape(lua, open, column)).pure();
    }
  }
}

export function statementMethods(): Declaration {
  const methods = defineNamespace('sqlite3.statement', 'Internal.');
  addColumnMethods(methods);
  for (const [name, shape] of Object.entries(ROW_SHAPES)) {
    methods
      .func(name, 'An iterator over its rows.', [t.raw], results, (lua, handle) => [rowIterator(lua, shape), handle])
      .pure();
  }
  return methods
    .func('isopen', 'Whether it is not finalized.', [self], t.boolean, (_, { statement }) => statement.pointer !== 0)
    .pure()
    .func('columns', 'How many a row has.', [self], t.integer, (_, { open }) => countOf(open))
    .pure()
    .func('step', 'Runs to the next row.', [self], t.integer, (_, { open }) => open.step())
    .func('reset', 'Goes back to the start.', [self], t.integer, (_, { open }) => open.reset())
    .func('finalize', 'Frees it.', [self], t.integer, (_, { open }) => open.finalize())
    .func(
      'bind',
      'Sets a parameter, from 1.',
      [self, t.integer, t.optional(t.raw)],
      t.integer,
      (lua, { open }, index, value) => bind(lua, checkParameter(open, index), index, value),
    )
    .func(
      'bind_blob',
      'The same, as a blob.',
      [self, t.integer, t.byteString],
      t.integer,
      (lua, { open }, index, value) => bind(lua, open, index, value, 'blob'),
    )
    .func('bind_values', 'Sets them all.', [self, t.rest(t.raw)], t.integer, bindValues)
    .func('bind_names', 'Sets them all from a table.', [self, t.raw], t.integer, (lua, { open }, values) =>
      bindAll(lua, open, (index) =>
        lua.vm.get(values, /^[:$@](.*)/s.exec(parameterName(open, index) ?? '')?.[1] ?? index),
      ),
    )
    .func('bind_parameter_count', 'How many there are.', [self], t.integer, (_, { open }) => parameterCount(open))
    .pure()
    .func('bind_parameter_name', 'With its sign.', [self, t.integer], t.raw, (_, { open }, index) =>
      parameterName(checkParameter(open, index), index),
    )
    .pure();
}
