import mitt from 'mitt';
import type { Command, DebugSettings, Notice, Report } from '../../devtools/debugger/protocol.ts';

/** A stopped game asks again this often, since a browser may give up on a request. */
const MAX_WAIT_MS = 20_000;
/** A page that has been closed, or that its browser has put to sleep, never answers. */
const REPLY_MS = 10_000;

type Answer = (commands: readonly Command[]) => void;
type NoticeOf<K extends Notice['kind']> = Notice & { readonly kind: K };

type LinkEvents = {
  stopped: NoticeOf<'stopped'>['body'];
  output: NoticeOf<'output'>;
  /** The game that had the debugger has ended, or has been replaced. */
  closed: undefined;
};

/** The adapter's way to the newest game. Each test has a game, and so has each load of a page. */
export class GameLink {
  readonly events = mitt<LinkEvents>();
  private game: string | undefined = undefined;
  private commands: Command[] = [];
  /** Ends the wait of a stopped game. */
  private release: (() => void) | undefined = undefined;
  private readonly requests = new Map<number, (reply: Omit<NoticeOf<'reply'>, 'kind' | 'id'>) => void>();
  private lastRequest = 0;

  /** @param greeting What a new game is told first. */
  constructor(private readonly greeting: () => Command[]) {}

  hear({ game, notices, waits }: Report, answer: Answer): void {
    if (notices.some(({ kind }) => kind === 'started')) {
      this.close();
      [this.game, this.commands] = [game, this.greeting()];
    }
    for (const notice of notices) if (game === this.game) this.take(notice);
    if (game !== this.game) return answer([{ kind: 'detach' }]);
    if (!waits || this.commands.length > 0) return answer(this.commands.splice(0));
    const timer = setTimeout(() => this.release?.(), MAX_WAIT_MS);
    this.release = () => {
      clearTimeout(timer);
      this.release = undefined;
      answer(this.commands.splice(0));
    };
  }

  configure(settings: DebugSettings): void {
    this.commands = this.commands.filter(({ kind }) => kind !== 'configure');
    this.send({ kind: 'configure', settings });
  }

  /** Passes one of the protocol's requests on. `done` is called before any event that came after its reply. */
  request(name: string, args: unknown, done: (failure: string | undefined, body: unknown) => void): void {
    if (this.game === undefined) return done('no game is running', undefined);
    const id = ++this.lastRequest;
    const timer = setTimeout(() => {
      // It must not be obeyed after it has been refused.
      this.commands = this.commands.filter((command) => command.kind !== 'request' || command.id !== id);
      this.requests.get(id)?.({ failure: 'the game does not answer; is its page open?' });
    }, REPLY_MS);
    this.requests.set(id, ({ failure, body }) => {
      clearTimeout(timer);
      this.requests.delete(id);
      done(failure, body);
    });
    this.send({ kind: 'request', id, name, args });
  }

  /** Lets the game run on by itself. */
  close(): void {
    if (this.game === undefined) return;
    this.send({ kind: 'detach' });
    this.game = undefined;
    for (const finish of this.requests.values()) finish({ failure: 'the game has ended' });
    this.events.emit('closed');
  }

  private send(command: Command): void {
    this.commands.push(command);
    this.release?.();
  }

  private take(notice: Notice): void {
    if (notice.kind === 'reply') this.requests.get(notice.id)?.(notice);
    else if (notice.kind === 'stopped') this.events.emit('stopped', notice.body);
    else if (notice.kind === 'output') this.events.emit('output', notice);
    else if (notice.kind === 'closed') this.close();
  }
}
