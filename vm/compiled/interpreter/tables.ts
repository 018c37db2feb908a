/** Table constructors and stores, which leave a table in the shape that compiled code would. */

import type { Constant, Expression, TableNode } from '../../syntax/tree.ts';
import { openEnd, shapeOf } from '../codegen/constructors.ts';
import type { Watcher } from '../runtime/operations.ts';
import { define, extendList, newTable, NewTable, rawSet, setList } from '../runtime/table.ts';
import { all, first, isName, isTable, NO_ITEMS, type Results, type Table, type Value } from '../runtime/values.ts';
import type { Activation, Task } from './activation.ts';

interface Evaluator {
  readonly frame: Activation;
  evaluate(expression: Expression): Task<Results>;
}

/** A constant, or a new table of them. */
export function buildData(node: Expression, watcher: Watcher | undefined): Value {
  if (node.kind !== 'table') return (node as Constant).value;
  const table = newTable();
  watcher?.made(table);
  let list: Value[] | undefined;
  for (const { key, value } of node.fields) {
    if (key) rawSet(table, buildData(key, watcher), buildData(value, watcher));
    else (list ??= [undefined]).push(buildData(value, watcher));
  }
  if (list) setList(table, list);
  return table;
}

export function* construct(evaluator: Evaluator, node: TableNode): Task<Value> {
  const { frame } = evaluator;
  const { ops, constructors } = frame.support;
  if (node.isData && frame.isCold) return buildData(node, ops.watcher);
  const names = frame.isCold ? undefined : shapeOf(node);
  const table = names ? undefined : frame.made(newTable());
  const end = openEnd(node);
  const named: Value[] = [];
  let list: Value[] | undefined;
  for (const field of node.fields) {
    const key =
      field.key && (field.key.kind === 'constant' ? field.key.value : first(yield* evaluator.evaluate(field.key)));
    const results = field.value.kind === 'constant' ? field.value.value : yield* evaluator.evaluate(field.value);
    if (field.value === end) extendList((list ??= [undefined]), all(results));
    else if (!field.key) (list ??= [undefined]).push(first(results));
    else if (!table) named.push(first(results));
    else if (field.key.kind === 'constant' && typeof key === 'string') define(table, key, first(results));
    else ops.put(table, key, first(results), frame.depth, frame.at(node.line));
  }
  if (names?.length) return frame.made(constructors.record(names, list ?? NO_ITEMS, named));
  if (!table) return frame.made(new NewTable(list ?? NO_ITEMS));
  if (list) setList(table, list);
  return table;
}

const takesPlainStore = (table: Table, name: string): boolean =>
  isName(name) &&
  name !== '__mode' &&
  table.Δwatch === null &&
  table.Δhash === undefined &&
  table.Δmeta?.__newindex === undefined;

/** `object.name = value`, for a name that the source spells out. It may give `PENDING`. */
export function storeField(frame: Activation, object: Value, name: string, value: Value, site: number): Value {
  const { ops } = frame.support;
  const isMethod = typeof value === 'function' && value.Δlua?.proto.outline.isMethod === true;
  if (frame.isCold || isMethod || ops.watcher || !isTable(object) || !takesPlainStore(object, name)) {
    const { depth } = frame;
    return typeof value === 'function'
      ? ops.define(object, name, value, depth, site)
      : ops.assign(object, name, value, depth, site);
  }
  if (name in object) object[name] = value;
  else Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
  return undefined;
}
