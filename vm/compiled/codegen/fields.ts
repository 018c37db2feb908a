/** Reading and writing a table's fields, with the usual case inline. */

import type { Expression } from '../syntax/tree.ts';
import { isTablesOnly, literal, member } from './literals.ts';
import type { Operand, Writer } from './writer.ts';

/** A field whose table and key have been worked out. */
export interface FieldAccess {
  readonly object: Operand;
  readonly key: Operand;
  /** The key, when it is a constant string. */
  readonly name: string | undefined;
  /** The table as the source has it, to name it in an error. */
  readonly source: Expression | undefined;
  readonly line: number;
}

export function namedField(object: Operand, name: string, source: Expression | undefined, line: number): FieldAccess {
  return { object, key: { code: literal(name), type: 'string' }, name, source, line };
}

function isInline(out: Writer, { object, key, name }: FieldAccess): boolean {
  const mayBeItem = key.type === undefined || key.type === 'number';
  return !out.isCold && (object.type === undefined || object.type === 'table') && (name !== undefined || mayBeItem);
}

const accessOf = (out: Writer, key: Operand): string => out.script.share(`access(${key.code})`);
const isNumber = ({ code, type }: Operand): string => (type === 'number' ? 'true' : `typeof ${code}==="number"`);

/** @param isMethod Whether it is read only to be called on the object, and so is likely to be the class's. */
export function readField(out: Writer, field: FieldAccess, isMethod = false): string {
  const { object, key, name, source, line } = field;
  const o = object.code;
  const general = (): string => out.general('ops.index', [o, key.code], line, [source]);
  if (!isInline(out, field)) return general();
  if (name === undefined) return `(${isNumber(key)}?${o}?.Δitems?.[${key.code}]:undefined)??${general()}`;
  const access = accessOf(out, key);
  const lookup = out.general(`${access}.${isMethod ? 'method' : 'get'}`, [o], line, [source]);
  const answer = isMethod ? `${o}?.Δanswers?.[${access}.slot]??` : '';
  if (!isTablesOnly(name)) return `(${o}?.Δitems!==undefined?${o}${member(name)}:undefined)??${answer}${lookup}`;
  return `${o}?.${name}??${isMethod ? `${o}?.Δmeta?.__index?.${name}??` : ''}${answer}${lookup}`;
}

export function writeField(out: Writer, field: FieldAccess, value: Operand): void {
  const { object, key, name, source, line } = field;
  const o = object.code;
  const general =
    name !== undefined && isInline(out, field)
      ? out.general(`${accessOf(out, key)}.set`, [o, value.code], line, [source])
      : out.general('ops.assign', [o, key.code, value.code], line, [source]);
  const plain = `${o}.Δmeta?.__newindex===undefined`;
  const unwatched = out.script.resumable ? 'ops.watcher===undefined&&' : '';
  if (!isInline(out, field)) {
    out.step(general);
  } else if (name === undefined) {
    const item = `${o}.Δitems[${key.code}]`;
    out.step(
      `(${unwatched}${isNumber(key)}&&${o}?.Δitems?.[${key.code}]!==undefined?${item}=${value.code}:${general})`,
    );
  } else {
    const property = o + member(name);
    out.step(
      `(${unwatched}${o}?.Δwatch===null&&(${property}!==undefined||${plain})?${property}=${value.code}:${general})`,
    );
  }
}
