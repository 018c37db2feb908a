/**
 * What passes between a game and the debug adapter. A stopped game cannot wait for an event, so the game asks: each
 * report blocks until the adapter answers with its commands.
 */

import type { DebugProtocol } from '@vscode/debugprotocol';

/** The path at which the `dev` server passes reports on. */
export const DEBUG_PATH = 'debug';

export interface BreakpointSetting extends Pick<DebugProtocol.SourceBreakpoint, 'line' | 'condition' | 'logMessage'> {
  readonly id: number;
  /** It is passed over until it has been reached this many times. */
  readonly hits: number;
}

export interface FileBreakpoints {
  /** From the project's folder, with slashes. Through links, a file may have several. */
  readonly paths: readonly string[];
  readonly fingerprint: number | undefined;
  readonly breakpoints: readonly BreakpointSetting[];
}

export interface DebugSettings {
  readonly files: readonly FileBreakpoints[];
  readonly stopsAt: { readonly uncaught: boolean; readonly caught: boolean };
  /** Whether steps go into the engine's own Lua. */
  readonly stepsIntoEngine: boolean;
}

/** The `adapterData` of a frame's source, by which the adapter finds the file that has the same text. */
export interface SourceIdentity {
  readonly path: string;
  readonly fingerprint: number;
}

export type Command =
  | { readonly kind: 'configure'; readonly settings: DebugSettings }
  /** One of the protocol's requests. */
  | { readonly kind: 'request'; readonly id: number; readonly name: string; readonly args: unknown }
  /** The game is to run on by itself. */
  | { readonly kind: 'detach' };

export type Notice =
  | { readonly kind: 'started' | 'closed' }
  | { readonly kind: 'reply'; readonly id: number; readonly body?: unknown; readonly failure?: string }
  | { readonly kind: 'stopped'; readonly body: Omit<DebugProtocol.StoppedEvent['body'], 'threadId'> }
  | { readonly kind: 'output'; readonly category: OutputCategory; readonly text: string };

export type OutputCategory = 'stdout' | 'stderr' | 'console';

export interface Report {
  /** Tells one game from another. The newest has the debugger. */
  readonly game: string;
  readonly notices: readonly Notice[];
  /** Whether the answer should wait for a command. It may come without one even so. */
  readonly waits: boolean;
}

export type Channel = (report: Report) => readonly Command[];
