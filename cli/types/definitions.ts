/** Writes the Lua API in lua-language-server's annotations. */

import type { Constants } from '../../bindings/tolua/declare.ts';
import type { Api, ApiTable, Signature } from './api.ts';
import { type LuaFunctionDoc, readLuaDocs } from './lua-source.ts';

const comment = (doc: string): string[] => (doc ? doc.split('\n').map((line) => `--- ${line}`) : []);
const isName = (key: string): boolean => /^[A-Za-z_]\w*$/.test(key) && !/^(end|repeat|not|nil|in|or|and)$/.test(key);
const at = (table: string, key: string): string =>
  table === '_G' ? key : isName(key) ? `${table}.${key}` : `${table}[${/^\d+$/.test(key) ? key : JSON.stringify(key)}]`;

function literal(value: string | number | boolean | readonly string[]): string {
  if (typeof value === 'object') return `{ ${value.map(literal).join(', ')} }`;
  return typeof value === 'number' ? String(value).replace('Infinity', 'math.huge') : JSON.stringify(value);
}

/** Each constant's full name and value. A table comes before what it holds, with no value. */
export function* flatConstants(table: string, constants: Constants): Generator<[string, string | undefined]> {
  for (const [key, value] of Object.entries(constants)) {
    if (typeof value === 'object' && !Array.isArray(value)) {
      yield [at(table, key), undefined];
      yield* flatConstants(at(table, key), value as Constants);
    } else yield [at(table, key), literal(value as Parameters<typeof literal>[0])];
  }
}

function functionLines(table: string, { kind, name, doc, params, results }: Signature): string[] {
  const names = params.map((param) => param.name.replace('?', ''));
  const colon = kind !== 'function';
  const head = isName(name)
    ? `function ${colon ? `${table}:${name}` : at(table, name)}(${names.join(', ')})`
    : `${at(table, name)} = function(${[...(colon ? ['self'] : []), ...names].join(', ')})`;
  return [
    ...comment(doc),
    // So that a chain of setters keeps the class that it began with.
    ...(results ? [] : ['---@generic T', '---@param self T']),
    ...params.map((param) => `---@param ${param.name} ${param.type}`),
    ...(results ?? ['T']).map((type) => `---@return ${type.replace(/\.\.\.$/, ' ...')}`),
    `${head} end`,
    '',
  ];
}

/** @param variable What the file calls the table. */
function tableLines(
  { name, doc, base, fields, signatures, constants }: ApiTable,
  variable: string,
  local: boolean,
): string[] {
  const head = [
    ...comment(doc),
    `---@class ${name}${base ? `: ${base}` : ''}`,
    ...fields.map((field) => `---@field ${field.name} ${field.type} # ${field.doc}`),
    `${local ? 'local ' : ''}${variable} = {}`,
    '',
  ];
  // Several declarations may add to one table of constants.
  const values = [...new Map(constants.flatMap((set) => [...flatConstants(variable, set)]))];
  return [
    ...(name === '_G' ? [] : head),
    ...values.flatMap(([key, value]) =>
      value === undefined ? [`---@class ${key}`, `${key} = {}`] : `${key} = ${value}`,
    ),
    ...signatures.flatMap((signature) => functionLines(variable, signature)),
  ];
}

/** A file for each global table and each module, by path. */
export function definitionFiles({ globals, modules }: Api): Record<string, string> {
  const files: Record<string, string> = {};
  const declared = new Set(globals.map(({ name }) => name));
  const roots = new Set([...declared].map((name) => name.split('.')[0]).filter((root) => !declared.has(root)));
  const meta = (name: string, lines: readonly string[]): string => [`---@meta ${name}`, '', ...lines, ''].join('\n');
  files['engine/roots.lua'] = meta(
    '_',
    [...roots].flatMap((root) => [`---@class ${root}`, `${root} = {}`]),
  );
  for (const table of globals) {
    const { name } = table;
    // Those that `require` also gives.
    const required = ['json', 'cjson'].includes(name);
    const lines = [...tableLines(table, name, false), ...(required ? [`return ${name}`] : [])];
    files[`engine/${name.replace('.', '/')}.lua`] = meta(required ? name : '_', lines);
  }
  for (const table of modules.filter(({ name }) => !declared.has(name))) {
    files[`modules/${table.name}.lua`] = meta(table.name, [...tableLines(table, 'module', true), 'return module']);
  }
  return files;
}

/** A constructor's parameters, with the types that its `---@param` lines give. */
function typedParameters({ parameters, comments }: LuaFunctionDoc): string[] {
  return parameters.map((name) => {
    if (name === '...') return name;
    const annotation = new RegExp(`^---@param ${name}\\b(\\??) (\\{.*\\}|[\\w.|"[\\]]+(?= |$))`, 'm');
    return name + (annotation.exec(comments.join('\n'))?.slice(1).join(': ') ?? '?: any');
  });
}

/** The language server cannot tell what `class` makes, so each annotated class is told of its `new` and `create`. */
export function withConstructors(source: string): string {
  const { classes, functions } = readLuaDocs(source);
  const lines = source.split('\n');
  for (const { variable, comments, line } of classes.toReversed()) {
    const name = /^---@class ([\w.]+)/m.exec(comments.join('\n'))?.[1];
    if (!name) continue;
    const ctor = functions.find((each) => each.name === `${variable}:ctor`);
    const parameters = ctor ? typedParameters(ctor) : ['...'];
    const [made, created] = [parameters, ['self', ...parameters]].map((list) => `fun(${list.join(', ')}): ${name}`);
    lines.splice(line - 1, 0, `---@field new ${made}`, `---@field create ${created}`);
  }
  return lines.join('\n');
}
