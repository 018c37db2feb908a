import type { Engine } from '../engine.ts';
import { Network } from './network.ts';

/** XMLHttpRequest's ready states, less the two that Cocos never shows. */
const [UNSENT, OPENED, DONE] = [0, 1, 4];
/** Seconds, when a request names no limit. */
const DEFAULT_TIMEOUT = 60;
/** The longest that a timer can wait, in milliseconds. */
const MAX_TIMER_DELAY = 2 ** 31 - 1;
const MAX_RESPONSE_BYTES = 64 * 2 ** 20;

export interface HttpResponse {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  readonly body: Uint8Array;
}

async function readWhole(
  response: Response,
  onProgress: (received: number, total: number) => void,
): Promise<HttpResponse> {
  const { status, statusText, headers } = response;
  const parts: Uint8Array<ArrayBuffer>[] = [];
  const reader = response.body?.getReader();
  let size = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > MAX_RESPONSE_BYTES)
      throw new RangeError(`the response is over the limit of ${MAX_RESPONSE_BYTES} bytes`);
    parts.push(part.value);
    onProgress(size, Number(headers.get('content-length')));
  }
  return { status, statusText, headers, body: new Uint8Array(await new Blob(parts).arrayBuffer()) };
}

/** One HTTP exchange at a time, whose result arrives inside a frame. */
export class HttpRequest {
  readyState = UNSENT;
  /** Seconds for the whole exchange; 0 is the usual limit. */
  timeout = 0;
  /** Whether a browser sends its cookies to another origin. */
  withCredentials = false;
  /** `undefined` until one has come, and after a failure. */
  response: HttpResponse | undefined = undefined;
  /** Whether the last exchange failed because its time ran out. */
  timedOut = false;
  /** The bytes of the body that have come so far, and how many the server announced, or 0. */
  progress = { received: 0, total: 0 };
  /** Called once for each `send` that is not aborted, whether it succeeds or fails. */
  onDone: (() => void) | undefined = undefined;
  private target: { method: string; url: string } | undefined = undefined;
  /** As in Cocos, they may be set before `open`, and outlast it. */
  private readonly headers = new Headers();
  /** The names that have been set since the last `send`. */
  private readonly freshHeaders = new Set<string>();
  private cancel: (() => void) | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  get inFlight(): boolean {
    return this.cancel !== undefined;
  }

  open(method: string, url: string): void {
    if (!/^[a-z]+$/i.test(method)) throw new Error(`'${method}' is not an HTTP method`);
    this.abort();
    this.target = { method: method.toUpperCase(), url };
    this.readyState = OPENED;
  }

  /** A second value for one name is added to the first, unless that was an earlier exchange's. The value holds one byte to a character. */
  addHeader(name: string, value: string): void {
    try {
      if (this.freshHeaders.has(name.toLowerCase())) this.headers.append(name, value);
      else this.headers.set(name, value);
      this.freshHeaders.add(name.toLowerCase());
    } catch (cause) {
      throw new Error(`the header '${name}' has a name or a value that HTTP does not allow`, { cause });
    }
  }

  send(body?: Uint8Array | FormData): void {
    const { target, engine } = this;
    if (!target) throw new Error('call open() before send()');
    this.abort();
    this.readyState = OPENED;
    this.freshHeaders.clear();
    const progress = (this.progress = { received: 0, total: 0 });

    const network = engine.service(Network);
    const controller = new AbortController();
    const seconds = this.timeout > 0 ? this.timeout : DEFAULT_TIMEOUT;
    const timer = setTimeout(() => controller.abort(), Math.min(1000 * seconds, MAX_TIMER_DELAY));
    const cancel = (this.cancel = () => {
      clearTimeout(timer);
      controller.abort();
      untrack();
    });
    const untrack = network.track(cancel);
    const finish = (response: HttpResponse | undefined): void =>
      engine.background.post(() => {
        if (this.cancel !== cancel) return;
        this.timedOut = !response && controller.signal.aborted;
        this.abort();
        this.response = response;
        this.readyState = DONE;
        this.onDone?.();
      });
    network
      .fetch(target.url, { ...this.requestInit(target.method, body), signal: controller.signal })
      .then((response) => readWhole(response, (received, total) => Object.assign(progress, { received, total })))
      .then(finish, (error: unknown) => {
        if (error instanceof RangeError) engine.warn(`${target.url}: ${error.message}`);
        finish(undefined);
      });
  }

  abort(): void {
    this.cancel?.();
    this.cancel = this.response = undefined;
    this.readyState = UNSENT;
  }

  private requestInit(method: string, body: Uint8Array | FormData | undefined): RequestInit {
    const headers = new Headers(this.headers);
    const isForm = body instanceof FormData;
    const sent = (isForm || body?.length) && method !== 'GET' && method !== 'HEAD' ? (body as BodyInit) : undefined;
    // Only `fetch` knows the boundary between a form's parts.
    if (isForm) headers.delete('content-type');
    // Native Cocos sends through curl, and servers rely on its default.
    if (sent && !isForm && !headers.has('content-type'))
      headers.set('content-type', 'application/x-www-form-urlencoded');
    // Cocos has no cache.
    return {
      method,
      headers,
      body: sent,
      cache: 'no-store',
      credentials: this.withCredentials ? 'include' : 'same-origin',
    };
  }
}
