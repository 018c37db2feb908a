import type { Binder } from '../../bindings/tolua/binder.ts';
import { SandboxWatcher } from '../../host/sandbox/watcher.ts';
import { SandboxTarget } from '../../sandbox/debug-target.ts';
import type { DebugListener, RaisedError } from '../../vm/debug.ts';
import { decodeText } from '../../vm/strings.ts';
import { previewOf } from './preview.ts';

/** Tells a listener of each chunk that a game opens in the sandbox. */
export function watchSandboxes({ engine }: Binder, listener: DebugListener): void {
  engine.service(SandboxWatcher).onState = (state) => new SandboxTarget(state, listener);
}

export function describeRaised(lua: Binder, { target, value }: RaisedError): string {
  return typeof value === 'string' ? decodeText(value) : target.unmetered(() => previewOf(lua, target, value));
}
