import { DebugConnection } from '../debugger/connection.ts';
import { type Command, DEBUG_PATH, type Report } from '../debugger/protocol.ts';

/** Only a synchronous request can hold a game in the middle of a line. Without a server, the game runs on. */
function exchange(report: Report): Command[] {
  try {
    const request = new XMLHttpRequest();
    request.open('POST', DEBUG_PATH, false);
    request.send(JSON.stringify(report));
    return JSON.parse(request.responseText) as Command[];
  } catch {
    return [{ kind: 'detach' }];
  }
}

export const connectPage = (): DebugConnection => new DebugConnection(exchange);
