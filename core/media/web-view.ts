import { decodeTextFile } from '../assets/text-file.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { Network } from '../net/network.ts';
import { OverlayWidget } from './overlay-widget.ts';

/** What a web view shows: the page at `url`, or else `html`, which that address only names. */
interface Page {
  readonly url: string;
  readonly html?: string;
}

const SANDBOX = 'allow-scripts allow-forms allow-popups allow-popups-to-escape-sandbox allow-modals';
/** Where scripts may reach only some hosts, HTML of their own reaches none. */
const OFFLINE_POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'unsafe-inline' data:">`;

/** A web page in a frame. The page never shares the game's origin, so it cannot reach the game or its saves. */
export class WebView extends OverlayWidget<'iframe'> {
  /** Is asked before a script's page loads, and told each address that the page posts. False keeps a page from loading. */
  onShouldStart: ((url: string) => boolean | undefined) | undefined = undefined;
  /** Is told, in its place, the posted addresses that have `scheme`. */
  onCallback: ((url: string) => void) | undefined = undefined;
  scheme: string | undefined = undefined;
  onFinish: ((url: string) => void) | undefined = undefined;
  onFail: ((url: string) => void) | undefined = undefined;
  /** From 0 to 1. */
  pageOpacity = 1;
  transparent = false;
  private history: Page[] = [];
  private index = -1;
  /** The page that was asked for last, until it has loaded or is stopped. */
  private loading: Page | undefined = undefined;
  private isStarted = false;

  constructor(engine: Engine) {
    super(engine, 'iframe');
    const { element } = this;
    if (!element) return;
    const { signal } = this.listening;
    element.addEventListener('load', () => this.isStarted && this.finish(), { signal });
    const onMessage = ({ source, data }: MessageEvent): void => {
      if (source === element.contentWindow && typeof data === 'string') this.notify(() => this.receive(data));
    };
    window.addEventListener('message', onMessage, { signal });
  }

  loadUrl(url: string): void {
    this.open({ url });
  }

  loadHtml(html: string, url: string): void {
    this.open({ url, html });
  }

  loadFile(name: string): void {
    try {
      this.loadHtml(decodeTextFile(this.engine.files.read(this.engine.files.locate(name))), name);
    } catch (error) {
      this.engine.warn(`cannot load the page "${name}": ${messageOf(error)}`);
      this.notify(() => this.onFail?.(name));
    }
  }

  /** Whether scripts have loaded a page so many steps after this one. The page's own links cannot be seen. */
  canGo(steps: number): boolean {
    return this.history[this.index + steps] !== undefined;
  }

  go(steps: number): void {
    if (this.canGo(steps)) this.request(this.history[this.index + steps], () => (this.index += steps));
  }

  stop(): void {
    if (this.isStarted && this.element) this.show(this.element, { url: '', html: '' });
    [this.loading, this.isStarted] = [undefined, false];
  }

  /** A browser lets no page run code in another's, so this is a message, for a page that chooses to listen. */
  evaluate(code: string): void {
    this.element?.contentWindow?.postMessage({ evaluateJS: code }, '*');
  }

  protected style(): string {
    return `opacity:${this.pageOpacity};background:${this.transparent ? 'transparent' : '#fff'}`;
  }

  private receive(url: string): void {
    const isCallback = this.onCallback && this.scheme !== undefined && url.startsWith(`${this.scheme}:`);
    (isCallback ? this.onCallback : this.onShouldStart)?.(url);
  }

  private open(page: Page): void {
    this.request(page, () => (this.history = [...this.history.slice(0, ++this.index), page]));
  }

  /** It waits a frame, because scripts set their handlers after they ask for a page. */
  private request(page: Page, record: () => unknown): void {
    [this.loading, this.isStarted] = [page, false];
    this.notify(() => {
      if (this.loading !== page || this.isStarted || this.onShouldStart?.(page.url) === false) return;
      if (page.html === undefined && !this.reach(page.url)) return this.onFail?.(page.url);
      if (this.dead || this.loading !== page) return;
      record();
      this.isStarted = true;
      if (this.element) this.show(this.element, page);
      else this.finish();
    });
  }

  private show(element: HTMLIFrameElement, { url, html }: Page): void {
    const isForeign = html === undefined && new URL(url, location.href).origin !== location.origin;
    element.setAttribute('sandbox', isForeign ? `${SANDBOX} allow-same-origin` : SANDBOX);
    if (html !== undefined) {
      element.srcdoc = this.engine.service(Network).policy ? OFFLINE_POLICY + html : html;
      return;
    }
    element.src = url;
    element.removeAttribute('srcdoc');
  }

  private finish(): void {
    const { loading } = this;
    [this.loading, this.isStarted] = [undefined, false];
    if (loading) this.notify(() => this.onFinish?.(loading.url));
  }
}
