import type { Binder } from '../../bindings/tolua/binder.ts';
import { debugCompiled } from '../../vm/compiled/debug/target.ts';
import type { DebugListener, RaisedError } from '../../vm/debug.ts';
import { FengariTarget } from '../../vm/fengari/debug-target.ts';
import { localsOf } from './members.ts';
import { previewOf } from './preview.ts';
import { isEngineSource, pathOf } from './sources.ts';
import { describeRaised, watchSandboxes } from './targets.ts';

const MAX_VALUE_LENGTH = 200;

/** Notes the locals of the script that raised a game's last error, for the report of a failed test. */
export class FailureLocals implements DebugListener {
  private last: { readonly value: unknown; readonly message: string; readonly text: string } | undefined = undefined;

  /** Make it before the game has loaded a script. */
  constructor(private readonly lua: Binder) {
    if (!debugCompiled(lua.vm, this)) new FengariTarget(lua.vm, this);
    watchSandboxes(lua, this);
  }

  line(): void {}

  error(error: RaisedError): void {
    const { lua } = this;
    const { target, value, stack, isCaught } = error;
    // It is heard again, from further out, after it has passed through a native function.
    if (isCaught || (this.last && value === this.last.value)) return;
    const frame = stack.flat().find(({ source }) => !isEngineSource(source));
    const lines = target.unmetered(() =>
      (frame ? localsOf(frame) : []).map((local) => {
        const shown = local.get().map((each) => previewOf(lua, target, each));
        const text = shown.join(', ');
        return `\n\t${local.name} = ${text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}...` : text}`;
      }),
    );
    const text = frame && lines.length > 0 ? `\nlocals at ${pathOf(frame.source)}:${frame.line}:${lines.join('')}` : '';
    this.last = { value, message: typeof value === 'string' ? describeRaised(lua, error) : '', text };
  }

  /** A failure's message, with the locals if it is that error's. */
  addTo(failure: string): string {
    const { last } = this;
    if (!last || !failure.includes(last.message)) return failure;
    this.last = undefined;
    return failure + last.text;
  }
}
