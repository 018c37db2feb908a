import { type ChildProcess, fork } from 'node:child_process';
import { printed, stop } from './programs.ts';

export type Order = { type: 'usage' } | { type: 'kill' | 'gift'; player: string; key: string };

export interface Usage {
  readonly rss: number;
  readonly heapUsed: number;
  readonly cpuMs: number;
}

/** A process of `moonstage serve`, on a free port. */
export class GameServer {
  private readonly waiting = new Map<number, (result: unknown) => void>();
  private orders = 0;

  private constructor(
    private readonly child: ChildProcess,
    readonly port: number,
  ) {
    child.on('message', ({ id, result }: { id: number; result: unknown }) => this.answer(id, result));
    child.on('exit', () => this.waiting.forEach((_, id) => this.answer(id, undefined)));
  }

  static async start(database: string): Promise<GameServer> {
    const args = ['serve', 'bench/cluster/project', '--port', '0', '--drain', '1'];
    const env = { ...process.env, MOONSTAGE_DATABASE_URL: database };
    const child = fork('dist/node/cli.js', args, { env, execArgv: ['--expose-gc'], silent: true });
    return new GameServer(child, Number(new URL(await printed(child, /ws:\S+\/dialogs/)).port));
  }

  /** Gives `undefined` if the process dies first. */
  ask(order: Order): Promise<unknown> {
    const id = ++this.orders;
    return new Promise((resolve) => {
      this.waiting.set(id, resolve);
      this.child.send({ id, order }, (error) => error && this.answer(id, undefined));
    });
  }

  stop(signal: NodeJS.Signals): Promise<number | null> {
    return stop(this.child, signal);
  }

  private answer(id: number, result: unknown): void {
    this.waiting.get(id)?.(result);
    this.waiting.delete(id);
  }
}
