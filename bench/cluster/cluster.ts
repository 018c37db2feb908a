import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import type { ServerMessage } from '../../server/protocol.ts';
import { Bot, type Findings, pause, type State } from './bot.ts';
import { GameServer, type Usage } from './game-server.ts';
import { type Postgres, query } from './postgres.ts';
import { LoadBalancer } from './proxy.ts';

/** Of every so many rounds, one has its kill race the purchase, one brings a gift, and one reconnects mid-dialog. */
const [RACE_EVERY, GIFT_EVERY, RECONNECT_EVERY] = [5, 19, 23];
/** Longer than the storage's catch-up, by which a client hears of a save whose process died before it could tell. */
const SETTLE_MS = 25_000;

/** Processes of `moonstage serve` behind HAProxy, on one database, and the players who play on them. */
export class Cluster {
  /** How long each turn took, from its first try, in milliseconds. */
  latencies: number[] = [];
  readonly bots: Bot[] = [];
  private readonly idle: Bot[] = [];
  private readonly playing = new Set<Promise<void>>();
  private rounds = 0;
  private orders = 0;
  private isRemoved = false;

  private constructor(
    private readonly postgres: Postgres,
    readonly database: string,
    private readonly servers: GameServer[],
    private readonly proxy: LoadBalancer,
  ) {}

  static async start(postgres: Postgres, processes: number): Promise<Cluster> {
    const database = await postgres.createDatabase();
    const servers = await Promise.all(Array.from({ length: processes }, () => GameServer.start(database)));
    return new Cluster(postgres, database, servers, await LoadBalancer.start(servers.map(({ port }) => port)));
  }

  async remove(): Promise<void> {
    this.isRemoved = true;
    for (const bot of this.bots) bot.close();
    await Promise.all([this.proxy.remove(), ...this.servers.map((server) => server.stop('SIGKILL'))]);
  }

  async join(players: number): Promise<void> {
    const bots = Array.from({ length: players }, (_, i) => new Bot(`player ${this.bots.length + i}`, this.proxy.url));
    this.bots.push(...bots);
    await pMap(bots, (bot) => bot.reconnect(), { concurrency: 100 });
    this.idle.push(...bots);
  }

  /** The sum over the processes. */
  async usage(): Promise<Usage> {
    const all = (await Promise.all(this.servers.map((server) => server.ask({ type: 'usage' })))) as Usage[];
    const sum = (name: keyof Usage): number => all.reduce((total, usage) => total + usage[name], 0);
    return { rss: sum('rss'), heapUsed: sum('heapUsed'), cpuMs: sum('cpuMs') };
  }

  /** Starts rounds at a steady rate until `work` is done, however slowly they are answered, and waits for them. */
  async playAt(roundsPerSecond: number, work: Promise<unknown>): Promise<void> {
    const [start, first] = [performance.now(), this.rounds];
    const timer = setInterval(() => {
      const due = first + ((performance.now() - start) / 1000) * roundsPerSecond;
      while (this.rounds < due && this.idle.length > 0) void this.playNext();
    }, 5);
    await work.finally(() => clearInterval(timer));
    await Promise.all(this.playing);
  }

  /** Keeps some rounds under way, with no pause between them, until `isDone`. */
  async playFlatOut(atOnce: number, isDone: () => boolean): Promise<void> {
    const worker = async (): Promise<void> => {
      while (!isDone()) await this.playNext();
    };
    await Promise.all(Array.from({ length: atOnce }, worker));
  }

  /** Kills each process in turn, crashes the database, and drains a process, with a wait before each. */
  async disrupt(gapMs: number): Promise<void> {
    for (const index of this.servers.keys()) await sleep(gapMs).then(() => this.restart(index, 'SIGKILL'));
    await sleep(gapMs);
    await this.postgres.crash();
    await sleep(gapMs);
    await this.postgres.start();
    await sleep(gapMs);
    const code = await this.restart(0, 'SIGTERM');
    if (code !== 0) throw new Error(`a drained process exited with ${code}`);
    await sleep(gapMs);
  }

  /** Compares the database with each client's account, once what is on its way has had time to arrive. */
  async audit(settleMs = SETTLE_MS): Promise<Findings> {
    for (const deadline = performance.now() + settleMs; ; await sleep(250)) {
      const text = `SELECT player, record -> 'state' AS state FROM moonstage_players`;
      const rows = await query<{ player: string; state: State }>(this.database, text);
      const states = new Map(rows.map(({ player, state }) => [player, state]));
      const total: Findings = { rewards: 0, lost: 0, doubled: 0, wrong: 0 };
      for (const bot of this.bots.filter(({ owed }) => owed.size > 0)) {
        const found = bot.audit(states.get(bot.name) ?? { gold: 0, swords: 0, kills: 0, gifts: 0, debts: 0 });
        for (const name of Object.keys(total) as (keyof Findings)[]) total[name] += found[name];
      }
      if (total.lost + total.doubled + total.wrong === 0 || performance.now() > deadline) return total;
    }
  }

  private async restart(index: number, signal: NodeJS.Signals): Promise<number | null> {
    const code = await this.servers[index].stop(signal);
    this.servers[index] = await GameServer.start(this.database);
    await this.proxy.move(index, this.servers[index].port);
    return code;
  }

  private playNext(): Promise<void> {
    const bot = this.idle.shift() as Bot;
    const round = this.playRound(bot, ++this.rounds).then(() => {
      this.playing.delete(round);
      this.idle.push(bot);
    });
    this.playing.add(round);
    return round;
  }

  /** The player opens the shop, kills a monster while it is open, and buys a sword if they can. */
  private async playRound(bot: Bot, round: number): Promise<void> {
    const isShop = (message: ServerMessage): boolean => message.type === 'dialog' && message.name === 'shop.lua';
    const shop = await this.timed(bot.ask({ type: 'talk', npc: 'smith' }, isShop));
    const kill = this.timed(this.order('kill', bot, round));
    if (round % RACE_EVERY !== 0) await kill;
    if (round % RECONNECT_EVERY === 0) await bot.reconnect();
    let open = shop;
    while (open.type === 'dialog' && (open.args as { canBuy?: boolean }).canBuy) {
      const { id } = open;
      const isAnswer = (message: ServerMessage): boolean =>
        message.type === 'dialog'
          ? message.id !== id
          : 'reason' in message && message.id === id && ['stale', 'done'].includes(message.reason);
      bot.chosen.add(`sword ${id}`);
      open = await this.timed(bot.ask({ type: 'choose', id, choice: 'buy' }, isAnswer));
    }
    if (open.type === 'dialog') bot.send({ type: 'close', id: open.id });
    await kill;
    if (round % GIFT_EVERY === 0) await this.timed(this.order('gift', bot, round));
  }

  /** As a world server would: it asks any process, and repeats with the same key until one says yes. */
  private async order(type: 'kill' | 'gift', bot: Bot, round: number): Promise<void> {
    const order = { type, player: bot.name, key: `${type} ${round}` };
    while (!this.isRemoved && !(await this.servers[this.orders++ % this.servers.length].ask(order))) await pause();
    bot.owed.add(order.key);
  }

  private async timed<T>(turn: Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await turn;
    this.latencies.push(performance.now() - start);
    return result;
  }
}
