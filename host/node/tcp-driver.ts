import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { TcpDriver, TcpLink, TcpListener } from '../../core/net/tcp-driver.ts';
import { type Command, type Report, runSockets, type ThreadData } from './tcp-thread.ts';

/** How long to wait for the thread to start, or for a lookup. */
const ANSWER_MS = 30_000;
/** How long a game that is ending waits for what it has sent to leave. */
const FLUSH_MS = 1000;

interface LinkState {
  /** `undefined` once the game has closed it. */
  listener: TcpListener | undefined;
  unsent: number;
}

interface Thread {
  readonly worker: Worker;
  readonly port: MessagePort;
}

/** Real sockets. They run on another thread, so that this one can block on them as LuaSocket does. */
export class NodeTcpDriver implements TcpDriver {
  private readonly posted = new Int32Array(new SharedArrayBuffer(4));
  private readonly links = new Map<number, LinkState>();
  private thread: Thread | undefined = undefined;
  private lastId = 0;
  private answer: Extract<Report, { type: 'answer' }> | undefined = undefined;

  connect(host: string, port: number, listener: TcpListener): TcpLink {
    const { worker } = this.start();
    const id = ++this.lastId;
    const state: LinkState = { listener, unsent: 0 };
    this.links.set(id, state);
    worker.ref();
    this.send({ type: 'connect', id, host, port });
    return {
      get bufferedAmount() {
        return state.unsent;
      },
      write: (bytes) => {
        state.unsent += bytes.length;
        this.send({ type: 'write', id, bytes });
      },
      acknowledge: (count) => this.send({ type: 'acknowledge', id, count }),
      end: () => this.send({ type: 'end', id }),
      close: () => {
        state.listener = undefined;
        this.send({ type: 'close', id });
      },
    };
  }

  lookUp(host: string): readonly string[] {
    this.start();
    return this.ask({ type: 'lookUp', id: ++this.lastId, host }, ANSWER_MS);
  }

  lookUpName(host: string): string | undefined {
    this.start();
    return this.ask({ type: 'lookUpName', id: ++this.lastId, host }, ANSWER_MS)[0];
  }

  poll(ms: number): void {
    const seen = Atomics.load(this.posted, 0);
    if (this.takeReports() || ms === 0) return;
    Atomics.wait(this.posted, 0, seen, ms);
    this.takeReports();
  }

  dispose(): void {
    if (this.links.size > 0) this.ask({ type: 'flush', id: ++this.lastId }, FLUSH_MS);
    this.thread?.port.close();
    void this.thread?.worker.terminate();
    this.thread = undefined;
  }

  /** It waits for the thread, so that a script's first timeout is not spent on that. */
  private start(): Thread {
    if (this.thread) return this.thread;
    const { port1: port, port2 } = new MessageChannel();
    const workerData: ThreadData = { port: port2, posted: this.posted };
    const worker = new Worker(`(${String(runSockets)})()`, {
      eval: true,
      execArgv: [],
      workerData,
      transferList: [port2],
    });
    port.on('message', (report: Report) => this.take(report)).unref();
    worker.unref();
    this.thread = { worker, port };
    this.ask({ type: 'start', id: ++this.lastId }, ANSWER_MS);
    return this.thread;
  }

  private send(command: Command): void {
    this.thread?.port.postMessage(command);
  }

  private ask(command: Command, ms: number): readonly string[] {
    const deadline = performance.now() + ms;
    this.send(command);
    while (this.answer?.id !== command.id) {
      const left = deadline - performance.now();
      if (left <= 0) return [];
      this.poll(left);
    }
    return this.answer.values;
  }

  /** @returns Whether there were any. */
  private takeReports(): boolean {
    for (let taken = false; ; taken = true) {
      const next = this.thread && receiveMessageOnPort(this.thread.port);
      if (!next) return taken;
      this.take(next.message as Report);
    }
  }

  private take(report: Report): void {
    // The answer to a question that timed out may come late.
    if (report.type === 'answer' && report.id === this.lastId) this.answer = report;
    const link = this.links.get(report.id);
    if (!link || report.type === 'answer') return;
    switch (report.type) {
      case 'opened':
        return link.listener?.opened(report.peer, report.local);
      case 'received':
        return link.listener?.received(report.bytes);
      case 'written':
        return void (link.unsent -= report.count);
      case 'ended':
        return link.listener?.ended();
      case 'closed':
        this.links.delete(report.id);
        if (this.links.size === 0) this.thread?.worker.unref();
        return link.listener?.closed(report.code);
    }
  }
}
