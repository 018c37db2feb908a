/** Writes the Lua API as one page of Markdown. */

import type { Api, ApiTable, Signature } from './api.ts';
import { flatConstants } from './definitions.ts';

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
  const prose = (comments: string): string => [...comments.matchAll(/^--- (.*)/gm)].map(([, line]) => line).join(' ');
  const items = [...source.matchAll(/^((?:---.*\n)*)function (.*?\))/gm)]
    .filter(([, comments]) => !comments.includes('@private'))
    .map(([, comments, call]) => item(call.replace(':ctor(', '.new('), prose(comments)));
  return items.length > 0
    ? [`## ${title}`, prose(/^(?:--- .*\n)+(?!---|function)/.exec(source)?.[0] ?? ''), items.join('\n')]
    : [];
}

/** @param sources The prelude and the framework, by path. */
export function reference({ globals, modules }: Api, sources: Readonly<Record<string, string>>): string {
  const open = modules.filter(({ name, doc }) => doc !== 'Internal.' && !globals.some((each) => each.name === name));
  const blocks = [
    '# The Lua API',
    ...[...globals, ...open].flatMap(tableSection),
    ...Object.entries(sources).flatMap(([path, source]) =>
      sourceSection(path.replace(/\.lua$/, '').replaceAll('/', '.'), source),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
