/** Reads the documentation comments of the engine's own Lua. */

import { decodeText, encodeText } from '../../vm/strings.ts';
import { parse } from '../../vm/syntax/parser.ts';
import { tokenize } from '../../vm/syntax/tokens.ts';
import type { Statement } from '../../vm/syntax/tree.ts';

export interface Documented {
  /** The `---` lines just above it. */
  readonly comments: readonly string[];
  readonly line: number;
}

export interface LuaFunctionDoc extends Documented {
  /** As it is written: `Shop.open` or `Shop:ctor`. */
  readonly name: string;
  readonly parameters: readonly string[];
}

export interface LuaClassDoc extends Documented {
  /** The local that holds it. */
  readonly variable: string;
}

export interface LuaFileDoc {
  /** The comments at its start, unless they are a function's or have an annotation. */
  readonly summary: readonly string[];
  /** Its top-level `function` statements that are not local. */
  readonly functions: readonly LuaFunctionDoc[];
  /** Its top-level `local Name = class(...)`. */
  readonly classes: readonly LuaClassDoc[];
}

function functionOf(statement: Statement): Omit<LuaFunctionDoc, keyof Documented> | undefined {
  if (statement.kind !== 'assign' || statement.targets[0].kind === 'variable') return undefined;
  const [value] = statement.values;
  if (value.kind !== 'function' || value.name === undefined) return undefined;
  const names = value.parameters.slice(value.isMethod ? 1 : 0).map(({ name }) => name);
  return { name: value.name, parameters: value.isVararg ? [...names, '...'] : names };
}

function classOf(statement: Statement): Omit<LuaClassDoc, keyof Documented> | undefined {
  if (statement.kind !== 'local') return undefined;
  const value = statement.values.at(0);
  const isClass = value?.kind === 'call' && value.callee.kind === 'global' && value.callee.name === 'class';
  return isClass ? { variable: statement.variables[0].name } : undefined;
}

export function readLuaDocs(text: string): LuaFileDoc {
  const source = encodeText(text);
  const byLine = new Map<number, string>();
  for (const { type, value, line } of tokenize(source)) {
    if (type === '<comment>' && String(value).startsWith('---')) byLine.set(line, decodeText(String(value)));
  }
  const commentsFrom = (line: number, step: 1 | -1): string[] => {
    const comment = byLine.get(line);
    return comment === undefined ? [] : [comment, ...commentsFrom(line + step, step)];
  };
  const { body } = parse(source)[0];
  const documented = <T extends object>(read: (statement: Statement) => T | undefined): (T & Documented)[] =>
    body.flatMap((statement) => {
      const [found, { line }] = [read(statement), statement];
      return found ? [{ ...found, line, comments: commentsFrom(line - 1, -1).reverse() }] : [];
    });
  const functions = documented(functionOf);
  const head = commentsFrom(1, 1);
  const isSummary = functions.at(0)?.line !== head.length + 1 && head.every((line) => line.startsWith('--- '));
  return { summary: isSummary ? head : [], functions, classes: documented(classOf) };
}
