/** Tells whether a script may use a name that it does not spell out. */

import { isField, type Tokens } from './tokens.ts';

/** The tables to which several extensions add. */
const SHARED_TABLES = new Set(['cc', 'ccexp']);
/** The globals that lead to any other, or to code that is not in the project's scripts. */
const OPEN_ENDED = new Set('_G getfenv module package debug load loadstring loadfile dofile'.split(' '));

/** Whether the `require` at `at` is called with one string, which names no open-ended library. */
function requiresConstant({ types, values }: Tokens, at: number): boolean {
  const argument = types[at + 1] === '(' && types[at + 3] === ')' ? at + 2 : at + 1;
  return types[argument] === '<string>' && !OPEN_ENDED.has(values[argument]);
}

/** `local cc = cc` gives the table no other name. */
function isOwnAlias({ types, values }: Tokens, start: number): boolean {
  const isSameName = types[start + 3] === '<name>' && values[start + 1] === values[start + 3];
  return types[start] === 'local' && types[start + 2] === '=' && isSameName && types[start + 4] !== '[';
}

export function mayComputeNames(tokens: Tokens): boolean {
  const { types, values } = tokens;
  return values.some((name, at) => {
    if (types[at] !== '<name>' || isField(tokens, at)) return false;
    if (name === 'require') return !requiresConstant(tokens, at);
    if (name === 'debug' && types[at + 1] === '.') return values[at + 2] !== 'traceback';
    if (!SHARED_TABLES.has(name)) return OPEN_ENDED.has(name);
    return types[at + 1] !== '.' && !isOwnAlias(tokens, at - 1) && !isOwnAlias(tokens, at - 3);
  });
}
