import { type ChildProcess, spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import * as v from 'valibot';
import type { OutputCategory } from '../../devtools/debugger/protocol.ts';
import type { GameLink } from './game-link.ts';
import { DEBUG_FD, DEBUG_FLAG, lineOf, type PipedReport } from './pipe.ts';

const flag = v.optional(v.boolean('must be true or false'), false);

/** An editor adds keys of its own. */
const LAUNCH = v.object(
  {
    project: v.string("must be the path of the project's folder"),
    mode: v.optional(v.picklist(['run', 'test', 'dev'], 'must be "run", "test" or "dev"'), 'dev'),
    args: v.optional(v.array(v.string('must be a string'), 'must be a list of strings'), []),
    stopOnEntry: flag,
    stepIntoEngine: flag,
    noDebug: flag,
  },
  'is missing',
);

export type Launch = v.InferOutput<typeof LAUNCH>;

/** Throws the first fault, by its key. */
export function readLaunch(args: unknown): Launch {
  const { success, output, issues } = v.safeParse(LAUNCH, args);
  if (!success) throw new Error(`"${v.getDotPath(issues[0]) ?? 'project'}" ${issues[0].message}`);
  return { ...output, project: resolve(output.project) };
}

/** Starts the command in a process of its own, whose output cannot then get into the protocol's. */
export function startCommand(
  { project, mode, args, noDebug }: Launch,
  link: GameLink,
  output: (category: OutputCategory, text: string) => void,
): ChildProcess {
  const command = [process.argv[1], mode, project, ...(noDebug ? [] : [DEBUG_FLAG]), ...args];
  const child = spawn(process.execPath, command, { cwd: project, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (text: string) => output(name, text));
  }
  const pipe = child.stdio[DEBUG_FD] as Duplex;
  createInterface({ input: pipe })
    // A command that is ended leaves an answer unread. Its exit is what is reported.
    .on('error', () => link.close())
    .on('line', (line) => {
      const { id, report } = JSON.parse(line) as PipedReport;
      link.hear(report, (commands) => pipe.writable && pipe.write(lineOf({ id, commands })));
    });
  return child;
}
