/** The first `file:line` of a message. */
const POSITION = /[^\s:'"<]+\.lua:\d+/;

const STYLE =
  'position:fixed;inset:0 0 auto;max-height:60%;overflow:auto;z-index:9;font:13px/1.5 ui-monospace,monospace';
const [RED, AMBER] = [
  { ground: '#2a1216f2', line: '#f5626f', title: '#ff9aa3' },
  { ground: '#2a2210f2', line: '#e8b23c', title: '#ffd479' },
];

/** From the top down. Each has a place of its own, so that none can hide another. */
const KINDS = {
  refusal: { title: 'not reloaded; the old code is still running', colors: RED },
  restart: { title: 'Reloaded, but part of the edit needs a restart', colors: AMBER },
  error: { title: 'the game raised an error', colors: RED },
};

export type MessageKind = keyof typeof KINDS;

/** Shows errors over the game, which goes on behind them. */
export class ErrorOverlay {
  private readonly element = Object.assign(document.createElement('div'), { role: 'alert', style: STYLE });
  private readonly sections = new Map<MessageKind, HTMLElement>();
  /** The game's errors since the last reload. One that comes in every frame is shown once. */
  private readonly seen = new Set<string>();

  /** Of the game's errors the first stays until it is closed, since later ones often follow from it. */
  show(kind: MessageKind, message: string): void {
    if (kind === 'error' && (this.sections.has(kind) || this.seen.has(message))) return;
    if (kind === 'error') this.seen.add(message);
    const { title, colors } = KINDS[kind];
    const section = document.createElement('section');
    const add = (tag: string, text: string, style: string): HTMLElement =>
      section.appendChild(Object.assign(document.createElement(tag), { textContent: text, style }));
    section.style = `padding:12px 16px;color:#fbe9eb;background:${colors.ground};border-bottom:3px solid ${colors.line}`;
    const buttonStyle = 'float:right;cursor:pointer;margin-left:8px';
    add('button', 'Close', buttonStyle).onclick = () => this.remove(kind);
    if (kind !== 'refusal') add('button', 'Restart', buttonStyle).onclick = () => location.reload();
    const position = kind === 'restart' ? undefined : POSITION.exec(message)?.[0];
    add('strong', position ? `${position}: ${title}` : title, `color:${colors.title};font-size:15px`);
    add('pre', message, 'margin:8px 0 0;white-space:pre-wrap;font:inherit');
    this.sections.set(kind, section);
    this.render();
  }

  hide(kind: MessageKind): void {
    if (kind === 'error') this.seen.clear();
    this.remove(kind);
  }

  private remove(kind: MessageKind): void {
    this.sections.delete(kind);
    this.render();
  }

  private render(): void {
    const kinds = Object.keys(KINDS) as MessageKind[];
    this.element.replaceChildren(...kinds.flatMap((kind) => this.sections.get(kind) ?? []));
    if (this.sections.size > 0) document.body.append(this.element);
    else this.element.remove();
  }
}
