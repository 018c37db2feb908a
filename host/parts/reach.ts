/** Which parts of the engine a project's scripts can reach. Where that cannot be told from their text, it is all. */

import { AREAS } from '../../bindings/areas.ts';
import { luaTokens, scriptsMention } from '../../bindings/usage.ts';
import type { Project } from '../../core/assets/project.ts';

export type AreaName = keyof typeof AREAS;
/** `framework` is the `moonstage.*` modules, with all else that brings new code into a running game. */
export type Part = AreaName | 'framework' | 'sandbox';

export const AREA_NAMES = Object.keys(AREAS) as readonly AreaName[];
export const ALL_PARTS: readonly Part[] = [...AREA_NAMES, 'framework', 'sandbox'];

const FRAMEWORK_NAMES = /moonstage|AssetsManager|Manifest|SandboxChunk/i;
/** The tables that areas add to, besides those that are wholly theirs. */
const SHARED_TABLES = new Set(['cc', 'ccexp']);
/** The globals that lead to any other, or to code that is not in the project's scripts. */
const OPEN_ENDED = new Set('_G getfenv module package debug load loadstring loadfile dofile'.split(' '));

/** Whether the `require` at `at` is called with one plain string, which names no open-ended library. */
function requiresPlainly(tokens: readonly string[], at: number): boolean {
  const bracketed = tokens[at + 1] === '(' && tokens[at + 3] === ')';
  const name = /^["']([^\\]*)["']$/.exec(tokens[at + (bracketed ? 2 : 1)] ?? '')?.[1];
  return name !== undefined && !OPEN_ENDED.has(name);
}

/** Whether the token at `at` may lead to a name that the script does not spell out. */
function isOpenEnded(tokens: readonly string[], at: number): boolean {
  const [before, token, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (before === '.' || before === ':') return false;
  if (token === 'require') return !requiresPlainly(tokens, at);
  if (token === 'debug' && after === '.') return tokens[at + 2] !== 'traceback';
  if (!SHARED_TABLES.has(token)) return OPEN_ENDED.has(token);
  if (after === '.') return false;
  // `local cc = cc` gives the table no other name.
  const isOwnAlias = (start: number): boolean =>
    tokens.slice(start, start + 4).join(' ') === `local ${token} = ${token}` && tokens[start + 4] !== '[';
  return !isOwnAlias(at - 1) && !isOwnAlias(at - 3);
}

/** The parts that have a name which is in `text`. */
export function partsNamedIn(text: string): readonly Part[] {
  return FRAMEWORK_NAMES.test(text) ? ALL_PARTS : AREA_NAMES.filter((area) => AREAS[area].names.test(text));
}

/** The sandbox brings all of fengari, and a game that never names the framework has no use for it. */
export function openEndedParts(project: Project): readonly Part[] {
  return scriptsMention(project, /moonstage/) ? ALL_PARTS : ALL_PARTS.filter((part) => part !== 'sandbox');
}

/** @param otherNames What else the game's Lua state must have, such as the bases of an embedder's classes. */
export function partsReachedBy(project: Project, otherNames: readonly string[] = []): readonly Part[] {
  const words = new Set(otherNames);
  const decoder = new TextDecoder();
  for (const path of project.paths()) {
    if (!/\.lua$/i.test(path)) continue;
    const tokens = luaTokens(decoder.decode(project.read(path)));
    if (tokens.some((_, at) => isOpenEnded(tokens, at))) return openEndedParts(project);
    // Strings count, for `require` and `tolua.cast` take names in them.
    for (const token of tokens) words.add(token);
  }
  // Search paths can lead `require` to a script among the saves.
  if (words.has('require') && words.has('FileUtils')) return openEndedParts(project);
  return partsNamedIn([...words].join(' '));
}
