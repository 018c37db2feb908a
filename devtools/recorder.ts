import type { Binder } from '../bindings/tolua/binder.ts';
import { decodeText } from '../vm/strings.ts';
import type { LuaValue } from '../vm/vm.ts';
import type { Observer } from '../host/observer.ts';
import type { ReloadResult } from '../host/reload/report.ts';
import { describeValue } from './describe.ts';
import { Log, type LogLevel } from './log.ts';

const DIALOG_LEVELS: Readonly<Record<string, LogLevel>> = {
  opened: 'result',
  sent: 'good',
  rewarded: 'good',
  refused: 'warning',
  failed: 'error',
};

/** Keeps the logs from the game's start, so that they are there when the panel first opens. */
export class Recorder implements Pick<Observer, 'dialog' | 'reloaded'> {
  readonly output = new Log();
  readonly dialogs = new Log();
  readonly reloads = new Log();

  dialog(lua: Binder, step: string, subject: LuaValue, details: LuaValue): void {
    const plain = (value: LuaValue): string =>
      typeof value === 'string' ? decodeText(value) : describeValue(lua, value);
    const detail = details === undefined ? '' : plain(details);
    const isShort = detail !== '' && !detail.includes('\n');
    const text = `${plain(subject)}: ${step}${isShort ? ` ${detail}` : ''}`;
    this.dialogs.add(DIALOG_LEVELS[step] ?? 'plain', text, isShort ? '' : detail);
  }

  reloaded(subjects: readonly string[], result: ReloadResult): void {
    const named = subjects.join(', ');
    if (!result.ok) return this.reloads.add('error', `Not reloaded: ${named}`, result.message);
    const { changed, added, removed, kept, needsRestart } = result.report;
    const lists = Object.entries({ changed, added, removed, kept, 'needs a restart': needsRestart });
    const lines = lists.flatMap(([kind, items]) => items.map((item) => `${kind}: ${item}`));
    this.reloads.add(needsRestart.length > 0 ? 'warning' : 'good', `Reloaded ${named}`, lines.join('\n'));
  }
}
