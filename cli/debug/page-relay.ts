import type { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import type { Report } from '../../devtools/debugger/protocol.ts';
import { DEBUG_FD, lineOf, type PipedAnswer } from './pipe.ts';

/** Under `dev`, passes the pages' reports to the debug adapter. The process ends when the adapter does. */
export class PageRelay {
  private readonly pipe = new Socket({ fd: DEBUG_FD });
  private readonly waiting = new Map<number, ServerResponse>();
  private lastId = 0;
  private newestGame: string | undefined = undefined;

  constructor() {
    this.pipe.on('close', () => process.exit());
    createInterface({ input: this.pipe })
      .on('error', () => process.exit())
      .on('line', (line) => {
        const { id, commands } = JSON.parse(line) as PipedAnswer;
        const response = this.waiting.get(id);
        this.waiting.delete(id);
        response?.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(commands));
      });
  }

  /** Rejects what is not a report. */
  async pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const report = (await json(request)) as Report | null;
    if (typeof report?.game !== 'string' || !Array.isArray(report.notices)) throw new Error('That is not a report.');
    if (report.notices.some(({ kind }) => kind === 'started')) this.newestGame = report.game;
    const id = this.send(report);
    this.waiting.set(id, response);
    // A page that is closed while it is stopped cannot say so.
    response.on('close', () => {
      if (this.waiting.delete(id)) this.reportClosed(report.game);
    });
  }

  /** Call it when a browser asks for the page. It cannot replace a stopped page until that has been let go. */
  releaseGame(): void {
    if (this.newestGame !== undefined) this.reportClosed(this.newestGame);
  }

  private reportClosed(game: string): void {
    this.send({ game, notices: [{ kind: 'closed' }], waits: false });
  }

  private send(report: Report): number {
    this.pipe.write(lineOf({ id: ++this.lastId, report }));
    return this.lastId;
  }
}
