import type { Binder } from '../bindings/tolua/binder.ts';
import { textToLua } from '../bindings/tolua/text.ts';
import { messageOf } from '../core/errors.ts';
import type { Node } from '../core/scene/node.ts';
import type { LuaFunction, LuaValue } from '../vm/vm.ts';
import { describeError } from '../host/lua/reporter.ts';
import { describeValue } from './describe.ts';
import type { Log } from './log.ts';

/** It shares the first line, so that line numbers hold. */
const LOCALS = 'local selected, last = ... ';
const UNFINISHED = /near '<eof>'$/;

/** Runs what is typed at the console in the game's own state. */
export class Evaluator {
  private last: LuaValue = undefined;

  constructor(
    private readonly lua: Binder,
    private readonly log: Log,
  ) {}

  /** Whether the source is incomplete, such as an `if` with no `end`. */
  isUnfinished(source: string): boolean {
    return this.compile(source).unfinished;
  }

  /** Logs the source, and then its results or its error. The game's own error handler is not called. */
  run(source: string, selected: Node | undefined): void {
    const { lua, log } = this;
    log.add('input', source);
    const { chunk, message } = this.compile(source);
    if (!chunk) return log.addError(message);
    try {
      const results = lua.vm.call(chunk, selected && lua.handles.wrap(selected), this.last);
      if (results.length === 0) return;
      [this.last] = results;
      log.add('result', results.map((value) => describeValue(lua, value)).join(', '));
    } catch (error) {
      log.addError(describeError(error));
    }
  }

  /** As an expression, and failing that as statements. */
  private compile(source: string): { chunk?: LuaFunction; message: string; unfinished: boolean } {
    const errors: string[] = [];
    for (const form of ['return ', 'do end ']) {
      try {
        return {
          chunk: this.lua.vm.load(textToLua(LOCALS + form + source), '=console'),
          message: '',
          unfinished: false,
        };
      } catch (error) {
        errors.push(messageOf(error));
      }
    }
    return { message: errors[1], unfinished: errors.some((message) => UNFINISHED.test(message)) };
  }
}
