/** Decides from the scripts and the C++ alone whether a missing name is native code, or a slip or dead code. */

import { moduleOf, splitName } from '../../../bindings/stand-ins/names.ts';
import { didYouMean } from '../../check/spelling.ts';
import { lastPart } from '../sources/native-api.ts';
import type { Knowledge } from './knowledge.ts';
import type { Use } from './uses.ts';

/** Lua's own tables. What LuaJIT has in them beyond ours, such as `os.execute`, is for development. */
const STANDARD_TABLES = new Set('coroutine debug io jit math os package string table'.split(' '));

/** A shorter name is near too many others to be taken for a misspelling. */
const MIN_TYPO_LENGTH = 8;

/** Whether every script that uses it also tests whether it is there. */
function isOptional(gap: string, uses: readonly Use[]): boolean {
  const testers = new Set(uses.filter(({ kind, name }) => kind === 'test' && name === gap).map(({ script }) => script));
  return uses.every(({ script }) => testers.has(script));
}

/** A Lua file that the project has lost is looked for in a folder that it has, or has a capital in its name. */
function isCModule({ project }: Knowledge, module: string): boolean {
  const [top, ...rest] = module.split(/[./]/);
  const isInFolder = rest.length > 0 && [...project.paths()].some((path) => `/${path}`.includes(`/${top}/`));
  return rest.length < 2 && !isInFolder && !/[A-Z]/.test(rest[0] ?? '');
}

/** @param uses Those in the game's own scripts. */
export function looksNative(knowledge: Knowledge, gap: string, uses: readonly Use[]): boolean {
  const { surface, defined, localNames } = knowledge;
  const module = moduleOf(gap);
  if (uses.length === 0) return false;
  if (module !== undefined) return knowledge.originOf(gap) !== undefined || isCModule(knowledge, module);
  const raises = uses.some(({ kind }) => kind === 'call' || kind === 'index');
  if (surface.unsupportedMessage(gap.split('.'))) return raises;
  if (isOptional(gap, uses)) return false;
  if (knowledge.libraries.has(gap) && raises) return true;
  const { owner, key } = splitName(gap);
  const isLocal = !owner && localNames.has(key);
  if (knowledge.tableOf(gap) || (knowledge.memberOf(gap) && (raises || !isLocal))) return true;
  if (!raises || isLocal || defined.words.has(key) || STANDARD_TABLES.has(owner)) return false;
  // Such a global, with only the methods that other objects have, is a local that is out of scope.
  const isFamiliar = ({ kind, name }: Use): boolean =>
    kind !== 'call' ||
    (name.includes(':') && (defined.words.has(lastPart(name)) || surface.functions.has(lastPart(name))));
  const isCreated = uses.some(({ name }) => /:(create|new|getInstance)$/.test(name));
  if (!owner && /^[a-z]+[A-Z]/.test(key) && !isCreated && uses.every(isFamiliar)) return false;
  const similar = owner ? surface.keysOf(owner.split('.')) : key.length >= MIN_TYPO_LENGTH ? defined.names : [];
  return didYouMean(key, similar) === '';
}
