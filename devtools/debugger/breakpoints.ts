import { messageOf } from '../../core/errors.ts';
import type { DebugFrame, DebugSource } from '../../vm/debug.ts';
import { isTruthy } from '../../vm/lib/runtime.ts';
import type { FrameEvaluator } from './frame-evaluator.ts';
import type { BreakpointSetting, FileBreakpoints, OutputCategory } from './protocol.ts';
import { fingerprintOf, pathOf, stopLinesOf } from './sources.ts';

type ByLine = ReadonlyMap<number, readonly BreakpointSetting[]>;

/** An expression in braces. It may hold one level of braces itself. */
const INTERPOLATION = /\{((?:[^{}]|\{[^{}]*\})+)\}/g;
const NO_BREAKPOINTS: readonly number[] = [];

/** Decides at which lines a game stops. A breakpoint is placed anew in each version of its file. */
export class Breakpoints {
  private files: readonly FileBreakpoints[] = [];
  private placed = new WeakMap<DebugSource, ByLine>();
  private readonly counts = new Map<number, number>();

  constructor(
    private readonly isProjectFile: (path: string) => boolean,
    private readonly evaluator: FrameEvaluator,
    private readonly output: (category: OutputCategory, text: string) => void,
  ) {}

  set(files: readonly FileBreakpoints[]): void {
    this.files = files;
    this.placed = new WeakMap();
  }

  /** The ids of those that stop a frame at its line. Log points print. */
  hitBy(frame: DebugFrame): readonly number[] {
    const { source } = frame;
    let byLine = this.placed.get(source);
    if (!byLine) this.placed.set(source, (byLine = this.place(source)));
    const here = byLine.size > 0 ? byLine.get(frame.line) : undefined;
    return here ? here.filter((each) => this.stops(each, frame)).map(({ id }) => id) : NO_BREAKPOINTS;
  }

  /** A dialog is named after its file but has no path, and `loadstring` may give any name. */
  private filesOf(source: DebugSource): FileBreakpoints[] {
    const path = pathOf(source);
    const named = this.files.filter((file) => file.paths.includes(path));
    if (named.length > 0 || this.files.length === 0 || this.isProjectFile(path)) return named;
    const fingerprint = fingerprintOf(source.text);
    const isDialog = (each: string): boolean => each.endsWith(`dialogs/${path}.lua`);
    return this.files.filter((file) => file.fingerprint === fingerprint || file.paths.some(isDialog));
  }

  private place(source: DebugSource): ByLine {
    const byLine = new Map<number, BreakpointSetting[]>();
    const breakpoints = this.filesOf(source).flatMap((file) => file.breakpoints);
    const stopLineOf = breakpoints.length > 0 ? stopLinesOf(source.text) : undefined;
    for (const breakpoint of breakpoints) {
      const line = stopLineOf?.(breakpoint.line);
      if (line !== undefined) byLine.set(line, [...(byLine.get(line) ?? []), breakpoint]);
    }
    return byLine;
  }

  private stops({ id, condition, logMessage, hits }: BreakpointSetting, frame: DebugFrame): boolean {
    try {
      if (condition && !isTruthy(this.evaluator.expression(condition, frame)[0])) return false;
    } catch (error) {
      this.output('stderr', `the breakpoint's condition "${condition}" failed: ${messageOf(error)}`);
      return true;
    }
    const count = (this.counts.get(id) ?? 0) + 1;
    this.counts.set(id, count);
    if (count < hits) return false;
    if (!logMessage) return true;
    this.output(
      'console',
      logMessage.replace(INTERPOLATION, (_, expression: string) => this.evaluator.text(expression, frame)),
    );
    return false;
  }
}
