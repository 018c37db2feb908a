/** LPeg 1.1: Roberto Ierusalimschy's parsing expression grammars. */

import { ArgumentError } from '../../vm/errors.ts';
import type { ByteString, LuaTable, LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import { luaFunction, luaTable } from '../libraries/references.ts';
import { register } from '../libraries/register.ts';
import { results, varargs } from '../libraries/results.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { Analysis, hasCaptures } from './analysis.ts';
import { byteRange, bytesBetween, bytesIn } from './byte-set.ts';
import { compile } from './compile.ts';
import { Match } from './match.ts';
import { LpegState, Pattern, pattern, patternOf, toLua, treeOf } from './patterns.ts';
import { ALWAYS, captured, choice, difference, node, not, oneOf, sequence, type Tree } from './tree.ts';

const MAX_BEHIND = 255;
const MAX_INDEX = 32767;
const MAX_CODE_POINT = 0x10ffff;

/** The classes of the C locale, as pairs of a first and a last byte. */
const LOCALE = {
  alnum: '09AZaz',
  alpha: 'AZaz',
  cntrl: '\0\x1f\x7f\x7f',
  digit: '09',
  graph: '!~',
  lower: 'az',
  print: ' ~',
  punct: '!/:@[`{~',
  space: '\t\r  ',
  upper: 'AZ',
  xdigit: '09AFaf',
};

function check(isRight: boolean, position: number, message: string): void {
  if (!isRight) throw new ArgumentError(position, message);
}

function firstTree(lua: Binder, value: LuaValue): Tree {
  const tree = treeOf(value, lua);
  if (!tree) throw new ArgumentError(1, `lpeg-pattern expected, got ${lua.describe(value)}`);
  return tree;
}

function match(
  lua: Binder,
  given: LuaValue,
  subject: ByteString,
  init: number,
  extra: readonly LuaValue[],
): LuaValue[] {
  const tree = firstTree(lua, given);
  const matcher = ((patternOf(lua, given) ?? new Pattern(tree)).matcher ??= compile(tree));
  const start = init > 0 ? Math.min(init - 1, subject.length) : Math.max(subject.length + init, 0);
  return new Match(lua, subject, extra, lua.engine.service(LpegState).maxDepth).run(matcher, start);
}

function ranges(_: Binder, pairs: readonly ByteString[]): Tree {
  pairs.forEach((pair, i) => check(pair.length === 2, i + 1, 'range must have two characters'));
  return oneOf(bytesBetween(pairs.join('')));
}

function codePoints(_: Binder, first: number, last: number): Tree {
  check(first >= 0 && first <= last, 2, 'empty range');
  check(last <= MAX_CODE_POINT, 2, 'invalid code point');
  return last < 0x80 ? oneOf(byteRange(first, last)) : node({ kind: 'codePoints', first, last });
}

function behind(_: Binder, body: Tree): Tree {
  const length = new Analysis().lengthOf(body) ?? -1;
  check(length >= 0, 1, 'pattern may not have fixed length');
  check(!hasCaptures(body), 1, 'pattern have captures');
  check(length <= MAX_BEHIND, 1, 'pattern too long to look behind');
  return node({ kind: 'behind', length }, [body]);
}

function repeat(_: Binder, body: Tree, count: number): Tree {
  if (count < 0) return node({ kind: 'repeat', min: 0, max: -count }, [body]);
  if (new Analysis().isNullable(body)) throw new Error('loop body may accept empty string');
  return node({ kind: 'repeat', min: count, max: Infinity }, [body]);
}

function divide({ vm }: Binder, body: Tree, by: LuaValue): Tree {
  if (typeof by === 'string') return captured({ kind: 'string', format: by }, body);
  if (vm.isFunction(by)) return captured({ kind: 'function', callee: by }, body);
  if (vm.isTable(by)) return captured({ kind: 'query', table: by }, body);
  if (typeof by !== 'number') throw new Error(`unexpected ${vm.typeOf(by)} as 2nd operand to LPeg '/'`);
  check(by >= 0 && by <= MAX_INDEX, 2, 'invalid number');
  return captured({ kind: 'numbered', index: Math.trunc(by) }, body);
}

function locale(lua: Binder, table = lua.vm.newTable()): LuaTable {
  for (const [name, pairs] of Object.entries(LOCALE)) lua.vm.set(table, name, toLua(oneOf(bytesBetween(pairs)), lua));
  return table;
}

const any = t.optional(t.raw);

const operators = defineNamespace('lpeg.pattern', 'Internal.')
  .func('__mul', 'One and then the other.', [pattern, pattern], pattern, (_, a, b) => sequence(a, b))
  .creates()
  .func('__add', 'One or else the other.', [pattern, pattern], pattern, (_, a, b) => choice(a, b))
  .creates()
  .func('__sub', 'The first, where the second does not match.', [pattern, pattern], pattern, (_, a, b) =>
    difference(a, b),
  )
  .creates()
  .func('__unm', 'Nothing, where it does not match.', [pattern], pattern, (_, body) => not(body))
  .creates()
  .func('__len', 'Nothing, where it matches.', [pattern], pattern, (_, body) => node({ kind: 'and' }, [body]))
  .creates()
  .func('__pow', 'At least that many times or, if negative, at most.', [pattern, t.integer], pattern, repeat)
  .creates()
  .func('__div', 'Its captures through a string, a number, a table or a function.', [pattern, any], pattern, divide)
  .creates()
  .func('__mod', 'Folds its captures into the one before.', [pattern, luaFunction], pattern, (_, body, callee) =>
    captured({ kind: 'accumulator', callee }, body),
  )
  .creates();

const library = defineNamespace('lpeg', 'Patterns that are parsing expression grammars.')
  .func(
    'match',
    'The captures of a match at a position, or the position after it, or nil.',
    [t.raw, t.byteString, t.optional(t.integer, 1), varargs],
    results,
    match,
  )
  .pure()
  .func('P', 'A string, a count, a boolean, a grammar or a function as a pattern.', [t.raw], t.raw, (lua, value) =>
    patternOf(lua, value) ? value : toLua(firstTree(lua, value), lua),
  )
  .creates()
  .func('S', 'One of these bytes.', [t.byteString], pattern, (_, text) => oneOf(bytesIn(text)))
  .creates()
  .func('R', 'A byte in one of these ranges, such as "az".', [t.rest(t.byteString)], pattern, ranges)
  .creates()
  .func('utfR', 'A UTF-8 character in a range of code points.', [t.integer, t.integer], pattern, codePoints)
  .creates()
  .func('B', 'Nothing, where what comes before matches.', [pattern], pattern, behind)
  .creates()
  .func('V', 'A rule of the enclosing grammar.', [any], pattern, (_, key) => {
    check(key !== undefined, 1, 'non-nil value expected');
    return node({ kind: 'call', key });
  })
  .creates()
  .func('C', 'Captures the text.', [pattern], pattern, (_, body) => captured({ kind: 'simple' }, body))
  .creates()
  .func('Cs', 'Captures the text, with its captures replaced by their values.', [pattern], pattern, (_, body) =>
    captured({ kind: 'substitution' }, body),
  )
  .creates()
  .func('Ct', 'Captures a table of its captures.', [pattern], pattern, (_, body) => captured({ kind: 'table' }, body))
  .creates()
  .func('Cp', 'Captures the position.', [], pattern, () => captured({ kind: 'position' }))
  .creates()
  .func('Cc', 'Captures these values.', [varargs], pattern, (_, values) =>
    values.length === 0 ? ALWAYS : captured({ kind: 'values', values }),
  )
  .creates()
  .func('Carg', 'Captures an extra argument of `match`.', [t.integer], pattern, (_, index) => {
    check(index > 0 && index <= MAX_INDEX, 1, 'invalid argument index');
    return captured({ kind: 'argument', index });
  })
  .creates()
  .func('Cg', 'Groups its captures, under a name or none.', [pattern, any], pattern, (_, body, name) =>
    captured({ kind: 'group', name }, body),
  )
  .creates()
  .func('Cb', 'Captures the values of the latest group of a name.', [t.raw], pattern, (_, name) =>
    captured({ kind: 'back', name }),
  )
  .creates()
  .func('Cf', 'Folds its captures with a function.', [pattern, luaFunction], pattern, (_, body, callee) =>
    captured({ kind: 'fold', callee }, body),
  )
  .creates()
  .func('Cmt', 'Lets a function decide, as soon as it matches.', [pattern, luaFunction], pattern, (_, body, callee) =>
    node({ kind: 'matchTime', callee }, [body]),
  )
  .creates()
  .func(
    'locale',
    'A table of `alpha`, `digit` and the other classes.',
    [t.optional(luaTable)],
    luaTable,
    (lua, table) => locale(lua, table),
  )
  .pure()
  .func(
    'type',
    '"pattern" for a pattern, and else nil.',
    [any],
    t.raw,
    (lua, value) => patternOf(lua, value) && 'pattern',
  )
  .pure()
  .func('version', 'The version of LPeg that this follows.', [], t.string, () => '1.1.0')
  .pure()
  .func('setmaxstack', 'Sets how deep rules may call each other.', [t.integer], t.none, ({ engine }, depth) => {
    check(depth > 0, 1, 'out of range');
    engine.service(LpegState).maxDepth = depth;
  });

function open(lua: Binder): LuaTable {
  const [table, metatable] = [register(lua, 'lpeg', library), lua.tableOf(operators)];
  lua.vm.rawSet(metatable, '__index', table);
  lua.engine.service(LpegState).metatable ??= metatable;
  return table;
}

export const content: ExtensionContent = { modules: { lpeg: open } };
