import type { Binder } from '../../bindings/tolua/binder.ts';
import { debugCompiled } from '../../vm/compiled/debug/target.ts';
import type { DebugListener, RaisedError } from '../../vm/debug.ts';
import { FengariTarget } from '../../vm/fengari/debug-target.ts';
import { localsOf } from './members.ts';
import { previewOf } from './preview.ts';
import { isEngineSource, pathOf } from './sources.ts';
import { describeRaised, watchSandboxes } from './targets.ts';

const MAX_VALUE_LENGTH = 200;

interface Failure {
  readonly value: unknown;
  /** `file:line` in the script that raised it. */
  readonly place: string | undefined;
  readonly message: string;
  readonly text: string;
}

/** Notes the locals of the script that raised a game's last error, for the report of a failed test. */
export class FailureLocals implements DebugListener {
  private last: Failure | undefined = undefined;

  /** Make it before the game has loaded a script. */
  constructor(private readonly lua: Binder) {
    if (!debugCompiled(lua.vm, this)) new FengariTarget(lua.vm, this);
    watchSandboxes(lua, this);
  }

  line(): void {}

  error(error: RaisedError): void {
    const { lua } = this;
    const { target, value, stack, isCaught } = error;
    if (isCaught) return;
    const frame = stack()
      .flat()
      .find(({ source }) => !isEngineSource(source));
    const place = frame && `${pathOf(frame.source)}:${frame.line}`;
    // It is heard again, from further out, after it has passed through a native function or has been raised anew.
    if (this.last && value === this.last.value && place !== this.last.place) return;
    const lines = target.unmetered(() =>
      (frame ? localsOf(frame) : []).map((local) => {
        const shown = local.get().map((each) => previewOf(lua, target, each));
        const text = shown.join(', ');
        return `\n\t${local.name} = ${text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}...` : text}`;
      }),
    );
    const text = lines.length > 0 ? `\nlocals at ${place}:${lines.join('')}` : '';
    this.last = { value, place, message: typeof value === 'string' ? describeRaised(lua, error) : '', text };
  }

  /** A failure's message, with the locals if it is that error's. */
  addTo(failure: string): string {
    const { last } = this;
    if (!last || !failure.includes(last.message)) return failure;
    this.last = undefined;
    return failure + last.text;
  }
}
