import type { Engine } from '../engine.ts';
import { Network } from '../net/network.ts';
import { placementStyle } from '../ui/page-placement.ts';
import { Widget } from '../ui/widget.ts';

/** A widget that an element of the page shows, in front of the canvas. Headless it has no element. */
export abstract class OverlayWidget<K extends 'iframe' | 'video'> extends Widget {
  protected readonly element: HTMLElementTagNameMap[K] | undefined;
  /** Aborts when the widget dies. */
  protected readonly listening = new AbortController();
  private appliedStyle = '';

  constructor(engine: Engine, tag: K) {
    super(engine);
    const { canvas } = engine.platform;
    this.element = canvas && document.createElement(tag);
    if (!this.element) return;
    this.element.style.display = 'none';
    // Beside the canvas, so that it shows when their container is full screen.
    canvas?.after(this.element);
    engine.events.on('frame', this.updateElement);
  }

  /** Its own CSS, which comes after that of its place. */
  protected abstract style(): string;

  /** Runs `task` in the next frame, unless the widget has died. */
  protected notify(task: () => unknown): void {
    this.engine.background.post(() => {
      if (this.dead) return;
      this.engine.pool.hold(this);
      task();
    });
  }

  /** An address on the web that scripts may reach. Any other gives a warning. */
  protected reach(address: string): URL | undefined {
    const { transport, policy } = this.engine.service(Network);
    const url = URL.canParse(address, transport?.base) ? new URL(address, transport?.base) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) this.engine.warn(`'${address}' is not an http or https address`);
    else if (!policy || policy.allows(url)) return url;
    else this.engine.warn(`${url.hostname} cannot be reached: this run is held to loopback (see --allow-host)`);
    return undefined;
  }

  protected override dispose(): void {
    this.engine.events.off('frame', this.updateElement);
    this.listening.abort();
    this.element?.remove();
    super.dispose();
  }

  private readonly updateElement = (): void => {
    const { element, width, height } = this;
    const { canvas } = this.engine.platform;
    if (!element || !canvas) return;
    const place = this.running && this.shown && placementStyle(canvas, this, { x: 0, y: 0, width, height });
    const style = place ? `${place};border:0;${this.style()}` : 'display:none';
    if (style !== this.appliedStyle) element.style.cssText = this.appliedStyle = style;
  };
}
