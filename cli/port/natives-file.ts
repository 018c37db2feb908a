/** Writes `port/natives.lua`. Its text is handled as bytes, so that what a person wrote stays exactly as it was. */

import { STAND_IN_MODULE } from '../../bindings/stand-ins/extension.ts';
import { keyOf, moduleOf, splitName } from '../../bindings/stand-ins/names.ts';
import { decodeText, encodeText, fromBytes, toBytes } from '../../vm/strings.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { parse } from '../../vm/syntax/parser.ts';
import { Script } from '../check/script.ts';
import { STAND_IN_KINDS, standInsOf, type WrittenStandIn } from '../check/stand-ins.ts';
import { addTo } from './analysis/uses.ts';
import type { StandIn } from './stand-in.ts';

export const NATIVES_FILE = 'port/natives.lua';

const HEADER = `-- Stand-ins for this game's native code. This file runs before the game does.
--
-- Each stand-in warns when it is first used, and \`build\` and \`release\` refuse the game while any is left. To port
-- one, write the real thing here or in the project's bindings, and delete its line. If the game can do without it,
-- make its line a comment. \`moonstage port\` keeps what you write.
`;
const REQUIRE = `local standIn = require("${STAND_IN_MODULE}")`;
const MAX_FILES = 4;
const MAX_LINES = 8;
const USED_AT = '-- Used at ';
const KINDS = STAND_IN_KINDS.join('|');
const COMMENTED_OUT = new RegExp(String.raw`^\s*--+\s*standIn\.(${KINDS})\("([^"]+)"`, 'gm');
const REAL_LINE = /^(?:require\("([^"]+)"\)|([\w.]+) = -?\d)/gm;
const PLAIN_STAND_IN = new RegExp(String.raw`^standIn\.(?:${KINDS})\((?!.*(?:function|--)).*\)\s*$`);

/** Whether a line is one whole stand-in, with no function, no comment and no other statement. */
function isOnlyStandIn(line: string): boolean {
  try {
    return PLAIN_STAND_IN.test(line) && parse(line)[0].body.length === 1;
  } catch (error) {
    if (error instanceof LuaSyntaxError) return false;
    throw error;
  }
}

const comment = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

/** The table under which a stand-in is listed. */
export function sectionOf({ kind, name }: Pick<StandIn, 'kind' | 'name'>): string {
  if (kind === 'library') return '';
  if (kind === 'module' || kind === 'class') return name;
  const start = kind === 'bridge' ? name : name.replace(/\(\).*/, '');
  return splitName(start).owner;
}

/** A line for each file, as in `src/shop.lua:12, 40`. */
function placeLines(places: readonly string[]): string[] {
  const byFile = new Map<string, number[]>();
  for (const place of new Set(places)) {
    const [, path, line] = /^(.+):(\d+)$/s.exec(place) ?? [];
    if (path) addTo(byFile, path, Number(line));
  }
  const lines = [...byFile].map(([path, numbers]) => {
    const listed = numbers.sort((a, b) => a - b).slice(0, MAX_LINES);
    return `${USED_AT}${path}:${listed.join(', ')}${numbers.length > MAX_LINES ? ', ...' : ''}`;
  });
  const more = lines.length - MAX_FILES;
  return more > 1 ? [...lines.slice(0, MAX_FILES), `${USED_AT}places in ${more} more files`] : lines;
}

function statementOf({ kind, name, argument }: StandIn): string {
  if (kind === 'constant') return `${name} = ${argument}`;
  if (kind === 'library') return `require("${moduleOf(name)}")${argument ?? ''}`;
  return `standIn.${kind}("${moduleOf(name) ?? name}"${argument === undefined ? '' : `, ${argument}`})`;
}

function originOf(standIns: readonly StandIn[]): string | undefined {
  if (standIns.every(({ isUnconfirmed }) => isUnconfirmed)) return 'not found in the C++, so it may be dead code';
  const source = standIns.find((each) => each.source)?.source;
  // A studio may have added it to its copy of Cocos.
  if (source) return `C++: ${source}`;
  return standIns.every(({ isEngine }) => isEngine) ? 'Cocos has this, and Moonstage does not' : undefined;
}

