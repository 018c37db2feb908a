/** Finds the stand-ins that a project still has. */

import { STAND_IN_MODULE } from '../../bindings/stand-ins/extension.ts';
import type { Project } from '../../core/assets/project.ts';
import { decodeText } from '../../vm/strings.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import type { Expression } from '../../vm/syntax/tree.ts';
import { Script } from './script.ts';
import { calleeName, stringOf } from '../../vm/syntax/walk.ts';

export const STAND_IN_KINDS = ['module', 'class', 'value', 'func', 'bridge'] as const;
export type StandInKind = (typeof STAND_IN_KINDS)[number];

export interface WrittenStandIn {
  readonly kind: StandInKind;
  /** That of a module is `require('name')`. */
  readonly name: string;
  readonly path: string;
  readonly line: number;
}

const MAX_LISTED = 10;

/** The module that an expression requires, directly or through a local. */
export function requiredBy(script: Script, node: Expression): string | undefined {
  const call = script.valueOf(node) ?? node;
  const isRequire =
    call.kind === 'call' && call.method === undefined && script.nameOf(call.callee)?.join() === 'require';
  return isRequire ? stringOf(call.args[0]) : undefined;
}

export function standInsOf(script: Script): WrittenStandIn[] {
  if (!script.mentions(STAND_IN_MODULE)) return [];
  return [...script.occurrences()]
    .flatMap(({ node, statement }): WrittenStandIn[] => {
      if (node.kind !== 'call' || node.callee.kind !== 'index') return [];
      const kind = STAND_IN_KINDS.find((each) => each === calleeName(node));
      if (!kind || requiredBy(script, node.callee.object) !== STAND_IN_MODULE) return [];
      const text = decodeText(stringOf(node.args[0]) ?? 'a computed name');
      return [{ kind, name: kind === 'module' ? `require('${text}')` : text, path: script.path, line: statement.line }];
    })
    .sort((a, b) => a.line - b.line);
}

function standInsOfFile(project: Project, path: string): WrittenStandIn[] {
  const bytes = path.endsWith('.lua') ? project.read(path) : undefined;
  if (!bytes || !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(STAND_IN_MODULE)) return [];
  try {
    return standInsOf(new Script(path, bytes));
  } catch (cause) {
    if (!(cause instanceof LuaSyntaxError)) throw cause;
    throw new Error(`${path}:${cause.line}: ${decodeText(cause.reason)}`, { cause });
  }
}

/** Throws while a project that is about to reach players has stand-ins. When forced, it warns. */
export function refuseStandIns(project: Project, isForced: boolean | undefined): void {
  const found = [...project.paths()].flatMap((path) => standInsOfFile(project, path));
  if (found.length === 0) return;
  const count = `${found.length} ${found.length === 1 ? 'stand-in' : 'stand-ins'}`;
  if (isForced) return console.warn(`warning: the game still has ${count} for native code`);
  const lines = found.slice(0, MAX_LISTED).map(({ path, line, name }) => `  ${path}:${line}: ${name}\n`);
  const more = found.length > MAX_LISTED ? '  ... `moonstage check` lists them all\n' : '';
  throw new Error(
    `the game still has ${count} for native code:\n${lines.join('')}${more}Replace them, or pass --force.`,
  );
}
