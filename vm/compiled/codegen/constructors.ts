import { isName } from '../runtime/values.ts';
import { type Expression, isOpen, stringIn, type TableNode } from '../../syntax/tree.ts';
import type { Values } from './calls.ts';
import { literal, member } from './literals.ts';
import { type Operand, type Writer } from './writer.ts';

/** With more fields, a table is filled one field at a time, so that its function needs few temporaries. */
const MAX_INLINE_FIELDS = 24;
/** From this many fields on, a table of constants is worth building from its syntax each time it is needed. */
const DATA_FROM = 256;

export interface Evaluator {
  value(expression: Expression): Operand;
  values(expressions: readonly Expression[]): Values;
}

/** A table constructor. */
export function construct(out: Writer, node: TableNode, evaluator: Evaluator): Operand {
  const { fields } = node;
  const mark = out.temporaries;
  if (node.isData && fields.length > 0 && (out.node.index === 0 ? out.isCold : fields.length >= DATA_FROM)) {
    return out.result(mark, `chunk.data(${out.script.pools.tables.push(node) - 1},ops.watcher)`, 'table');
  }
  const names = shapeOf(node);
  const table = out.result(mark, names ? atOnce(out, node, names, evaluator) : 'new NewTable(NO_ITEMS)', 'table');
  out.tell(`made(${table.code})`);
  if (!names) fill(out, table.code, node, evaluator);
  out.temporaries = mark + 1;
  return table;
}

/** The names of its keyed fields, if the table can be made with all its fields at once. */
export function shapeOf({ fields }: TableNode): string[] | undefined {
  if (fields.length > MAX_INLINE_FIELDS) return undefined;
  const names = fields.filter(({ key }) => key).map(({ key }) => nameIn(key));
  return names.every((name, i) => name !== undefined && names.indexOf(name) === i) ? (names as string[]) : undefined;
}

function nameIn(key: Expression | undefined): string | undefined {
  const text = stringIn(key);
  return text !== undefined && isName(text) ? text : undefined;
}

/** The expression whose results end the list, if any. */
export function openEnd({ fields }: TableNode): Expression | undefined {
  const last = fields.at(-1);
  return last && !last.key && isOpen(last.value) ? last.value : undefined;
}

/** Tables with the same named fields come from one JavaScript constructor, and so have one shape. */
function atOnce(out: Writer, node: TableNode, names: readonly string[], evaluator: Evaluator): string {
  const end = openEnd(node);
  const [items, named] = [['undefined'], [] as string[]];
  for (const { key, value } of node.fields) if (value !== end) (key ? named : items).push(evaluator.value(value).code);
  let list = items.length > 1 || end ? `[${items.join(',')}]` : 'NO_ITEMS';
  if (end) list = `extendList(${list},all(${evaluator.values([end]).open}))`;
  if (names.length === 0) return `new NewTable(${list})`;
  return `new ${out.script.share(shapeCode(names))}(${list},${named.join(',')})`;
}

/** The constructor of tables with these fields. It takes the items, and then the fields' values. */
export function shapeCode(names: readonly string[]): string {
  const parameters = names.map((_, i) => `v${i}`).join(',');
  const stores = names.map((name, i) => `this${member(name)}=v${i};`).join('');
  const initialise = `function(items,${parameters}){this.Δmeta=undefined;this.Δitems=items;this.Δhash=undefined;${stores}}`;
  return `shape(${literal(JSON.stringify(names))},${initialise})`;
}

function fill(out: Writer, table: string, node: TableNode, evaluator: Evaluator): void {
  const end = openEnd(node);
  const list = node.fields.some(({ key }) => !key) ? out.hold({ code: '[undefined]' }).code : undefined;
  const mark = out.temporaries;
  let mayHaveHashPart = false;
  for (const { key, value } of node.fields) {
    const name = nameIn(key);
    if (value === end) {
      out.step(`extendList(${list},all(${evaluator.values([end]).open}))`);
    } else if (!key) {
      out.step(`${list}.push(${evaluator.value(value).code})`);
    } else if (name === undefined || mayHaveHashPart) {
      mayHaveHashPart = true;
      const entry = [key, value].map((part) => evaluator.value(part).code);
      out.step(out.general('ops.put', [table, ...entry], node.line, []));
    } else {
      out.step(`${table}${member(name)}=${evaluator.value(value).code}`);
    }
    out.temporaries = mark;
  }
  if (list) out.step(`setList(${table},${list})`);
}
