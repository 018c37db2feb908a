/** Writes the Lua API as one page of Markdown. */

import { isInternal } from '../common/whole-engine.ts';
import type { Api, ApiTable, Signature } from './api.ts';
import { flatConstants } from './definitions.ts';
import { readLuaDocs } from './lua-source.ts';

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

/** The functions of a Lua file that are neither local nor marked private, with their comments. */
function sourceSection(title: string, source: string): string[] {
  const prose = (comments: readonly string[]): string =>
    comments.flatMap((line) => (line.startsWith('--- ') ? [line.slice('--- '.length)] : [])).join(' ');
  const { summary, functions } = readLuaDocs(source);
  const items = functions
    .filter(({ comments }) => !comments.includes('---@private'))
    .map(({ name, parameters, comments }) =>
      item(`${name.replace(/:ctor$/, '.new')}(${parameters.join(', ')})`, prose(comments)),
    );
  return items.length > 0 ? [`## ${title}`, prose(summary), items.join('\n')] : [];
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
