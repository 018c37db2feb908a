/** The pipe between the debug adapter and the command that it has started. Each message is one line of JSON. */

import { readSync, writeFileSync } from 'node:fs';
import { Option } from 'commander';
import type { Command, Report } from '../../devtools/debugger/protocol.ts';

export const DEBUG_FD = 3;
export const DEBUG_FLAG = '--debugged';
const LINE_FEED = 10;

/** Pages report at the same time, so an answer has the id of its report. */
export interface PipedReport {
  readonly id: number;
  readonly report: Report;
}

export interface PipedAnswer {
  readonly id: number;
  readonly commands: readonly Command[];
}

export const debuggedOption = (): Option => new Option(DEBUG_FLAG, 'given by `moonstage debug`').hideHelp();

export const lineOf = (message: PipedReport | PipedAnswer): string => `${JSON.stringify(message)}\n`;

/** The channel of a game in Node. It blocks the thread, and ends it if the adapter has gone. */
export function exchangeThroughPipe(report: Report): readonly Command[] {
  writeFileSync(DEBUG_FD, lineOf({ id: 0, report }));
  const pieces: Buffer[] = [];
  while (pieces.at(-1)?.at(-1) !== LINE_FEED) {
    const piece = Buffer.allocUnsafe(4096);
    const length = readSync(DEBUG_FD, piece);
    if (length === 0) process.exit(1);
    pieces.push(piece.subarray(0, length));
  }
  return (JSON.parse(Buffer.concat(pieces).toString()) as PipedAnswer).commands;
}
