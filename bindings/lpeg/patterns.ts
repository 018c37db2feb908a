/** Patterns as Lua holds them. */

import type { LuaTable, LuaUserdata, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { codec, MISMATCH } from '../tolua/codec.ts';
import { Analysis, nameOf } from './analysis.ts';
import type { Matcher } from './match.ts';
import { ALWAYS, anyBytes, literal, NEVER, node, type Tree } from './tree.ts';

const MAX_RULES = 1000;

export class Pattern {
  /** It is compiled when it is first matched. */
  matcher: Matcher | undefined = undefined;

  constructor(readonly tree: Tree) {}
}

/** What one game's patterns share. */
export class LpegState {
  metatable: LuaTable | undefined = undefined;
  maxDepth = 400;
}

export function patternOf({ vm }: Binder, value: LuaValue): Pattern | undefined {
  const payload = vm.payloadOf(value);
  return payload instanceof Pattern ? payload : undefined;
}

export const toLua = (tree: Tree, { vm, engine }: Binder): LuaUserdata =>
  vm.newUserdata(new Pattern(tree), engine.service(LpegState).metatable);

/** Item 1 is the initial rule, or its name. */
function grammarOf(table: LuaTable, lua: Binder): Tree {
  const first = lua.vm.rawGet(table, 1);
  const initial = typeof first === 'string' || typeof first === 'number' ? first : 1;
  const rule = lua.vm.rawGet(table, initial);
  if (rule === undefined) throw new Error('grammar has no initial rule');
  const rules = new Map<LuaValue, Tree>();
  lua.vm.forEach(table, (key, value) => {
    if (key === 1 && initial !== 1) return;
    const tree = treeOf(value, lua, false);
    if (!tree) throw new Error(`${key === initial ? 'initial ' : ''}rule '${nameOf(key)}' is not a pattern`);
    rules.set(key, tree);
  });
  if (rules.size > MAX_RULES) throw new Error('grammar has too many rules');
  new Analysis(rules).check(initial);
  return node({ kind: 'grammar', rules }, [node({ kind: 'call', key: initial })]);
}

/** What `lpeg.P` makes of a value. */
export function treeOf(value: LuaValue, lua: Binder, takesGrammar = true): Tree | undefined {
  if (typeof value === 'string') return literal(value);
  if (typeof value === 'number') return anyBytes(Math.trunc(value) || 0);
  if (typeof value === 'boolean') return value ? ALWAYS : NEVER;
  if (lua.vm.isFunction(value)) return node({ kind: 'matchTime', callee: value }, [ALWAYS]);
  return lua.vm.isTable(value) && takesGrammar ? grammarOf(value, lua) : patternOf(lua, value)?.tree;
}

/** A pattern, or a value that stands for one. */
export const pattern = codec<Tree>('any', (value, lua) => treeOf(value, lua) ?? MISMATCH, toLua, 'lpeg-pattern');
