/** What can be known of a pattern without a subject. */

import type { LuaValue } from '../../vm/vm.ts';
import { ALL_BYTES, ANYTHING, byteRange, type ByteSet, bytesIn } from './byte-set.ts';
import type { Rules, Tree } from './tree.ts';

/** The next bytes at which a pattern may do something, and those at which it may match nothing and leave it to what follows. */
interface First {
  readonly takes: ByteSet;
  readonly passes: ByteSet;
}

const taking = (takes: ByteSet): First => ({ takes, passes: 0n });
const utf8Length = (codePoint: number): number =>
  codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;

/** A rule's key, for an error. */
export const nameOf = (key: LuaValue): string =>
  typeof key === 'string' || typeof key === 'number'
    ? String(key)
    : `(a ${typeof key === 'object' ? 'table' : typeof key})`;

/** Visits a tree's nodes, but not those of a grammar inside it, which has been checked by itself. */
function forEachNode(tree: Tree, visit: (node: Tree) => void): void {
  visit(tree);
  if (tree.kind !== 'grammar') for (const part of tree.parts) forEachNode(part, visit);
}

export function hasCaptures(tree: Tree): boolean {
  if (tree.kind === 'capture' || tree.kind === 'matchTime') return true;
  return (tree.kind === 'grammar' ? [...tree.rules.values()] : tree.parts).some(hasCaptures);
}

/** Answers for trees whose calls go to these rules. Outside a grammar there are none. */
export class Analysis {
  private readonly nullable = new Map<Tree, boolean | 'pending'>();
  private readonly lengths = new Map<Tree, number | undefined>();
  private readonly certain = new Map<Tree, ByteSet>();
  private readonly firsts = new Map<Tree, First>();

  constructor(private readonly rules: Rules = new Map()) {}

  /** Throws for a grammar that calls a missing rule, or that could loop for ever. */
  check(initial: LuaValue): void {
    const used = new Set([initial]);
    for (const rule of this.rules.values()) forEachNode(rule, (node) => node.kind === 'call' && used.add(node.key));
    for (const key of used)
      if (!this.rules.has(key)) throw new Error(`rule '${nameOf(key)}' undefined in given grammar`);
    for (const key of used) this.isRuleNullable(key);
    for (const key of used) {
      forEachNode(this.rules.get(key) as Tree, (node) => {
        if (node.kind === 'repeat' && node.max === Infinity && this.isNullable(node.parts[0]))
          throw new Error(`empty loop in rule '${nameOf(key)}'`);
      });
    }
  }

  /** Whether it may match without taking a byte. It follows every call that may come first, to find left recursion. */
  isNullable(tree: Tree): boolean {
    const { parts } = tree;
    switch (tree.kind) {
      case 'text':
        return tree.text === '';
      case 'set':
      case 'any':
      case 'codePoints':
        return false;
      case 'choice':
        return parts.filter((part) => this.isNullable(part)).length > 0;
      case 'repeat':
        return this.isNullable(parts[0]) || tree.min === 0;
      case 'not':
      case 'and':
      case 'behind':
        this.isNullable(parts[0]);
        return true;
      case 'call':
        return this.isRuleNullable(tree.key);
      case 'grammar':
        return new Analysis(tree.rules).isNullable(parts[0]);
      default:
        return parts.every((part) => this.isNullable(part));
    }
  }

  /** How many bytes every match takes, if that is always the same. */
  lengthOf(tree: Tree): number | undefined {
    if (!this.lengths.has(tree)) {
      // A rule that comes back to itself finds this.
      this.lengths.set(tree, undefined);
      this.lengths.set(tree, this.measure(tree));
    }
    return this.lengths.get(tree);
  }

  /** At any other next byte it fails, and calls no function. */
  viableBytes(tree: Tree): ByteSet {
    const { takes, passes } = this.firstOf(tree);
    return takes | passes;
  }

