import type { Engine } from '../engine.ts';
import { HttpRequest, type HttpResponse } from '../net/http-request.ts';
import { CollectedRef } from '../ref.ts';
import type { Task } from '../time/scheduler.ts';

/** In the order of quick's numbers. */
export const REQUEST_STATES = ['Idle', 'Cleared', 'InProgress', 'Completed', 'Cancelled', 'Failed'] as const;

/** Seconds for the whole exchange. */
const DEFAULT_TIMEOUT = 30;

/** curl's codes and words, which games test for and show. */
const NO_ERROR = { code: 0, message: '' };
const NO_CONNECTION = { code: 7, message: "Couldn't connect to server" };
const TIMED_OUT = { code: 28, message: 'Timeout was reached' };

export type RequestEvent = 'progress' | 'completed' | 'cancelled' | 'failed';

/** quick's HTTP request, which is built up as one of curl is, and is started once. */
export class CurlRequest extends CollectedRef {
  state: (typeof REQUEST_STATES)[number] = 'Idle';
  error = NO_ERROR;
  /** Sent as `multipart/form-data`, if it has any part. */
  readonly form = new FormData();
  /** Sent URL-encoded. Each character is one byte. */
  readonly fields = new Map<string, string>();
  data: Uint8Array | undefined = undefined;
  readonly http: HttpRequest;
  private onEvent: ((event: RequestEvent) => void) | undefined = undefined;
  private progressTask: Task | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    public url: string,
    private readonly method: string,
  ) {
    super();
    this.http = Object.assign(new HttpRequest(engine), { timeout: DEFAULT_TIMEOUT });
  }

  get response(): HttpResponse | undefined {
    return this.http.response;
  }

  /** `onEvent` is called inside frames: as data arrives, and then once with the outcome. */
  start(onEvent: (event: RequestEvent) => void): void {
    const { http } = this;
    const body = this.body();
    this.onEvent = onEvent;
    this.state = 'InProgress';
    let told = 0;
    const tellProgress = (): void => {
      if (http.progress.received === told) return;
      told = http.progress.received;
      onEvent('progress');
    };
    this.progressTask = this.engine.scheduler.schedule(tellProgress);
    http.onDone = () => {
      tellProgress();
      if (this.state !== 'InProgress') return;
      if (!http.response) this.error = http.timedOut ? TIMED_OUT : NO_CONNECTION;
      this.finish(http.response ? 'Completed' : 'Failed');
      onEvent(http.response ? 'completed' : 'failed');
    };
    // As in curl, a body makes a POST of a GET.
    http.open(body && this.method === 'GET' ? 'POST' : this.method, this.url);
    http.send(body);
  }

  cancel(): void {
    if (this.state === 'InProgress') this.engine.background.post(() => this.onEvent?.('cancelled'));
    else if (this.state !== 'Idle') return;
    this.http.abort();
    this.finish('Cancelled');
  }

  /** The response's cookies, as the lines of curl's cookie file. A browser shows a page none. */
  get cookies(): string {
    const host = URL.canParse(this.url) ? new URL(this.url).hostname : '';
    return (this.response?.headers.getSetCookie() ?? []).map((cookie) => cookieLine(cookie, host)).join('');
  }

  private finish(state: 'Completed' | 'Cancelled' | 'Failed'): void {
    this.state = state;
    this.progressTask?.cancel();
  }

  private body(): Uint8Array | FormData | undefined {
    if (!this.form.keys().next().done) return this.form;
    const pairs = [...this.fields].map((pair) => pair.map(escapeBytes).join('='));
    return pairs.length > 0 ? new TextEncoder().encode(pairs.join('&')) : this.data;
  }
}

const escapeBytes = (text: string): string =>
  text.replace(/[^\w.~-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

function cookieLine(header: string, host: string): string {
  const [[name, value], ...rest] = header.split(';').map((part) => {
    const [key, ...values] = part.split('=');
    return [key.trim(), values.join('=').trim()];
  });
  const attributes = new Map(rest.map(([key, each]) => [key.toLowerCase(), each]));
  const flag = (key: string): string => (attributes.has(key) ? 'TRUE' : 'FALSE');
  const maxAge = Number(attributes.get('max-age'));
  const expires = Math.floor(maxAge + Date.now() / 1000 || Date.parse(attributes.get('expires') ?? '') / 1000 || 0);
  const place = [attributes.get('domain') ?? host, flag('domain'), attributes.get('path') ?? '/'];
  return `${[...place, flag('secure'), expires, name, value].join('\t')}\n`;
}
