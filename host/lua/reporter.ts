import mitt from 'mitt';
import { messageOf } from '../../core/errors.ts';
import { isStackOverflow, LuaError } from '../../vm/errors.ts';
import { encodeText } from '../../vm/strings.ts';
import type { LuaValue, Vm } from '../../vm/vm.ts';
import type { RuntimeOptions } from '../options.ts';

const HANDLER = '__G__TRACKBACK__';

/** An error as a user should read it: a Lua error with its traceback. */
export function describeError(error: unknown): string {
  return error instanceof LuaError && error.traceback ? `${error.message}\n${error.traceback}` : messageOf(error);
}

/** Passes a game's errors and warnings on, and counts the errors. */
export class Reporter {
  errorCount = 0;
  /** Set by `os.exit`. The error that then unwinds the script is no fault. */
  exitCode: number | undefined = undefined;
  /** Why the game had to be ended, through no fault of its own. */
  failure: string | undefined = undefined;
  /** Each error as it is counted, and each step of a dialog. */
  readonly events = mitt<{ error: string; dialog: [step: string, subject: LuaValue, details: LuaValue] }>();
  private vm: Vm | undefined = undefined;
  private stockHandler: LuaValue = undefined;
  private inGameHandler = false;
  private readonly reported = new WeakSet<LuaError>();

  constructor(private readonly options: Pick<RuntimeOptions, 'onError' | 'onWarning'>) {}

  /** Call it after the prelude has run, and before the game does. */
  watch(vm: Vm): void {
    this.vm = vm;
    this.stockHandler = vm.rawGet(vm.globals, HANDLER);
  }

  readonly warn = (message: string): void => {
    const where = this.vm?.where();
    const text = where ? `${where}: ${message}` : message;
    if (this.options.onWarning) this.options.onWarning(text);
    else console.warn(`warning: ${text}`);
  };

  /** The errors that follow are its effects, so none of them is told or counted. */
  abort(message: string): void {
    if (this.exitCode !== undefined) return;
    [this.failure, this.exitCode] = [message, 1];
    (this.options.onError ?? console.error)(`the game is stopped: ${message}`);
  }

  /** For an error that the game's handler has seen. */
  readonly handled = (message: string): void => {
    if (this.exitCode !== undefined || this.inGameHandler) return;
    this.errorCount++;
    if (this.options.onError) this.options.onError(message);
    else console.error(message);
    this.events.emit('error', message);
  };

  /** For an error that no script caught. As in Cocos, a game's own `__G__TRACKBACK__` hears of it too. */
  readonly uncaught = (error: unknown): void => {
    if (error instanceof LuaError && this.reported.has(error)) return;
    const message = describeError(error);
    this.handled(message);
    this.callGameHandler(encodeText(message));
  };

  /**
   * For an error that no script will catch, before the Lua stack unwinds: crash reporters read it from the game's
   * handler. An overflow has left no room to run that, and waits for `uncaught`.
   */
  readonly raised = (error: LuaError): void => {
    if (!this.gameHandler || isStackOverflow(error)) return;
    this.reported.add(error);
    this.handled(describeError(error));
    this.callGameHandler(error.value);
  };

  /** The game's own handler, if it has one that may be called now. */
  private get gameHandler(): LuaValue {
    const handler = this.vm?.rawGet(this.vm.globals, HANDLER);
    const isOwn = this.vm?.isFunction(handler) && handler !== this.stockHandler;
    return isOwn && !this.inGameHandler && this.exitCode === undefined ? handler : undefined;
  }

  private callGameHandler(problem: LuaValue): void {
    const handler = this.gameHandler;
    if (!handler) return;
    this.inGameHandler = true;
    try {
      this.vm?.call(handler, problem);
      this.inGameHandler = false;
    } catch (second) {
      this.inGameHandler = false;
      this.handled(`${HANDLER} failed too: ${describeError(second)}`);
    }
  }
}
