/** Reading and writing a table's fields, with the usual case inline. */

import { isName } from '../runtime/values.ts';
import type { Expression } from '../../syntax/tree.ts';
import { isTablesOnly, literal, member } from './literals.ts';
import { found, type Operand, type Writer } from './writer.ts';

/** The methods that are likely to be called on a string. */
const STRING_METHODS = /^(?:byte|find|format|g?match|g?sub|len|lower|rep|upper)$/;

/** A field whose table and key have been worked out. */
export interface FieldAccess {
  readonly object: Operand;
  readonly key: Operand;
  /** The key, when it is a constant string. */
  readonly name: string | undefined;
  /** The table as the source has it, to name it in an error. */
  readonly source: Expression | undefined;
  readonly line: number;
  /** Whether the key looks like `#list + 1`. */
  readonly isAppend?: boolean;
}

export function namedField(object: Operand, name: string, source: Expression | undefined, line: number): FieldAccess {
  return { object, key: { code: literal(name), type: 'string' }, name, source, line };
}

function isInline(out: Writer, { object }: FieldAccess): boolean {
  return !out.isCold && (object.type === undefined || object.type === 'table');
}

/** The key, when it is a constant that is kept as a property. */
const propertyOf = ({ name }: FieldAccess): string | undefined =>
  name !== undefined && isName(name) ? name : undefined;

const accessOf = (out: Writer, key: Operand): string => out.script.share(`access(${key.code})`);
/** JavaScript would turn any other number into a string to look for it in an array. */
const isIndex = (key: string): string => `${key}>>>0===${key}`;
/** Whether to look for a string among a table's properties. With no hash part, it can be nowhere else. */
const isPropertyOf = (table: string, key: string): string => `(${table}.Δhash===undefined||isName(${key}))`;
const exists = ({ code, type }: Operand): string => (type === 'table' ? '' : `${code}!==undefined&&`);

/** @param isMethod Whether it is read only to be called on the object, and so is likely to be the class's. */
export function readField(out: Writer, field: FieldAccess, isMethod = false): string {
  const { object, key, source, line } = field;
  const name = propertyOf(field);
  const o = object.code;
  const general = (): string => out.general('ops.index', [o, key.code], line, [source]);
  if (!isInline(out, field)) return general();
  if (name === undefined) {
    const k = key.code;
    const item = `${isIndex(k)}&&(p=p[${k}])!==undefined||(p=${o}.Δhash?.get(${k}))!==undefined`;
    const other = `(p=typeof ${k}==="string"&&${isPropertyOf(o, k)}?${o}[${k}]:${o}.Δhash?.get(${k}))!==undefined`;
    const own =
      key.type === 'number' ? item : key.type === undefined ? `(typeof ${k}==="number"?${item}:${other})` : other;
    return `(${exists(object)}${found(o, '.Δitems')}&&(${own}||${o}.Δmeta===undefined)?p:${general()})`;
  }
  const access = accessOf(out, key);
  const property = member(name);
  const places = [(isTablesOnly(name) ? '' : `${o}.Δitems!==undefined&&`) + found(o, property)];
  const isOfString = `typeof ${o}==="string"&&${found('ops.typeMetatables', '.string', '.__index')}&&p.Δitems!==undefined`;
  if (isMethod && STRING_METHODS.test(name)) places.unshift(`${isOfString}&&${found('p', property)}`);
  if (isMethod && isTablesOnly(name)) places.push(found(o, '.Δmeta', '.__index', property));
  if (isMethod) places.push(found(o, '.Δmeta', '.__index', '.Δinherited', `[${access}.slot]`));
  if (isMethod) places.push(found(o, '.Δcache', `[${access}.slot]`));
  const lookup = out.general(`${access}.${isMethod ? 'method' : 'get'}`, [o], line, [source]);
  return `(${exists(object)}(${places.join('||')})?p:${lookup})`;
}

/**
 * Reads a name that is seldom assigned, in a table that is seldom another.
 * @param path Tells it from the same name in other tables.
 */
export function readCached(out: Writer, field: FieldAccess, path: string): string {
  if (!isInline(out, field) || propertyOf(field) === undefined) return readField(out, field);
  const { object, key, source, line } = field;
  const globalCache = out.script.share(`globalCache(${key.code},${literal(path)})`);
  return `(${globalCache}.table===${object.code}?${globalCache}.value:${out.general(`${globalCache}.read`, [object.code], line, [source])})`;
}

export function writeField(out: Writer, field: FieldAccess, value: Operand): void {
  const { object, key, source, line } = field;
  const name = propertyOf(field);
  const [o, v] = [object.code, value.code];
  const general = (operation: string, ...args: string[]): string =>
    out.general(operation, [o, ...args, v], line, [source]);
  const isUsual = (out.tellsWatcher ? 'ops.watcher===undefined&&' : '') + exists(object);
  if (
    !isInline(out, field) ||
    name === '__mode' ||
    (name === undefined && key.type !== undefined && key.type !== 'number')
  ) {
    const isDefinition = out.isCold && name !== undefined && value.type === 'function';
    out.step(general(isDefinition ? 'ops.define' : 'ops.assign', key.code));
  } else if (name === undefined) {
    const k = key.code;
    const added = `${o}.Δmeta===undefined&&${o}.Δhash===undefined&&addItem(p,${k},${v})`;
    const item = `${isIndex(k)}&&${found(o, '.Δitems')}&&${o}.Δwatch!==contentsWatch&&(p[${k}]!==undefined?(p[${k}]=${v},true):${added})`;
    const isPlain = `${o}.Δmeta===undefined&&${o}.Δhash===undefined||${o}[${k}]!==undefined`;
    const isNamed = `typeof ${k}==="string"&&${k}!=="__mode"&&isName(${k})`;
    const named = `${isNamed}&&${v}!==undefined&&${o}.Δwatch===null&&(${isPlain})&&(${o}[${k}]=${v},true)`;
    const hashed = `${o}.Δmeta===undefined&&${found(o, '.Δhash')}&&storeEntry(${o},p,${k},${v})`;
    // `addItem` sees to the first item, and to each length that is a power of two.
    const isAtEnd = `${found(o, '.Δitems')}&&${k}===p.length&&(${k}&${k}-1)!==0&&${v}!==undefined`;
    const pushed = `${isAtEnd}&&${o}.Δmeta===undefined&&${o}.Δhash===undefined&&${o}.Δwatch===null&&p.push(${v})`;
    let usual = `${key.type === 'number' ? item : `(typeof ${k}==="number"?${item}:${named})`}||${hashed}`;
    if (field.isAppend) usual = `${pushed}||typeof ${k}==="number"&&${item}`;
    out.step(`(${isUsual}(${usual})||${general('ops.assign', k)})`);
  } else {
    const property = o + member(name);
    // Globals, and the tables in them, are watched for the sake of a few of their keys.
    const isGlobal = (source === undefined || source.kind === 'global') && name !== '__index';
    const isFree = isGlobal
      ? `((p=${o}.Δwatch)===null||p===classWatch&&!${accessOf(out, key)}.isCached)`
      : `${o}.Δwatch===null`;
    const isOverwrite = `${property}!==undefined${value.type === undefined || value.type === 'nil' ? `&&${v}!==undefined` : ''}`;
    const isPlain = `${o}.Δhash===undefined&&((p=${o}.Δmeta)===undefined||p.__newindex===undefined)`;
    out.step(
      `(${isUsual}${isFree}&&(${isOverwrite}||${isPlain})?${property}=${v}:${general(`${accessOf(out, key)}.set`)})`,
    );
  }
}
