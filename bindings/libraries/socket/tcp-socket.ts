import type { TcpConnection } from '../../../core/net/tcp-connection.ts';
import type { Endpoint } from '../../../core/net/tcp-driver.ts';
import { isBlocking, type Tcp } from '../../../core/net/tcp.ts';
import { detach, fromBytes, toBytes } from '../../../vm/strings.ts';
import type { ByteString } from '../../../vm/vm.ts';

export const UNREACHABLE = 'Network is unreachable';
export const UNKNOWN_HOST = 'host or service not provided, or not known';

/** LuaSocket's words for Node's codes. */
const MESSAGES: Readonly<Record<string, string | undefined>> = {
  EACCES: 'permission denied',
  EAI_AGAIN: 'temporary failure in name resolution',
  ECONNREFUSED: 'connection refused',
  EHOSTUNREACH: 'No route to host',
  ENETUNREACH: UNREACHABLE,
  ENOTFOUND: UNKNOWN_HOST,
  ETIMEDOUT: 'timeout',
};
const messageFor = (code = ''): string => MESSAGES[code] ?? 'closed';

/** How much may wait to be sent. It is generous, because many games never look for a partial send. */
const SEND_BUFFER = 4 * 2 ** 20;
/** The same for a blocking send in a browser, which takes the data in place of waiting. */
const BLOCKING_SEND_BUFFER = 32 * 2 ** 20;

/** A number of bytes, a line, or all that there will be. */
export type Pattern = number | 'line' | 'all';
export type Family = 'inet' | 'inet6';

/** A TCP socket as LuaSocket has it on Linux and Android. Errors are LuaSocket's strings. */
export class TcpSocket {
  /** In seconds. */
  readonly timeouts = { block: Infinity, total: Infinity };
  readonly options = new Map<string, boolean>();
  readonly stats = { received: 0, sent: 0, birth: 0 };
  /** Whether `connect` was called, which gives it `send` and `receive`. */
  isClient = false;
  isClosed = false;
  connection: TcpConnection | undefined = undefined;
  /** Whether the script has been told that it is connected, which in a browser may not be so yet. */
  private isAnnounced = false;
  private readonly isShut = { send: false, receive: false };
  /** The unread part of the piece that was last taken from the connection. */
  private buffer: ByteString = '';

  /** @param onConnect Hears of each connection that it starts. */
  constructor(
    private readonly tcp: Tcp,
    readonly family: Family,
    readonly descriptor: number,
    private readonly onConnect: (socket: TcpSocket, connection: TcpConnection) => void,
  ) {}

  get hasData(): boolean {
    return this.buffer !== '' || this.connection?.hasData === true;
  }

  /** Whether `receive` would give something other than a timeout. */
  get isReadable(): boolean {
    return !this.isClosed && (this.hasData || this.hasEnded);
  }

  get isWritable(): boolean {
    if (this.connection?.state === 'connecting' && !this.isAnnounced) return false;
    return !this.isClosed && (this.connection?.state !== 'open' || this.connection.link.bufferedAmount < SEND_BUFFER);
  }

  get peer(): Endpoint | undefined {
    if (this.connection?.state === 'closed') return undefined;
    return this.connection?.ends?.peer ?? (this.isAnnounced ? this.connection?.target : undefined);
  }

  /** Why connecting failed, if it did. */
  get error(): string | undefined {
    const { connection } = this;
    return connection?.state === 'closed' && !connection.ends ? messageFor(connection.error) : undefined;
  }

  /** @returns The error, if there is one. */
  connect(host: string, port: number): string | undefined {
    if (this.isClosed) return 'closed';
    this.isClient = true;
    this.tcp.poll();
    const isFirst = !this.connection;
    const connection = this.connection ?? this.tcp.connect(host, port);
    if (typeof connection === 'string') return messageFor(connection);
    if (isFirst) this.onConnect(this, (this.connection = connection));
    if (this.isAnnounced && (connection.ends ?? connection.state === 'connecting')) return 'already connected';
    if (isBlocking(this.timeout) && this.assumeConnected()) return undefined;
    const wait = this.tcp.waiter('connect', this.timeout, true);
    while (connection.state === 'connecting') {
      if (!wait()) return isFirst ? 'timeout' : 'Operation already in progress';
    }
    this.isAnnounced = connection.ends !== undefined;
    return this.isAnnounced ? undefined : this.takeError();
  }

  /** Where nothing can wait, a connection under way counts as made. If it fails, the script finds it closed. */
  assumeConnected(): boolean {
    if (this.tcp.canWait || this.connection?.state !== 'connecting') return false;
    return (this.isAnnounced = true);
  }

  /** @returns How many bytes were taken, and the error if that is not all. */
  send(data: ByteString): [number, string?] {
    this.tcp.poll();
    const limit = !this.tcp.canWait && isBlocking(this.timeout) ? BLOCKING_SEND_BUFFER : SEND_BUFFER;
    const wait = this.tcp.waiter('send', this.timeout, true);
    let sent = 0;
    while (sent < data.length) {
      const { connection } = this;
      if (!connection || connection.state === 'closed' || this.isShut.send) return [sent, this.takeError()];
      const room = connection.state === 'open' || this.isAnnounced ? limit - connection.link.bufferedAmount : 0;
      if (room > 0) {
        const part = data.slice(sent, sent + room);
        connection.link.write(toBytes(part));
        sent += part.length;
        this.stats.sent += part.length;
      } else if (!wait()) {
        return [sent, 'timeout'];
      }
    }
    return [sent];
  }

  /** @returns What was read, and the error if that is not the whole pattern. */
  receive(pattern: Pattern): [ByteString, string?] {
    const [data, error] = this.read(pattern);
    this.stats.received += data.length;
    return [pattern === 'line' ? data.replace(/[\r\n]/g, '') : data, error];
  }

  shutDown(side: 'send' | 'receive'): void {
    if (side === 'send' && !this.isShut.send && this.connection?.state !== 'closed') this.connection?.link.end();
    this.isShut[side] = true;
  }

  close(): void {
    this.connection?.close();
    [this.isClosed, this.connection, this.buffer] = [true, undefined, ''];
  }

  private get timeout(): number {
    return Math.min(this.timeouts.block, this.timeouts.total);
  }

  private get hasEnded(): boolean {
    return this.isShut.receive || (this.connection?.hasEnded ?? true);
  }

  private read(pattern: Pattern): [ByteString, string?] {
    this.tcp.poll();
    const wait = this.tcp.waiter('receive', this.timeout);
    let data = '';
    try {
      while (data.length !== pattern) {
        if (this.hasData) {
          const buffer = this.buffer || fromBytes(this.connection?.read() as Uint8Array);
          const lineEnd = pattern === 'line' ? buffer.indexOf('\n') + 1 : 0;
          const count = typeof pattern === 'number' ? pattern - data.length : lineEnd || buffer.length;
          data += detach(buffer.slice(0, count), buffer);
          this.buffer = buffer.slice(count);
          if (lineEnd > 0) break;
        } else if (this.hasEnded) {
          return pattern === 'all' && data !== '' ? [data] : [data, this.takeError()];
        } else if (!wait()) {
          return [data, 'timeout'];
        }
      }
    } catch (error) {
      this.buffer = data;
      throw error;
    }
    return [data];
  }

  /** Why a connection was never made is told once, and the next `connect` tries again. Any other end is "closed". */
  private takeError(): string {
    const { error, isAnnounced } = this;
    if (error === undefined) return 'closed';
    [this.connection, this.isAnnounced] = [undefined, false];
    return isAnnounced ? 'closed' : error;
  }
}
