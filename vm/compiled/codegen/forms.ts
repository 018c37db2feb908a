/** The forms in which a function can be compiled. All of them work on the same closures, so any can call any other. */

import type { Expression, FunctionNode, Loop, Variable } from '../../syntax/tree.ts';
import { REGION } from '../runtime/stack.ts';
import type { Cell, Closure, Fn, Results, Value } from '../runtime/values.ts';
import { VARARGS } from './calls.ts';
import { identifier } from './literals.ts';
import { Statements } from './statements.ts';
import type { Writer } from './writer.ts';

/** How many words of JavaScript's stack a recursion may take, and how many a frame has besides its variables. */
const [STACK_SLOTS, FRAME_SLOTS] = [60_000, 24];
/** Deeper calls run in the form that keeps its frames in the heap. */
const MAX_PLAIN_DEPTH = 2000;

/** A way to write a function as a JavaScript expression, whose value is a `T`. */
export interface Form<T> {
  /** Whether it can yield. */
  readonly resumable: boolean;
  /** Ends the name of its scripts. */
  readonly suffix: string;
  readonly Writer?: typeof Writer;
  /** Writes the body, and gives what goes before and after it. */
  write(out: Writer): [open: string, close: string];
  /** Never set. It only carries the type. */
  readonly value?: T;
}

/** Makes the function that runs a closure. */
export type Bind = (closure: Closure) => Fn;

export const nameOf = ({ name, index }: FunctionNode): string =>
  identifier(name ?? (index === 0 ? 'chunk' : 'anonymous'), '');

export function declarations(out: Writer, parameters: readonly string[]): string {
  return `let ${['p', ...[...out.names].filter((name) => !parameters.includes(name))].join(',')};`;
}

/** Whether a reload has replaced the closure, or all of its function's. The JavaScript engine folds the second test. */
export function isReplaced({ script, node }: Writer, closure: string): string {
  return `${closure}.next!==undefined||${script.share(`chunk.proto(${node.index})`)}.successor!==undefined`;
}

/** Returns the names of the parameters. */
export function writeBody(out: Writer): string[] {
  const { parameters, isVararg, body } = out.node;
  const names = parameters.map((variable) => out.home(variable));
  parameters.forEach((variable, i) => out.declare(variable, { code: names[i] }));
  out.tell('tick()');
  out.emit();
  out.instrument?.open(out);
  new Statements(out).block(body);
  out.instrument?.after(out, out.node);
  return isVararg ? [...names, `...${VARARGS}`] : names;
}

export const PLAIN: Form<Bind> = {
  resumable: false,
  suffix: '',
  write(out) {
    const parameters = writeBody(out);
    const list = parameters.join(',');
    const deepest = Math.min(MAX_PLAIN_DEPTH, Math.floor(STACK_SLOTS / (out.names.size + FRAME_SLOTS)));
    const prologue = `const d=S[0];if(${isReplaced(out, 'c')}||(d&${REGION - 1})>${deepest})return divert(c)(${list});`;
    return [
      `(function(c){const f=(function ${nameOf(out.node)}(${list}){${prologue}${declarations(out, parameters)}`,
      'return NONE});f.Δlua=c;return f.Δcode=f})',
    ];
  },
};

/**
 * Runs the rest of a loop that the interpreter has begun, on the interpreter's locals. It gives the function's results,
 * or `null` if the function goes on after the loop.
 */
export type LoopCode = (
  depth: number,
  locals: (Value | Cell)[],
  varargs: readonly Value[],
) => Results | null | Generator<Results, Results | null, Results>;

/** The loop as it is between two turns, with its state in its hidden locals. */
function continued(loop: Loop): Loop {
  if (!('state' in loop)) return loop;
  const values = loop.state.map((variable): Expression => ({ kind: 'variable', variable }));
  const step = loop.values.at(2);
  if (loop.kind === 'count' && step === undefined) values.pop();
  if (loop.kind === 'count' && step?.kind === 'constant') values[2] = step;
  return { ...loop, values };
}

/** For on-stack replacement. The function must have no labels. */
export function loopForm(loop: Loop, resumable: boolean): Form<(closure: Closure) => LoopCode> {
  return {
    resumable,
    suffix: `.loop${loop.line}${resumable ? '.coroutine' : ''}`,
    write(out) {
      new Statements(out).block([continued(loop)]);
      const outside = [...out.outside];
      for (const variable of outside) out.names.add(out.home(variable));
      const load = (variable: Variable): string => `${out.home(variable)}=locals[${variable.slot}];`;
      const changed = outside.filter(({ reassigned, captured }) => reassigned && !captured);
      const loads = [...outside.map(load), ...changed.map(({ slot }) => `locals[${slot}]=undefined;`)];
      const stores = changed.map((variable) => `locals[${variable.slot}]=${out.home(variable)};`);
      const header = `function${resumable ? '*' : ' '}${nameOf(out.node)}(d,locals,${VARARGS})`;
      return [
        `(function(c){return(${header}{${declarations(out, [])}${loads.join('')}`,
        `${stores.join('')}return null})})`,
      ];
    },
  };
}