/** @param isNew Whether a table has yet to be made. That is done in plain Lua, for the real functions to go in. */
function sectionLines(section: string, standIns: readonly StandIn[], isNew: (table: string) => boolean): string[] {
  const [{ kind }] = standIns;
  const title = kind === 'bridge' ? `${section}, for luaj or luaoc` : section || standIns[0].name;
  const origin = originOf(standIns);
  const steps = kind === 'bridge' || !section || section.includes('(') ? [] : section.split('.');
  const tables = steps.map((_, i) => steps.slice(0, i + 1).join('.')).filter(isNew);
  return [
    '',
    comment(`---- ${title}${origin ? ` (${origin})` : ''}`),
    '',
    ...tables.map((table) => `${table} = ${table} or {}`),
    ...standIns.flatMap((standIn) => [...placeLines(standIn.places).map(comment), statementOf(standIn)]),
  ];
}

const rank = ({ kind }: StandIn): number => (kind === 'module' || kind === 'class' ? 0 : kind === 'func' ? 2 : 1);
const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export class NativesFile {
  readonly standIns: readonly WrittenStandIn[];
  /** By `keyOf`, the names that have a line, even as a comment. */
  private readonly known: ReadonlySet<string>;
  private readonly text: string;

  /** @param exists Whether the engine has a table of a name. */
  constructor(
    bytes: Uint8Array | undefined,
    private readonly exists: (table: string) => boolean,
  ) {
    this.text = bytes ? fromBytes(bytes) : HEADER;
    try {
      this.standIns = standInsOf(new Script(NATIVES_FILE, toBytes(this.text)));
    } catch (cause) {
      if (!(cause instanceof LuaSyntaxError)) throw cause;
      throw new Error(`${NATIVES_FILE}:${cause.line}: ${decodeText(cause.reason)}`, { cause });
    }
    const declined = [...this.text.matchAll(COMMENTED_OUT)].map(([, kind, name]) =>
      kind === 'module' ? `require('${name}')` : name,
    );
    const real = [...this.text.matchAll(REAL_LINE)].map(([, module, name]) => (module ? `require('${module}')` : name));
    this.known = new Set([...this.standIns.map(({ name }) => name), ...declined, ...real].map(keyOf));
  }

  has(name: string): boolean {
    return this.known.has(keyOf(name));
  }

  /** @param replaced The stand-ins whose lines are no longer needed. One that a person has made more of stays. */
  with(added: readonly StandIn[], replaced: readonly string[] = []): Uint8Array {
    const lines = this.text.split(/(?<=\n|\r(?!\n))/);
    const end = lines.at(0)?.endsWith('\r\n') ? '\r\n' : '\n';
    const last = parse(this.text.replace(/^\xef\xbb\xbf/, ''))[0].body.at(-1);
    for (const { name, line } of this.standIns) {
      if (!replaced.includes(name) || !isOnlyStandIn(lines[line - 1])) continue;
      lines[line - 1] = '';
      for (let above = line - 2; lines[above]?.startsWith(USED_AT); above--) lines[above] = '';
    }
    const fresh = this.linesFor(added);
    if (fresh.length > 0) {
      // Nothing may follow a `return`.
      const at = last?.kind === 'return' ? last.line - 1 : lines.length;
      const isMidLine = at === lines.length && !this.text.endsWith('\n');
      lines.splice(at, 0, (isMidLine ? end : '') + encodeText(fresh.join(end) + end));
    }
    return toBytes(lines.join(''));
  }

  private linesFor(added: readonly StandIn[]): string[] {
    if (added.length === 0) return [];
    const sections = new Map<string, StandIn[]>();
    for (const standIn of added.toSorted((a, b) => rank(a) - rank(b) || compare(keyOf(a.name), keyOf(b.name)))) {
      // Each global has a section of its own. They come first, and the bridges last.
      const section = sectionOf(standIn);
      addTo(sections, section ? `${standIn.kind === 'bridge' ? 2 : 1}${section}` : `0${standIn.name}`, standIn);
    }
    const made = new Set<string>();
    const isNew = (table: string): boolean => !this.exists(table) && !made.has(table) && Boolean(made.add(table));
    return [
      ...(this.text.split(/[\r\n]/).includes(REQUIRE) ? [] : ['', REQUIRE]),
      ...[...sections]
        .sort(([a], [b]) => compare(a, b))
        .flatMap(([, standIns]) => sectionLines(sectionOf(standIns[0]), standIns, isNew)),
    ];
  }
}
