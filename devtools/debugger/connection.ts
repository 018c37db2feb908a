import type { Binder } from '../../bindings/tolua/binder.ts';
import type { RuntimeOptions } from '../../host/options.ts';
import { DebugAgent } from './agent.ts';
import type { Channel, OutputCategory } from './protocol.ts';

/** Joins the game that is about to start to the debug adapter. */
export class DebugConnection {
  private agent: DebugAgent | undefined = undefined;
  /** What was written before Lua was open. */
  private readonly early: [OutputCategory, string][] = [];

  constructor(private readonly channel: Channel) {}

  /** For the game's `Environment`. A game that falls back to an earlier release opens Lua twice. */
  readonly onOpen = (lua: Binder): void => {
    this.close();
    this.agent = new DebugAgent(lua, this.channel);
    for (const line of this.early.splice(0)) this.agent.output(...line);
  };

  /** These write to the debug console, in order with the log points and the stops. */
  readonly listeners: Required<Pick<RuntimeOptions, 'onPrint' | 'onWarning' | 'onError'>> = {
    onPrint: (line) => this.output('stdout', line),
    onWarning: (message) => this.output('console', `warning: ${message}`),
    onError: (message) => this.output('stderr', message),
  };

  close(): void {
    this.agent?.close();
  }

  private output(category: OutputCategory, text: string): void {
    if (this.agent) this.agent.output(category, text);
    else this.early.push([category, text]);
  }
}
