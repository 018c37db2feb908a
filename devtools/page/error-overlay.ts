/** The first `file:line` of a message. */
const POSITION = /[^\s:'"<]+\.lua:\d+/;

const STYLE =
  'position:fixed;inset:0 0 auto;max-height:60%;overflow:auto;z-index:9;padding:12px 16px;' +
  'background:#2a1216f2;border-bottom:3px solid #f5626f;color:#fbe9eb;font:13px/1.5 ui-monospace,monospace';

/** Shows an error over the game, which goes on behind it. */
export class ErrorOverlay {
  private panel: HTMLElement | undefined = undefined;
  private dismissed: string | undefined = undefined;

  /** An error that comes every frame does not come back once it is closed. */
  show(title: string, message: string): void {
    if (message === this.dismissed || message === this.panel?.lastChild?.textContent) return;
    this.panel?.remove();
    const panel = (this.panel = document.body.appendChild(document.createElement('div')));
    const add = (tag: string, text: string, style: string): HTMLElement =>
      panel.appendChild(Object.assign(document.createElement(tag), { textContent: text, style }));
    Object.assign(panel, { role: 'alert', style: STYLE });
    add('button', 'Close', 'float:right;cursor:pointer').onclick = () => {
      this.hide();
      this.dismissed = message;
    };
    const position = POSITION.exec(message)?.[0];
    add('strong', position ? `${position}: ${title}` : title, 'color:#ff9aa3;font-size:15px');
    add('pre', message, 'margin:8px 0 0;white-space:pre-wrap;font:inherit');
  }

  hide(): void {
    this.panel?.remove();
    this.panel = this.dismissed = undefined;
  }
}
