/** Turns a tree into nested functions that match it. */

import type { LuaValue } from '../../vm/vm.ts';
import { Analysis, nameOf } from './analysis.ts';
import { END, lookupTable } from './byte-set.ts';
import { FAIL, type Match, type Matcher, type Rule, TAIL_CALL } from './match.ts';
import type { Rules, Tree } from './tree.ts';

const GROUP = { kind: 'group', name: undefined } as const;
/** By the length of a character in UTF-8, the least code point that needs it. */
const MIN_CODE_POINTS = [0, 0, 0x80, 0x800, 0x10000];

const byteAt = ({ subject }: Match, at: number): number => (at < subject.length ? subject.charCodeAt(at) : END);

function matchCodePoint(first: number, last: number): Matcher {
  return (match, at) => {
    let code = byteAt(match, at);
    const length = code < 0x80 ? 1 : Math.clz32(~code << 24);
    if (code >= 0x80 && (length < 2 || length > 4)) return FAIL;
    if (length > 1) code &= 0x7f >> length;
    for (let i = 1; i < length; i++) {
      const byte = byteAt(match, at + i);
      if (byte >> 6 !== 2) return FAIL;
      code = (code << 6) | (byte & 0x3f);
    }
    return code >= Math.max(first, MIN_CODE_POINTS[length]) && code <= last ? at + length : FAIL;
  };
}

function matchSequence(parts: readonly Matcher[]): Matcher {
  return (match, start) => {
    let at = start;
    for (let i = 0; i < parts.length && at >= 0; i++) at = parts[i](match, at);
    return at;
  };
}

/** Only the options that the next byte allows are tried. Nothing comes after the last of those, so it may end in a tail call. */
function matchChoice(options: readonly Matcher[], viable: readonly Uint8Array[]): Matcher {
  const byByte: (readonly Matcher[] | undefined)[] = Array.from({ length: END + 1 });
  return (match, at) => {
    const byte = byteAt(match, at);
    const tried = (byByte[byte] ??= options.filter((_, i) => viable[i][byte]));
    const { count } = match;
    const last = tried.length - 1;
    for (let i = 0; i < last; i++) {
      let end = tried[i](match, at);
      if (end === TAIL_CALL) end = match.finishTailCall();
      if (end !== FAIL) return end;
      match.count = count;
    }
    return last < 0 ? FAIL : tried[last](match, at);
  };
}

function matchSpan(set: Uint8Array, min: number, max: number): Matcher {
  return ({ subject }, start) => {
    const limit = Math.min(subject.length, start + max);
    let at = start;
    while (at < limit && set[subject.charCodeAt(at)]) at++;
    return at - start < min ? FAIL : at;
  };
}

function matchRepeat(body: Matcher, min: number, max: number): Matcher {
  return (match, start) => {
    let at = start;
    for (let times = 0; times < max; times++) {
      const { count } = match;
      const end = body(match, at);
      if (end === FAIL) {
        match.count = count;
        return times < min ? FAIL : at;
      }
      at = end;
    }
    return at;
  };
}

/** A predicate takes no bytes, and keeps no captures. */
function matchPredicate(body: Matcher, expected: boolean, back = 0): Matcher {
  return (match, at) => {
    const { count } = match;
    const isMatch = at >= back && body(match, at - back) !== FAIL;
    match.count = count;
    return isMatch === expected ? at : FAIL;
  };
}

class Compiler {
  private readonly analysis: Analysis;
  private readonly compiled = new Map<LuaValue, Rule>();

  constructor(private readonly rules: Rules) {
    this.analysis = new Analysis(rules);
  }

  /** @param isTail Whether its rule ends with it. Such a call takes no stack, so a grammar may loop by recursion. */
  compile(tree: Tree, isTail = false): Matcher {
    const { parts } = tree;
    switch (tree.kind) {
      case 'text': {
        const { text } = tree;
        return ({ subject }, at) => (subject.startsWith(text, at) ? at + text.length : FAIL);
      }
      case 'set': {
        const set = lookupTable(tree.set);
        return (match, at) => (set[byteAt(match, at)] ? at + 1 : FAIL);
      }
      case 'any': {
        const { count } = tree;
        return ({ subject }, at) => (at + count <= subject.length ? at + count : FAIL);
      }
      case 'codePoints':
        return matchCodePoint(tree.first, tree.last);
      case 'sequence':
        return matchSequence(parts.map((part, i) => this.compile(part, isTail && i === parts.length - 1)));
      case 'choice':
        return matchChoice(
          parts.map((part) => this.compile(part, isTail)),
          this.reachable(parts),
        );
      case 'repeat':
        if (parts[0].kind === 'set') return matchSpan(lookupTable(parts[0].set), tree.min, tree.max);
        return matchRepeat(this.compile(parts[0]), tree.min, tree.max);
      case 'not':
      case 'and':
        return matchPredicate(this.compile(parts[0]), tree.kind === 'and');
      case 'behind':
        return matchPredicate(this.compile(parts[0]), true, tree.length);
      case 'capture': {
        const [body, { capture }] = [this.compile(parts[0]), tree];
        return (match, at) => match.close(match.open(capture, at), body(match, at));
      }
      case 'matchTime': {
        const [body, { callee }] = [this.compile(parts[0]), tree];
        return (match, at) => {
          const index = match.open(GROUP, at);
          return match.close(index, body(match, at)) === FAIL ? FAIL : match.decide(index, callee);
        };
      }
      case 'call': {
        const rule = this.rule(tree.key);
        return isTail ? (match, at) => match.tailCall(rule, at) : (match, at) => match.call(rule, at);
      }
      case 'grammar':
        return new Compiler(tree.rules).compile(parts[0], isTail);
    }
  }

  /** For each option of a choice, the next bytes at which it may match and no earlier one must. */
  private reachable(options: readonly Tree[]): Uint8Array[] {
    let taken = 0n;
    return options.map((option) => {
      const set = this.analysis.viableBytes(option) & ~taken;
      taken |= this.analysis.certainBytes(option);
      return lookupTable(set);
    });
  }

  /** It is compiled when it is first called, so a long chain of rules takes no stack here. */
  private rule(key: LuaValue): Rule {
    const tree = this.rules.get(key);
    if (!tree) throw new Error(`rule '${nameOf(key)}' used outside a grammar`);
    const rule: Rule = this.compiled.get(key) ?? {
      match: (match, at) => (rule.match = this.compile(tree, true))(match, at),
    };
    this.compiled.set(key, rule);
    return rule;
  }
}

export const compile = (tree: Tree): Matcher => new Compiler(new Map()).compile(tree);
