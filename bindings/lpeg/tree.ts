/** A pattern is a tree, whose parts it may share with others. */

import type { ByteString, LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import { ALL_BYTES, type ByteSet, bytesIn } from './byte-set.ts';

/** These bound the time and the stack that a walk of a tree takes. */
const MAX_NODES = 1 << 20;
const MAX_HEIGHT = 1000;

export type Capture =
  | { readonly kind: 'simple' | 'position' | 'substitution' | 'table' }
  | { readonly kind: 'values'; readonly values: readonly LuaValue[] }
  | { readonly kind: 'argument' | 'numbered'; readonly index: number }
  | { readonly kind: 'group' | 'back'; readonly name: LuaValue }
  | { readonly kind: 'string'; readonly format: ByteString }
  | { readonly kind: 'query'; readonly table: LuaTable }
  | { readonly kind: 'function' | 'fold' | 'accumulator'; readonly callee: LuaFunction };

/** A grammar's rules, by their keys. */
export type Rules = ReadonlyMap<LuaValue, Tree>;

type Shape =
  | { readonly kind: 'text'; readonly text: ByteString }
  | { readonly kind: 'set'; readonly set: ByteSet }
  | { readonly kind: 'any'; readonly count: number }
  | { readonly kind: 'codePoints'; readonly first: number; readonly last: number }
  | { readonly kind: 'sequence' | 'choice' | 'not' | 'and' }
  | { readonly kind: 'repeat'; readonly min: number; readonly max: number }
  | { readonly kind: 'behind'; readonly length: number }
  | { readonly kind: 'capture'; readonly capture: Capture }
  | { readonly kind: 'matchTime'; readonly callee: LuaFunction }
  | { readonly kind: 'call'; readonly key: LuaValue }
  /** Its one part is a call of the initial rule. */
  | { readonly kind: 'grammar'; readonly rules: Rules };

export type Tree = Shape & { readonly parts: readonly Tree[]; readonly size: number; readonly height: number };

export function node(shape: Shape, parts: readonly Tree[] = []): Tree {
  let [size, height] = [1, 1];
  for (const part of shape.kind === 'grammar' ? shape.rules.values() : parts) {
    size += part.size;
    height = Math.max(height, part.height + 1);
  }
  if (size > MAX_NODES) throw new Error(`pattern has too many parts (over ${MAX_NODES})`);
  if (height > MAX_HEIGHT) throw new Error(`pattern has too many levels (over ${MAX_HEIGHT})`);
  return { ...shape, parts, size, height };
}

export const oneOf = (set: ByteSet): Tree => node({ kind: 'set', set });
export const literal = (text: ByteString): Tree =>
  text.length === 1 ? oneOf(bytesIn(text)) : node({ kind: 'text', text });
export const not = (body: Tree): Tree => node({ kind: 'not' }, [body]);

export const ALWAYS = literal('');
export const NEVER = oneOf(0n);

export const captured = (capture: Capture, body = ALWAYS): Tree => node({ kind: 'capture', capture }, [body]);

/** That many bytes or, for a negative count, nothing where there are fewer. */
export function anyBytes(count: number): Tree {
  if (count < 0) return not(anyBytes(-count));
  return count === 0 ? ALWAYS : count === 1 ? oneOf(ALL_BYTES) : node({ kind: 'any', count });
}

/** A long chain of one operator stays one level high. */
const joined = (kind: 'sequence' | 'choice', a: Tree, b: Tree): Tree =>
  node({ kind }, (a.kind === kind ? a.parts : [a]).concat(b.kind === kind ? b.parts : [b]));

export function sequence(a: Tree, b: Tree): Tree {
  if (a === NEVER || b === ALWAYS) return a;
  return a === ALWAYS ? b : joined('sequence', a, b);
}

export function choice(a: Tree, b: Tree): Tree {
  if (a === ALWAYS || b === NEVER) return a;
  if (a === NEVER) return b;
  return a.kind === 'set' && b.kind === 'set' ? oneOf(a.set | b.set) : joined('choice', a, b);
}

export const difference = (a: Tree, b: Tree): Tree =>
  a.kind === 'set' && b.kind === 'set' ? oneOf(a.set & ~b.set) : sequence(not(b), a);
