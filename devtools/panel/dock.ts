import { el } from './dom.ts';
import type { Settings } from './settings.ts';

/** A window narrower than this, in CSS pixels, has the panel below the game, unless it is wider than it is tall. */
const WIDE = 900;
const [MIN_PANEL, MIN_GAME] = [220, 120];

/** Divides the window between the game and the panel. */
export class Dock {
  readonly grip = el('div', { className: 'grip', title: 'Drag to resize' });
  private listening: AbortController | undefined = undefined;

  constructor(
    private readonly host: HTMLElement,
    private readonly settings: Settings,
  ) {
    const { grip } = this;
    grip.onpointerdown = ({ pointerId }) => grip.setPointerCapture(pointerId);
    grip.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!grip.hasPointerCapture(pointerId)) return;
      settings.change(this.isBeside ? { width: innerWidth - clientX } : { height: innerHeight - clientY });
      this.layOut();
    };
  }

  private get isBeside(): boolean {
    return innerWidth >= WIDE || innerWidth > innerHeight;
  }

  open(): void {
    this.listening = new AbortController();
    addEventListener('resize', () => this.layOut(), { signal: this.listening.signal });
    this.layOut();
  }

  close(): void {
    this.listening?.abort();
    Object.assign(document.body.style, { width: '', height: '', contain: '' });
  }

  private layOut(): void {
    const { isBeside, host } = this;
    const { width, height } = this.settings.values;
    const [wanted, available] = isBeside ? [width, innerWidth] : [height, innerHeight];
    const length = Math.min(Math.max(MIN_PANEL, wanted), available - MIN_GAME);
    const game = {
      width: `${innerWidth - (isBeside ? length : 0)}px`,
      height: `${innerHeight - (isBeside ? 0 : length)}px`,
    };
    // Containment makes the body the frame of the canvas and of the error overlay.
    Object.assign(document.body.style, game, { contain: 'strict' });
    host.dataset.side = isBeside ? 'right' : 'bottom';
    host.style.setProperty('--game-width', game.width);
    host.style.setProperty('--game-height', game.height);
  }
}
