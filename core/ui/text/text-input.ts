import type { Engine } from '../../engine.ts';
import { TouchListener } from '../../events/listeners.ts';
import { graphemes } from '../../text/clusters.ts';
import { InputElement, type InputTarget } from './input-element.ts';
import { constrain, isMultiline } from './input-rules.ts';

export type OverlayState = 'none' | 'empty' | 'text';

/** A widget that text can be typed into. Its editing callbacks run inside a frame. */
export interface Editable extends InputTarget {
  /** Hides its own text while an element of the page shows it, and its placeholder while that is not empty. */
  setOverlay(overlay: OverlayState): void;
  editingBegan(): void;
  edited(text: string): void;
  /** @param submitted Whether the return key ended it. */
  editingEnded(submitted: boolean): void;
}

const canBeEdited = (field: Editable): boolean => field.running && field.shown && field.enabled;

interface Session {
  readonly field: Editable;
  readonly element: InputElement | undefined;
  readonly listener: TouchListener;
  /** What the player has committed. The field gets it in the next frame. */
  text: string;
}

/** Ahead of every node, so that a touch that some button swallows still ends the editing. */
const BEFORE_ALL = -(2 ** 30);

/** Gives the keyboard to one field at a time: through an element of the page, or through `type` when headless. */
export class TextInput {
  private session: Session | undefined = undefined;
  /** The field that the current touch began on. */
  private pressed: Editable | undefined = undefined;
  private readonly registered = new Set<Editable>();
  private readonly listening = new AbortController();

  constructor(private readonly engine: Engine) {
    engine.events.on('frame', () => this.updateSession());
    engine.input.type = (keys) => this.type(keys);
    const { signal } = this.listening;
    const { canvas } = engine.platform;
    canvas?.addEventListener('pointerdown', () => (this.pressed = undefined), { signal });
    // The mouse events that follow a tap would move the focus back to the canvas.
    canvas?.addEventListener('mousedown', (event) => this.pressed && event.preventDefault(), { signal });
    canvas?.addEventListener('touchend', (event) => this.finishTap(event), { signal });
    canvas?.addEventListener('mouseup', (event) => this.finishTap(event), { signal });
  }

  /**
   * Phones show their keyboard only for a focus that is given during the tap itself. So the game hears of the tap now,
   * and not in the next frame.
   */
  private finishTap(event: Event): void {
    const { engine, session } = this;
    if (engine.ended || !this.fields().length) return;
    try {
      engine.input.deliver();
    } catch (error) {
      engine.report(error);
    }
    if (this.session && this.session !== session && event.cancelable) event.preventDefault();
  }

  /** Call it when a field is made. */
  register(field: Editable): void {
    this.registered.add(field);
    field.attach({ nodeDied: () => this.registered.delete(field) });
  }

  /** The fields on stage that can be edited. */
  private fields(): Editable[] {
    return [...this.registered].filter(canBeEdited);
  }

  /** Goes on to the next field in reading order, or the previous. */
  private tab(from: Editable, step: 1 | -1): boolean {
    const placed = this.fields().map((field) => ({ field, ...field.toWorld({ x: 0, y: field.height / 2 }) }));
    placed.sort((a, b) => Math.round(b.y) - Math.round(a.y) || a.x - b.x);
    const next = placed[placed.findIndex(({ field }) => field === from) + step]?.field;
    if (next) this.begin(next);
    return next !== undefined;
  }

  isEditing(field: Editable): boolean {
    return this.session?.field === field;
  }

  press(field: Editable): void {
    this.pressed = field;
  }

  begin(field: Editable): void {
    if (field.dead || this.isEditing(field)) return;
    this.end();
    const { dispatcher, platform } = this.engine;
    const listener = new TouchListener({ began: ({ location }) => (field.hitTest(location) ? undefined : this.end()) });
    const events = {
      change: (text: string) => this.commit(text),
      finish: (submitted: boolean) => this.end(submitted),
      tab: (step: 1 | -1) => this.tab(field, step),
    };
    const element = platform.canvas && new InputElement(platform.canvas, field, events);
    this.session = { field, element, listener: dispatcher.add(listener, BEFORE_ALL), text: field.text };
    if (element) field.setOverlay(element.empty ? 'empty' : 'text');
    this.notify(field, () => field.editingBegan());
  }

  end(submitted = false): void {
    const { session } = this;
    if (!session) return;
    session.element?.close();
    session.listener.remove?.();
    this.session = undefined;
    session.field.setOverlay('none');
    this.notify(session.field, () => session.field.editingEnded(submitted));
  }

  /** Call it when a script has set a field's text. */
  textWasSet(field: Editable): void {
    if (this.session?.field !== field) return;
    this.session.text = field.text;
    this.session.element?.show(field.text);
  }

  /**
   * Types at the end of the field that is being edited. A backspace deletes, and a newline is the return key.
   * @returns Whether there was such a field.
   */
  private type(keys: string): boolean {
    const { session } = this;
    if (!session) return false;
    const { rules } = session.field;
    for (const key of graphemes(keys.replace(/\r\n?/g, '\n'))) {
      if (key === '\n' && !isMultiline(rules)) {
        this.end(true);
        break;
      }
      const typed = key === '\b' ? graphemes(session.text).slice(0, -1).join('') : session.text + key;
      this.commit(constrain(typed, typed.length, rules).text);
      session.element?.show(session.text);
    }
    return true;
  }

  dispose(): void {
    this.end();
    this.listening.abort();
  }

  private commit(text: string): void {
    const { session } = this;
    if (!session || text === session.text) return;
    session.text = text;
    // Edits within one frame arrive as one, so that a script's reply to the first cannot undo the later ones.
    this.notify(session.field, () => session.text !== session.field.text && session.field.edited(session.text));
  }

  private notify(field: Editable, callback: () => unknown): void {
    this.engine.background.post(() => {
      if (field.dead) return;
      this.engine.pool.hold(field);
      callback();
    });
  }

  /** A field that has been removed, hidden or disabled loses the keyboard. */
  private updateSession(): void {
    if (this.pressed?.dead) this.pressed = undefined;
    if (!this.session) return;
    const { field, element } = this.session;
    if (!canBeEdited(field)) return this.end();
    element?.update();
    if (element) field.setOverlay(element.empty ? 'empty' : 'text');
  }
}
