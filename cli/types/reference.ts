/** Writes the Lua API as one page of Markdown. */

import { isInternal } from '../common/whole-engine.ts';
import type { Api, ApiTable, Signature } from './api.ts';
import { flatConstants } from './definitions.ts';
import { type LuaFunctionDoc, readLuaDocs } from './lua-source.ts';

const item = (code: string, doc: string): string => `- \`${code}\`${doc && `: ${doc}`}`;

function signatureItem({ kind, name, doc, params, results = ['self'] }: Signature): string {
  const call = `${kind === 'function' ? '.' : ':'}${name}(${params.map((each) => `${each.name}: ${each.type}`).join(', ')})`;
  return item(results.length > 0 ? `${call} -> ${results.join(', ')}` : call, doc);
}

function tableSection({ name, doc, base, fields, signatures, constants }: ApiTable): string[] {
  const values = constants.flatMap((set) => [...flatConstants(name, set)]).filter(([, value]) => value !== undefined);
  const items = [
    ...fields.map((field) => item(`.${field.name}: ${field.type}`, field.doc)),
    ...signatures.map(signatureItem),
    ...values.map(([key, value]) => item(`${key} = ${value}`, '')),
  ];
  return [`## ${name}`, `${doc}${base ? ` Extends \`${base}\`.` : ''}`, items.join('\n')];
}

interface Annotation {
  readonly name: string;
  readonly type: string;
  readonly doc: string;
}

/** A type ends at the first space that is outside its brackets, and is not the one before a function's results. */
function typeLength(text: string): number {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/[({<[]|[)}>\]]|(?<![:,]) /g)) {
    if (mark === ' ' && depth === 0) return index;
    if (mark !== ' ') depth += '({<['.includes(mark) ? 1 : -1;
  }
  return text.length;
}

function annotations(tag: 'param' | 'field' | 'return', comments: readonly string[]): Annotation[] {
  const pattern = new RegExp(`^---@${tag} ${tag === 'return' ? '()' : '(?!private )(\\S+) '}(.*)`, 'gm');
  return [...comments.join('\n').matchAll(pattern)].map(([, name, rest]) => {
    const length = typeLength(rest);
    return { name, type: rest.slice(0, length), doc: rest.slice(length + 1) };
  });
}

const prose = (comments: readonly string[]): string =>
  comments.flatMap((line) => (line.startsWith('--- ') ? [line.slice('--- '.length)] : [])).join(' ');

function functionItem({ name, parameters, comments }: LuaFunctionDoc): string {
  const [params, results] = [annotations('param', comments), annotations('return', comments)];
  const typed = parameters.map((parameter) => {
    const found = params.find((each) => each.name.replace('?', '') === parameter);
    return found ? `${found.name}: ${found.type}` : parameter;
  });
  const returned = results.length > 0 ? ` -> ${results.map(({ type }) => type).join(', ')}` : '';
  const notes = [
    ...params.flatMap((each) => (each.doc ? [item(each.name.replace('?', ''), each.doc)] : [])),
    // A result's first word is its name.
    ...results.flatMap(({ doc }) => (doc.includes(' ') ? [`- Result ${doc.replace(/^(\S+) /, '`$1`: ')}`] : [])),
  ];
  const call = `${name.replace(/:ctor$/, '.new')}(${typed.join(', ')})${returned}`;
  return [item(call, prose(comments)), ...notes].join('\n  ');
}

/** The classes that have fields, such as a constructor's options. */
function recordItems(source: string): string[] {
  return [...source.matchAll(/^---@class ([\w.]+).*\n((?:---@field .*\n)+)/gm)].flatMap(([, name, lines]) => {
    const fields = annotations('field', [lines]).filter((field) => !['new', 'create'].includes(field.name));
    const items = fields.map((field) => item(`${field.name}: ${field.type}`, field.doc));
    return items.length > 0 ? [[`- The fields of \`${name}\`:`, ...items].join('\n  ')] : [];
  });
}

/** The functions of a Lua file that are neither local nor marked private, and its records, with their comments. */
function sourceSection(title: string, source: string): string[] {
  const { summary, functions } = readLuaDocs(source);
  const items = functions.filter(({ comments }) => !comments.includes('---@private')).map(functionItem);
  return items.length > 0 ? [`## ${title}`, prose(summary), [...items, ...recordItems(source)].join('\n')] : [];
}

/** @param sources The prelude and the framework, by path. */
export function reference({ globals, modules, bridges }: Api, sources: Readonly<Record<string, string>>): string {
  const open = modules.filter((module) => !isInternal(module) && !globals.some(({ name }) => name === module.name));
  const blocks = [
    '# The Lua API',
    ...[...globals, ...open, ...bridges].flatMap(tableSection),
    ...Object.entries(sources).flatMap(([path, source]) =>
      sourceSection(path.replace(/\.lua$/, '').replaceAll('/', '.'), source),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
