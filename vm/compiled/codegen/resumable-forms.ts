/**
 * The forms that can yield. Most functions that run in a coroutine never do, and run in the direct form, which is an
 * ordinary JavaScript function. If a callee has to wait after all, the direct form hands its variables to the replay
 * form, which finishes that call. Later calls of the function run in the generator form.
 */

import { REGION, type Site } from '../runtime/stack.ts';
import { MAX_NESTED_DEPTH } from '../runtime/threads.ts';
import type { Cell, Closure, Fn, Resumable, Steps, Value } from '../runtime/values.ts';
import { VARARGS } from './calls.ts';
import { declarations, type Form, isReplaced, nameOf, writeBody } from './forms.ts';
import { Writer } from './writer.ts';

export interface GeneratorCode {
  readonly call: Resumable;
  /** For a closure that no reload has replaced. */
  readonly steps: (callee: Fn, ...args: Value[]) => Steps;
}

/** What a call in the direct form had reached: its closure, depth, point and variables. */
export type Snapshot = [closure: Closure, depth: number, point: number, ...variables: (Value | Cell)[]];

/** The direct and replay forms have the same variables and the same numbers for their sites, which are called points. */
class RecordingWriter extends Writer {
  protected point = 0;
  private decisions = 0;

  override site(site: Site): number {
    this.point++;
    return super.site(site);
  }

  override decide(code: string): string {
    const name = `b${this.decisions++}`;
    this.names.add(name);
    this.step(code, name);
    return name;
  }
}

class DirectWriter extends RecordingWriter {
  override readonly tellsWatcher: boolean = false;

  /** Only by throwing can an expression leave its function. A tail call has nothing to come back to. */
  override awaited(call: string, isTail = false): string {
    return isTail ? call : `((p=${call})===PENDING?(at=${this.point},unwind()):p)`;
  }
}

/** Until it reaches the point `at` it takes no steps, and so each branch goes the way that it went before. */
class ReplayWriter extends RecordingWriter {
  private passed = 0;

  override step(code: string, target?: string): void {
    const { passed, point } = this;
    const store = target ? `${target}=` : '';
    const arrival = point > passed ? `at>${passed}&&at<=${point}&&(at=0,${store}yield PENDING)` : '0';
    super.step(`at===0?(${store}${code}):${arrival}`);
    this.passed = point;
  }
}

/** Opens the function that call sites call. It leaves every unusual call to `Threads`. */
function entry(out: Writer, name: string, parameters: readonly string[]): string {
  const list = parameters.join(',');
  const isUnusual = `${isReplaced(out, 'c')}||(d&${REGION - 1})>${MAX_NESTED_DEPTH}||ops.watcher!==undefined||ops.profiled`;
  return `function ${name}(f,${list}){const d=S[0],c=f.Δlua;if(${isUnusual})return threads.call(f,[${list}]);`;
}

function snapshot({ names, node }: Writer): string {
  return ['c', 'd', 'at', ...names, ...(node.isVararg ? [VARARGS] : [])].join(',');
}

export const GENERATOR: Form<GeneratorCode> = {
  resumable: true,
  suffix: '.coroutine',
  write(out) {
    const parameters = writeBody(out);
    const list = ['f', ...parameters].join(',');
    const call = `${entry(out, '', parameters)}return threads.start(steps(${list}))}`;
    return [
      `(steps=>({steps,call:${call}}))(function*${nameOf(out.node)}(${list}){const d=S[0],c=f.Δlua;${declarations(out, parameters)}`,
      'return NONE})',
    ];
  },
};

/** The function must have no labels. */
export const DIRECT: Form<Resumable> = {
  resumable: true,
  suffix: '.direct',
  Writer: DirectWriter,
  write(out) {
    const parameters = writeBody(out);
    return [
      `(${entry(out, nameOf(out.node), parameters)}${declarations(out, parameters)}let at=0;try{`,
      `return NONE}catch(e){if(at===0)throw e;return c.proto.suspend([${snapshot(out)}])}})`,
    ];
  },
};

export const REPLAY: Form<(snapshot: Snapshot) => Steps> = {
  resumable: true,
  suffix: '.replay',
  Writer: ReplayWriter,
  write(out) {
    writeBody(out);
    return [`(function*${nameOf(out.node)}(p){let[${snapshot(out)}]=p.splice(0);`, 'return NONE})'];
  },
};
