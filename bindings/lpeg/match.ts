import { isTruthy } from '../../vm/lib/runtime.ts';
import type { ByteString, LuaFunction, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { CaptureList } from './capture-list.ts';
import { Evaluation } from './evaluation.ts';

export const FAIL = -1;
/** The rule is to go on as another, which `Match.tailCall` has noted. */
export const TAIL_CALL = -2;

/** Gives the offset after what it matches at an offset, or `FAIL`. Whoever tries again drops the captures it left. */
export type Matcher = (match: Match, at: number) => number;

export interface Rule {
  match: Matcher;
}

/** One run of a pattern. */
export class Match extends CaptureList {
  private depth = 0;
  private nextRule: Rule | undefined = undefined;
  private nextAt = 0;

  /** @param maxDepth Of calls of rules. */
  constructor(
    private readonly lua: Binder,
    readonly subject: ByteString,
    private readonly extraArguments: readonly LuaValue[],
    private readonly maxDepth: number,
  ) {
    super();
  }

  /** The values of the captures, or else the position after the match, or else nil. */
  run(matcher: Matcher, at: number): LuaValue[] {
    const end = matcher(this, at);
    if (end === FAIL) return [undefined];
    const values = this.count > 0 ? this.evaluation().all() : [];
    return values.length > 0 ? values : [end + 1];
  }

  call(rule: Rule, at: number): number {
    if (++this.depth > this.maxDepth) throw new Error(`backtrack stack overflow (current limit is ${this.maxDepth})`);
    let end = rule.match(this, at);
    while (end === TAIL_CALL) end = (this.nextRule as Rule).match(this, this.nextAt);
    this.depth--;
    return end;
  }

  tailCall(rule: Rule, at: number): number {
    this.nextRule = rule;
    this.nextAt = at;
    return TAIL_CALL;
  }

  finishTailCall(): number {
    return this.call(this.nextRule as Rule, this.nextAt);
  }

  /** Asks a function where the last capture is to end, and replaces that capture with its other results. */
  decide(index: number, callee: LuaFunction): number {
    const { subject, lua } = this;
    const [start, end] = [this.starts[index], this.ends[index]];
    const [verdict, ...values] = lua.vm.call(callee, subject, end + 1, ...this.evaluation().inside(index));
    if (!isTruthy(verdict)) return FAIL;
    const position = typeof verdict === 'string' ? lua.toNumber(verdict) : verdict;
    const next = verdict === true ? end : typeof position === 'number' ? Math.trunc(position) - 1 : FAIL;
    if (!(next >= end && next <= subject.length)) throw new Error('invalid position returned by match-time capture');
    this.count = index;
    return values.length === 0 ? next : this.close(this.open({ kind: 'values', values }, start), next);
  }

  private evaluation(): Evaluation {
    return new Evaluation(this.lua, this, this.subject, this.extraArguments);
  }
}
