import type { Engine } from '../engine.ts';

export interface Alert {
  readonly title: string;
  readonly message: string;
  readonly buttons: readonly string[];
}

/** What a phone's system shows over a game, as modal elements of the page. Headless, there is nobody to answer. */
export class SystemDialogs {
  private readonly shown = new Map<'alert' | 'activity', HTMLDialogElement>();

  constructor(private readonly engine: Engine) {}

  /** It replaces any other alert. `onAnswer` is called in a later frame, with the button's index from 0. */
  showAlert({ title, message, buttons }: Alert, onAnswer: (index: number) => void): void {
    if (!this.engine.platform.canvas) return this.engine.warn(`the game shows an alert: ${title}: ${message}`);
    const choices = buttons.map((label, index) => {
      const button = element('button', label, 'margin: 0.3em; padding: 0.4em 1em');
      button.onclick = () => {
        this.close('alert');
        this.engine.background.post(() => onAnswer(index));
      };
      return button;
    });
    this.show('alert', [element('h3', title, 'margin: 0'), element('p', message, 'white-space: pre-wrap'), ...choices]);
  }

  showActivity(): void {
    if (this.engine.platform.canvas) this.show('activity', [document.createElement('progress')]);
  }

  close(kind: 'alert' | 'activity'): void {
    this.shown.get(kind)?.remove();
    this.shown.delete(kind);
  }

  /** Blocks until the player has typed a line. Cancelling gives an empty one. */
  prompt(question: string, preset: string): string {
    return this.engine.platform.canvas ? (window.prompt(question, preset) ?? '') : preset;
  }

  dispose(): void {
    for (const kind of this.shown.keys()) this.close(kind);
  }

  private show(kind: 'alert' | 'activity', children: readonly HTMLElement[]): void {
    this.close(kind);
    const dialog = element('dialog', '', 'border: 0; border-radius: 8px; font-family: sans-serif; text-align: center');
    dialog.append(...children);
    // The game waits for a button, so Escape must not close it.
    dialog.onclose = () => dialog.isConnected && dialog.showModal();
    document.body.append(dialog);
    dialog.showModal();
    this.shown.set(kind, dialog);
  }
}

function element<K extends keyof HTMLElementTagNameMap>(tag: K, text: string, style: string): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.textContent = text;
  made.style.cssText = style;
  return made;
}
