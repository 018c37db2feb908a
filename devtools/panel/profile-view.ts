import type { Binder } from '../../bindings/tolua/binder.ts';
import { Profile, type ProfileOrder, type ProfileRow } from '../profiler.ts';
import { bar, button, counted, el, setText, type View } from './dom.ts';

const MAX_ROWS = 50;
const COLUMNS: readonly (readonly [ProfileOrder, string, string])[] = [
  ['self', 'Self', 'Milliseconds a frame in its own code and the engine functions that it calls'],
  ['total', 'Total', 'Milliseconds a frame, with the Lua functions that it calls'],
  ['calls', 'Calls', 'Calls a frame'],
];

/** The costliest Lua functions. Recording goes on under another tab, and `stop` ends it. */
export class ProfileView implements View {
  readonly element: HTMLElement;
  private profile: Profile | undefined = undefined;
  /** Whether it has been stopped since it was last asked to record, which takes a download. */
  private stopped = false;
  private order: ProfileOrder = 'self';
  /** What the table was last built from. */
  private shown = '';
  private readonly record = button('Record', 'Time every Lua call, which slows the game', () => this.toggle());
  private readonly summary = el(
    'span',
    { className: 'note wide' },
    'Times each Lua function. It slows the game while it records.',
  );
  private readonly body = el('tbody');
  private readonly headings = COLUMNS.map(([order, label, title]) => {
    const sort = button(label, title, () => {
      this.order = order;
      this.refresh();
    });
    return el('th', {}, sort);
  });

  constructor(private readonly lua: Binder) {
    const table = el('table', {}, el('thead', {}, el('tr', {}, el('th', {}, 'Function'), ...this.headings)), this.body);
    this.element = el('div', {}, bar(this.record, this.summary), el('div', { className: 'profile' }, table));
  }

  stop(): void {
    this.stopped = true;
    this.profile?.stop();
  }

  refresh(): void {
    const { profile, order } = this;
    setText(this.record, profile?.recording ? 'Stop' : 'Record');
    this.record.ariaPressed = String(profile?.recording ?? false);
    this.headings.forEach((heading, i) => (heading.ariaSort = COLUMNS[i][0] === order ? 'descending' : null));
    if (!profile || (!profile.recording && this.shown === order)) return;
    this.shown = profile.recording ? '' : order;
    setText(this.summary, `Milliseconds and calls a frame, over ${counted(profile.frames, 'frame')}`);
    const rows = profile.rows(order, MAX_ROWS);
    this.body.replaceChildren(
      ...rows.map((row) => newRow(row, Math.max(1, profile.frames), row[order] / rows[0][order])),
    );
  }

  private async start(): Promise<void> {
    this.stopped = false;
    this.profile = await Profile.start(this.lua);
    if (this.stopped) this.profile.stop();
  }

  private async toggle(): Promise<void> {
    this.record.disabled = true;
    try {
      if (this.profile?.recording) this.stop();
      else await this.start();
    } finally {
      this.record.disabled = false;
      this.record.focus();
    }
    this.refresh();
  }
}

function newRow({ name, place, self, total, calls }: ProfileRow, frames: number, share: number): HTMLElement {
  const figures = [(self / frames).toFixed(3), (total / frames).toFixed(3), (calls / frames).toFixed(2)];
  const what = el('td', { title: place }, el('div', {}, name), el('div', { className: 'note' }, place));
  what.style.setProperty('--share', `${100 * (share || 0)}%`);
  return el('tr', {}, what, ...figures.map((figure) => el('td', {}, figure)));
}
