import type { Binder } from '../../bindings/tolua/binder.ts';
import type { Node } from '../../core/scene/node.ts';
import { Evaluator } from '../evaluate.ts';
import type { Log } from '../log.ts';
import { el } from './dom.ts';
import { LogView } from './log-view.ts';
import type { Settings } from './settings.ts';

const MAX_HISTORY = 100;

/** The game's output, over a line to type Lua on. */
export class ConsoleView extends LogView {
  private readonly input = el('textarea', { rows: 1, spellcheck: false, autocapitalize: 'off', ariaLabel: 'Lua' });
  private readonly evaluator: Evaluator;
  /** How far back in the history the line is; at 0 it is `draft`. */
  private back = 0;
  private draft = '';

  constructor(
    lua: Binder,
    log: Log,
    private readonly settings: Settings,
    private readonly selected: () => Node | undefined,
  ) {
    super(log, 'At hand: selected (the node), last (the result)');
    this.evaluator = new Evaluator(lua, log);
    this.input.placeholder = 'A Lua expression or statements';
    this.input.onkeydown = (event) => this.onKey(event);
    this.element.append(el('div', { className: 'prompt' }, this.input));
  }

  override show(): void {
    super.show();
    this.input.focus();
  }

  private onKey(event: KeyboardEvent): void {
    const { value, selectionStart, selectionEnd } = this.input;
    if (event.isComposing || event.shiftKey) return;
    if (event.key === 'ArrowUp' && !value.slice(0, selectionStart).includes('\n')) this.recall(1);
    else if (event.key === 'ArrowDown' && !value.slice(selectionEnd).includes('\n')) this.recall(-1);
    // Enter on an empty last line runs unfinished source, to show what it lacks.
    else if (event.key === 'Enter' && (value.endsWith('\n') || !this.evaluator.isUnfinished(value))) this.submit();
    else return;
    event.preventDefault();
  }

  private recall(step: number): void {
    const { history } = this.settings.values;
    if (this.back === 0) this.draft = this.input.value;
    this.back = Math.max(0, Math.min(history.length, this.back + step));
    this.input.value = history[history.length - this.back] ?? this.draft;
  }

  private submit(): void {
    const source = this.input.value.trim();
    if (source === '') return;
    const earlier = this.settings.values.history.filter((each) => each !== source);
    this.settings.change({ history: [...earlier, source].slice(-MAX_HISTORY) });
    [this.input.value, this.back] = ['', 0];
    this.evaluator.run(source, this.selected());
    this.refresh(true);
  }
}
