import type { LogEntry, Log } from '../log.ts';
import { bar, button, el, setText, type View } from './dom.ts';

/** Within this many pixels of its end, a log follows new entries. */
const STICKY = 24;

function newRow({ time, level, text, details }: LogEntry): HTMLElement {
  const timestamp = el('time', {}, time.toLocaleTimeString('en-GB'));
  const body = details
    ? el('details', {}, el('summary', {}, text), el('pre', {}, details))
    : el('pre', {}, text || ' ');
  return el('div', { className: `entry ${level}` }, body, el('b'), timestamp);
}

/** Shows a log, and adds only what is new. */
export class LogView implements View {
  readonly element: HTMLElement;
  readonly list: HTMLElement;
  private readonly rows = new Map<LogEntry, HTMLElement>();

  constructor(
    private readonly log: Log,
    about: string,
  ) {
    this.list = el('div', { className: 'log', role: 'log', tabIndex: 0 });
    const clear = button('Clear', 'Empty this log', () => {
      log.clear();
      this.refresh();
    });
    this.element = el('div', {}, bar(el('span', { className: 'note wide' }, about), clear), this.list);
  }

  show(): void {
    this.refresh(true);
  }

  refresh(toEnd = false): void {
    const { list, rows } = this;
    const { entries } = this.log;
    const follows = toEnd || list.scrollHeight - list.scrollTop - list.clientHeight < STICKY;
    for (const [entry, row] of rows) {
      if (entry.serial >= (entries.at(0)?.serial ?? Infinity)) break;
      row.remove();
      rows.delete(entry);
    }
    for (const entry of entries) {
      const row = rows.get(entry) ?? list.appendChild(newRow(entry));
      rows.set(entry, row);
      setText(row.children[1], entry.count > 1 ? `×${entry.count}` : '');
    }
    if (follows) list.scrollTop = list.scrollHeight;
  }
}
