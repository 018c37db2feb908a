/** Collects where and how scripts use the names that nothing provides. */

import { keyOf } from '../../../bindings/stand-ins/names.ts';
import type { Call } from '../../../vm/syntax/tree.ts';
import type { Script } from '../../check/script.ts';
import { requiredBy } from '../../check/stand-ins.ts';
import { calleeName, isAssigned, isProbed, type Occurrence } from '../../../vm/syntax/walk.ts';
import { type Hint, hintAt } from './hints.ts';
import type { Knowledge } from './knowledge.ts';
import { type Reference, References } from './references.ts';

export interface Use {
  readonly name: string;
  readonly script: Script;
  readonly line: number;
  /** `test` is as in `if X then`, and `value` is any use of an instance or of a call's result. */
  readonly kind: 'call' | 'index' | 'read' | 'test' | 'value';
  readonly hint?: Hint;
}

export const placeOf = ({ script, line }: Pick<Use, 'script' | 'line'>): string => `${script.path}:${line}`;

export function addTo<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/**
 * Whether it is, or is a field of, a module that is only a fallback or is tried under `pcall`.
 * @param guarded The lines that call `pcall`.
 */
function isOptionalRequire(script: Script, occurrence: Occurrence, guarded: ReadonlySet<number>): boolean {
  const { node } = occurrence;
  const start = node.kind === 'index' ? node.object : node;
  if (start.kind !== 'call' || requiredBy(script, start) === undefined) return false;
  const whole = occurrence.parent?.node.kind === 'index' ? occurrence.parent : occurrence;
  const outer = whole.parent?.node;
  return (
    guarded.has(occurrence.line) || (outer?.kind === 'binary' && outer.operator === 'or' && outer.right === whole.node)
  );
}

export class Uses {
  readonly references: References;
  /** By the first part of their names that is missing. */
  readonly gaps = new Map<string, Use[]>();
  /** By name, the calls of methods that only C++ may have, on objects of which nothing is known. */
  readonly methods = new Map<string, Use[]>();
  private readonly nativeMethods: ReadonlySet<string>;

  constructor(
    private readonly knowledge: Knowledge,
    scripts: readonly Script[],
  ) {
    this.references = new References(knowledge, scripts);
    const ownTables = [...knowledge.api.tables.values()].filter(({ isEngine }) => !isEngine);
    this.nativeMethods = new Set(ownTables.flatMap(({ members }) => [...members.keys()]));
    for (const script of scripts) {
      const guarded = new Set<number>();
      for (const occurrence of script.occurrences()) {
        if (calleeName(occurrence.node) === 'pcall') guarded.add(occurrence.line);
        if (!isOptionalRequire(script, occurrence, guarded)) this.add(script, occurrence);
      }
    }
  }

  private add(script: Script, occurrence: Occurrence): void {
    const { node, parent, line } = occurrence;
    if (node.kind === 'call') this.addCall(script, node);
    const reference = isAssigned(occurrence) ? undefined : this.references.of(script, node);
    if (!reference?.gap) return;
    const outer = parent?.node;
    if (outer?.kind === 'call' && outer.callee === node && outer.method === undefined) return;
    const isIndexed =
      (outer?.kind === 'index' && outer.object === node) || (outer?.kind === 'call' && outer.callee === node);
    const isValue = reference.isInstance || reference.name.endsWith('()');
    const kind = isValue ? 'value' : isIndexed ? 'index' : isProbed(occurrence) ? 'test' : 'read';
    this.record(reference, { script, line, kind, hint: hintAt(script, occurrence) });
  }

  private addCall(script: Script, call: Call): void {
    const { method, line } = call;
    const callee = this.references.calleeOf(script, call);
    // A script may give any of the engine's objects a method of its own.
    const mayBeOwn =
      method !== undefined && callee?.gap === keyOf(callee?.name ?? '') && this.knowledge.defined.words.has(method);
    if (callee?.gap && !mayBeOwn) this.record(callee, { script, line, kind: 'call' });
    else if (method !== undefined && (this.knowledge.isOrphan(method) || this.nativeMethods.has(method))) {
      addTo(this.methods, method, { name: method, script, line, kind: 'call' });
    }
  }

  private record({ name, gap = name }: Reference, use: Omit<Use, 'name'>): void {
    addTo(this.gaps, gap, { ...use, name });
  }
}
