/** What a built site shows over the canvas until its game draws. */
export class Splash {
  private readonly parent: HTMLElement;
  private readonly bar: HTMLProgressElement;
  private readonly status = Object.assign(document.createElement('p'), { role: 'status' });

  constructor(private readonly element: HTMLElement) {
    this.parent = element.parentElement as HTMLElement;
    this.bar = element.querySelector('progress') as HTMLProgressElement;
  }

  /** @param activity What is being done, where that is more than loading. */
  showProgress(done: number, total: number, activity?: string): void {
    if (total > 0) this.bar.value = done / total;
    if (activity === undefined || activity === this.status.textContent) return;
    this.status.textContent = activity;
    this.bar.after(this.status);
  }

  showFailure(cause: string, outcome = 'could not start'): void {
    if (!this.element.contains(this.bar)) return;
    this.status.remove();
    this.bar.replaceWith(
      Object.assign(document.createElement('p'), { role: 'alert', textContent: `The game ${outcome}: ${cause}` }),
      Object.assign(document.createElement('button'), { textContent: 'Try again', onclick: () => location.reload() }),
    );
    if (!this.element.isConnected) this.parent.append(this.element);
  }

  hide(): void {
    this.element.remove();
  }
}
