/** Turns a game's errors and incidents into Sentry's events. */

import type { Event, Exception, StackFrame } from '@sentry/core';
import type { Project } from '../../core/assets/project.ts';
import { errorSignature, parseError } from '../lua/traceback.ts';
import type { Incident, ReleaseName } from '../update/incidents.ts';

const MAX_TEXT = 2000;
/** These are the game's own doing, or are said again at each start. */
const UNREPORTED_REFUSALS = ['cancelled', 'usage', 'rolled-back'];

/** What Sentry calls a release. A bundled build with no number is named by its content, where that is known. */
export function releaseName({ sequence, label }: ReleaseName, project: Project): string {
  // Sentry refuses a name with these.
  if (sequence > 0) return `${label?.replace(/[\s/\\]/g, '-').slice(0, 100) || 'release'}+${sequence}`;
  if (!project.entry) return 'build';
  let sum = 0;
  for (const path of project.paths()) sum = (sum + parseInt(project.entry(path)?.sha256.slice(0, 8) ?? '', 16)) >>> 0;
  return `build+${sum.toString(16).padStart(8, '0')}`;
}

function wholePath(file: string, project: Project): string {
  if (!file.startsWith('...')) return file;
  return [...project.paths()].find((path) => path.endsWith(file.slice(3))) ?? file;
}

function exceptionOf(type: string, error: string, project: Project): { values: Exception[] } {
  const { text, frames } = parseError(error);
  const stack = frames.toReversed().map(({ file, line, name }): StackFrame => {
    const filename = wholePath(file, project);
    const isGames = project.has(filename) && !/(^|\/)(cocos|framework)\//.test(filename);
    return { filename, lineno: line, function: name ?? '?', in_app: isGames };
  });
  const stacktrace = stack.length > 0 ? { frames: stack } : undefined;
  return { values: [{ type, value: text, stacktrace, mechanism: { type: 'lua', handled: true } }] };
}

/** An event whose `fingerprint` is the same for each repeat. */
export type GroupedEvent = Event & { readonly fingerprint: string[] };

/** An address's password or query string often holds a token, or the name of the player. */
const redact = (text: string): string =>
  text
    .slice(0, MAX_TEXT)
    .replace(/(:\/\/)[^\s/?#]*@/g, '$1')
    .replace(/(:\/\/[^\s?#'"]*[?#])[^\s'"]*/g, '$1...');

/** The event as it may be sent: each of its texts is cut short, and has no secrets in an address. */
export const redacted = (event: GroupedEvent): GroupedEvent =>
  JSON.parse(
    JSON.stringify(event, (_, value: unknown) => (typeof value === 'string' ? redact(value) : value)),
  ) as GroupedEvent;

export const errorEvent = (error: string, project: Project): GroupedEvent => ({
  level: 'error',
  exception: exceptionOf('LuaError', error, project),
  fingerprint: ['lua', errorSignature(error)],
  tags: { kind: 'lua' },
});

export const dialogEvent = (dialog: string, error: string, project: Project): GroupedEvent => ({
  level: 'error',
  exception: exceptionOf('DialogFailure', error, project),
  fingerprint: ['dialog', dialog, errorSignature(error)],
  tags: { kind: 'dialog', dialog },
});

export const stoppedEvent = (cause: string): GroupedEvent => ({
  level: 'warning',
  message: `The game was stopped: ${cause}`,
  fingerprint: ['stopped'],
  tags: { kind: 'stopped' },
});

const TITLES = {
  'rolled-back': 'A release was rolled back',
  reinstated: 'A rollback was taken back, because this release fails in the same way',
  restarted: 'A live update raised errors, and the game was restarted',
};

export function incidentEvent(
  incident: Exclude<Incident, { kind: 'swapped' }>,
  project: Project,
): GroupedEvent | undefined {
  const { kind } = incident;
  if (kind === 'refused') {
    const { code, message } = incident.refusal;
    if (UNREPORTED_REFUSALS.includes(code)) return undefined;
    return {
      level: 'warning',
      message: `An update was refused: ${message}`,
      fingerprint: [kind, code],
      tags: { kind, code },
    };
  }
  const { error } = incident;
  const cause = error === undefined ? 'it hung as it started' : parseError(error).text.split('\n')[0];
  return {
    level: kind === 'reinstated' ? 'info' : 'error',
    message: `${TITLES[kind]}: ${cause}`,
    release: releaseName(incident.release, project),
    extra: { error },
    fingerprint: [kind, error === undefined ? 'hang' : errorSignature(error)],
    tags: { kind },
  };
}
