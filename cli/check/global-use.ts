import type { Finding, Script } from './script.ts';
import type { Surface } from './surface.ts';
import { calleeName, isAssigned, type Occurrence } from '../../vm/syntax/walk.ts';

type Problem = Pick<Finding, 'level' | 'message'> | undefined;

/** Whether a top-level assignment has the look of a deliberate global: a capital, a function or a namespace. */
function looksDeliberate(name: string, { node, statement }: Occurrence): boolean {
  const value =
    statement.kind === 'assign' ? statement.values[statement.targets.findIndex((each) => each === node)] : undefined;
  const made = value?.kind === 'binary' && value.operator === 'or' ? value.right : value;
  return /^[A-Z_]/.test(name) || made?.kind === 'function' || made?.kind === 'table';
}

/** Finds the assignments that have probably lost their `local`, each name once in a script. */
export class GlobalUse {
  /** The globals that a top level assigns, or that anything does by `_G` or `cc.exports`. */
  private readonly declared = new Set<string>();
  private readonly users = new Map<string, Set<Script>>();
  /** The scripts whose globals are fields of a table of their own. */
  private readonly enclosed = new Set<Script>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly surface: Surface,
    scripts: readonly Script[],
  ) {
    for (const script of scripts) {
      for (const occurrence of script.occurrences()) {
        const { node } = occurrence;
        if (['module', 'setfenv'].includes(calleeName(node) ?? '')) this.enclosed.add(script);
        const name = node.kind === 'global' || node.kind === 'index' ? script.nameOf(node) : undefined;
        if (name?.length !== 1) continue;
        this.users.set(name[0], (this.users.get(name[0]) ?? new Set<Script>()).add(script));
        if (isAssigned(occurrence) && (occurrence.atTopLevel || node.kind === 'index')) this.declared.add(name[0]);
      }
    }
  }

  check(script: Script, occurrence: Occurrence): Problem {
    const { node } = occurrence;
    if (node.kind !== 'global' || !isAssigned(occurrence) || this.enclosed.has(script)) return undefined;
    const { name } = node;
    const isLikely = occurrence.atTopLevel
      ? this.users.get(name)?.size === 1 && !looksDeliberate(name, occurrence)
      : !this.declared.has(name);
    const key = `${script.path} ${name}`;
    if (!isLikely || this.surface.valueAt([name]) !== undefined || this.reported.has(key)) return undefined;
    this.reported.add(key);
    return { level: 'warning', message: `this makes the global ${name}; write local, or _G.${name} if that is meant` };
  }
}
