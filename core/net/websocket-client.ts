import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { Network, type RawSocket } from './network.ts';

/** In the order of Cocos's numbers. */
export const SOCKET_STATES = ['connecting', 'open', 'closing', 'closed'] as const;

/** WebSocket's close code for a connection that ended without one. */
const ABNORMAL = 1006;
const NORMAL = 1000;

/** Messages wait for a frame, and a hidden tab has none. Past this many bytes the connection is given up. */
const MAX_UNREAD_BYTES = 32 * 2 ** 20;
/** What a waiting message weighs, besides its data. */
const MESSAGE_BYTES = 256;

/** An attempt that follows a refusal within the first of these many seconds is refused only after the second. */
const [AT_ONCE, REFUSAL_DELAY] = [0.1, 1];

/** Many games connect again as soon as they fail. As a browser does with a host that is down, this slows them. */
class RefusalTimes {
  private last = { url: '', time: -Infinity };

  constructor(private readonly engine: Engine) {}

  /** The engine's time at which to tell of the refusal of an address. */
  next(url: string): number {
    const { time } = this.engine;
    const isRetry = url === this.last.url && time < this.last.time + AT_ONCE;
    this.last = { url, time: isRetry ? time + REFUSAL_DELAY : time };
    return this.last.time;
  }
}

/** A WebSocket whose state changes, and whose callbacks run, only inside a frame. It always ends with `onClose`. */
export class WebSocketClient {
  state: (typeof SOCKET_STATES)[number] = 'connecting';
  /** The subprotocol that the server chose. */
  protocol = '';
  onOpen: (() => void) | undefined = undefined;
  onMessage: ((data: string | Uint8Array) => void) | undefined = undefined;
  onError: ((reason: string) => void) | undefined = undefined;
  onClose: ((reason: string, code: number) => void) | undefined = undefined;
  private readonly raw: RawSocket | undefined = undefined;
  private readonly untrack: () => void;
  private unread = 0;

  /** @param onEnd Follows `onClose`; no callback runs after it. */
  constructor(
    private readonly engine: Engine,
    readonly url: string,
    protocols: readonly string[],
    private readonly onEnd?: (socket: WebSocketClient) => void,
  ) {
    const network = engine.service(Network);
    this.untrack = network.track(() => this.drop());
    try {
      this.raw = network.connect(url, protocols);
      this.listen(this.raw);
    } catch (error) {
      this.refuse(messageOf(error), engine.service(RefusalTimes).next(url));
    }
  }

  /** @returns Whether the socket was open, and so took the message. */
  send(data: string | Uint8Array): boolean {
    if (this.state !== 'open') return false;
    this.raw?.send(data as string | Uint8Array<ArrayBuffer>);
    return true;
  }

  /** What was sent still goes out, and nothing more comes in. */
  close(): void {
    if (this.state === 'closing' || this.state === 'closed') return;
    this.state = 'closing';
    this.raw?.close(NORMAL);
  }

  private refuse(reason: string, time: number): void {
    this.post(() => {
      if (this.engine.time < time && this.state === 'connecting') return this.refuse(reason, time);
      this.failed(reason);
      this.closed('', ABNORMAL);
    });
  }

  private listen(raw: RawSocket): void {
    raw.binaryType = 'arraybuffer';
    raw.onopen = () =>
      this.post(() => {
        if (this.state !== 'connecting') return;
        this.state = 'open';
        this.protocol = raw.protocol;
        this.onOpen?.();
      });
    raw.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      this.receive(raw, typeof data === 'string' ? data : new Uint8Array(data));
    // A browser does not reveal the cause.
    raw.onerror = (event) => this.post(() => this.failed((event as ErrorEvent).message || 'the connection failed'));
    raw.onclose = ({ reason, code }) => this.post(() => this.closed(reason, code));
  }

  private receive(raw: RawSocket, data: string | Uint8Array): void {
    if (this.unread > MAX_UNREAD_BYTES) return this.overflow(raw);
    const bytes = MESSAGE_BYTES + data.length;
    this.unread += bytes;
    this.post(() => {
      this.unread -= bytes;
      if (this.state === 'open') this.onMessage?.(data);
    });
  }

  /** The game still gets all that came before, so it never sees a stream with a gap. */
  private overflow(raw: RawSocket): void {
    raw.onmessage = raw.onclose = raw.onerror = () => undefined;
    raw.close(NORMAL);
    raw.terminate?.();
    this.post(() => this.failed(`more than ${MAX_UNREAD_BYTES / 2 ** 20} MiB of messages came while no frames ran`));
    this.post(() => this.closed('', ABNORMAL));
  }

  private post(task: () => void): void {
    this.engine.background.post(task);
  }

  private failed(reason: string): void {
    if (this.state === 'closing' || this.state === 'closed') return;
    this.state = 'closing';
    this.onError?.(reason);
  }

  private closed(reason: string, code: number): void {
    this.state = 'closed';
    this.untrack();
    this.onClose?.(reason, code);
    this.onEnd?.(this);
  }

  /** Leaves nothing that would keep a process alive, as a server that never answers the closing handshake would. */
  private drop(): void {
    this.close();
    this.raw?.terminate?.();
    this.untrack();
  }
}