  /** At these next bytes it cannot fail. There may be more. */
  certainBytes(tree: Tree): ByteSet {
    const [first, ...others] = tree.parts;
    switch (tree.kind) {
      case 'text':
        return tree.text === '' ? ANYTHING : 0n;
      case 'set':
        return tree.set;
      case 'repeat':
        return tree.min === 0 ? ANYTHING : 0n;
      case 'capture':
      case 'sequence':
        return others.every((part) => this.certainBytes(part) === ANYTHING) ? this.certainBytes(first) : 0n;
      case 'choice':
        return tree.parts.reduce((set, part) => set | this.certainBytes(part), 0n);
      case 'call': {
        const rule = this.rules.get(tree.key);
        if (rule && !this.certain.has(rule)) this.certain.set(rule, 0n).set(rule, this.certainBytes(rule));
        return (rule && this.certain.get(rule)) ?? 0n;
      }
      default:
        return 0n;
    }
  }

  private isRuleNullable(key: LuaValue): boolean {
    const rule = this.rules.get(key);
    if (!rule) return false;
    if (!this.nullable.has(rule)) this.nullable.set(rule, 'pending').set(rule, this.isNullable(rule));
    const known = this.nullable.get(rule);
    if (known === 'pending') throw new Error(`rule '${nameOf(key)}' may be left recursive`);
    return known === true;
  }

  private measure(tree: Tree): number | undefined {
    switch (tree.kind) {
      case 'text':
        return tree.text.length;
      case 'set':
        return 1;
      case 'any':
        return tree.count;
      case 'codePoints':
        return utf8Length(tree.first) === utf8Length(tree.last) ? utf8Length(tree.first) : undefined;
      case 'not':
      case 'and':
      case 'behind':
        return 0;
      case 'repeat':
      case 'matchTime':
        return undefined;
      case 'call': {
        const rule = this.rules.get(tree.key);
        return rule && this.lengthOf(rule);
      }
      case 'grammar':
        return new Analysis(tree.rules).lengthOf(tree.parts[0]);
    }
    const lengths = tree.parts.map((part) => this.lengthOf(part));
    if (!lengths.every((length) => length !== undefined)) return undefined;
    if (tree.kind !== 'choice') return lengths.reduce((sum, length) => sum + length);
    return new Set(lengths).size === 1 ? lengths[0] : undefined;
  }

  private firstOf(tree: Tree): First {
    const first = this.firsts.get(tree) ?? this.findFirst(tree);
    this.firsts.set(tree, first);
    return first;
  }

  private findFirst(tree: Tree): First {
    const [body] = tree.parts;
    switch (tree.kind) {
      case 'text':
        return tree.text === '' ? { takes: 0n, passes: ANYTHING } : taking(bytesIn(tree.text[0]));
      case 'set':
        return taking(tree.set);
      case 'any':
        return taking(ALL_BYTES);
      case 'codePoints':
        return taking(byteRange(Math.min(tree.first, 0xc0), 0xff));
      case 'not':
        return body.kind === 'set' ? { takes: 0n, passes: ANYTHING & ~body.set } : taking(ANYTHING);
      case 'behind':
        return taking(ANYTHING);
      case 'and':
      case 'matchTime':
        return taking(this.viableBytes(body));
      case 'repeat':
        return { takes: this.viableBytes(body), passes: tree.min === 0 ? ANYTHING : 0n };
      case 'call': {
        const rule = this.rules.get(tree.key);
        return rule ? this.firstOf(rule) : taking(ANYTHING);
      }
      case 'grammar':
        return new Analysis(tree.rules).firstOf(body);
      case 'choice':
        return tree.parts
          .map((part) => this.firstOf(part))
          .reduce((a, b) => ({ takes: a.takes | b.takes, passes: a.passes | b.passes }));
    }
    let [takes, passes] = [0n, ANYTHING];
    for (let i = 0; i < tree.parts.length && passes !== 0n; i++) {
      const next = this.firstOf(tree.parts[i]);
      takes |= passes & next.takes;
      passes &= next.passes;
    }
    return { takes, passes };
  }
}
