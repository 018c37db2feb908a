/** Follows expressions back to the global or the module that they come from. */

import { isResult, keyOf, splitName } from '../../../bindings/stand-ins/names.ts';
import type { Call, Expression, Place, Variable } from '../../../vm/syntax/tree.ts';
import type { Script } from '../../check/script.ts';
import { requiredBy } from '../../check/stand-ins.ts';
import { stringOf } from '../../../vm/syntax/walk.ts';
import { lastPart } from '../sources/native-api.ts';
import type { Knowledge, Provider } from './knowledge.ts';

export interface Reference {
  /** As a stand-in would be named. An instance has the name of its class. */
  readonly name: string;
  readonly provider: Provider;
  readonly isInstance?: boolean;
  /** For a missing name, the first part of it that is missing. */
  readonly gap?: string;
}

/** No longer chain of fields, calls and locals is followed. */
const MAX_DEPTH = 12;
const IDENTIFIER = /^[A-Za-z_]\w*$/;
export const MODULE_NAME = /^[\w.-]+(\/[\w.-]+)*$/;
export const SINGLETON = /^([gG]et_?)?([iI]nstance|[sS]ingleton|[sS]hared([A-Z]\w*)?)$/;
const CONSTRUCTOR = /^([cC]reate(With\w+)?|[nN]ew)$/;
const CHAINED = /^(set[A-Z]|addTo$|move$|pos$|align$)/;

export class References {
  /** What was assigned to a local, a global or a field of `self`, where that is a missing name. */
  private readonly aliases = new Map<Variable | string, Reference>();
  /** By name, the fields of any table that were given an instance of a missing class. */
  private readonly fields = new Map<string | undefined, Reference>();
  /** The name by which scripts know each of the C++'s classes. tolua's own name for it may be another. */
  private readonly classNames = new Map<string, string>();
  private readonly members = new Map<string, Reference>();

  constructor(
    private readonly knowledge: Knowledge,
    scripts: readonly Script[],
  ) {
    for (const script of scripts) {
      for (const { node } of script.occurrences()) {
        const name =
          node.kind === 'call' && node.method !== undefined ? script.nameOf(node.callee)?.join('.') : undefined;
        if (name && knowledge.tableOf(name)?.className && this.named(name)?.gap)
          this.classNames.set(lastPart(name), name);
      }
    }
    for (const script of scripts) {
      for (const { node, parent, statement } of script.occurrences()) {
        if (parent || (statement.kind !== 'assign' && statement.kind !== 'local')) continue;
        const at = statement.values.indexOf(node);
        const target = statement.kind === 'local' ? statement.variables[at] : slotOf(script, statement.targets[at]);
        const field = statement.kind === 'assign' ? fieldOf(statement.targets[at]) : undefined;
        const reference = target || field ? this.of(script, node) : undefined;
        if (field && reference?.gap && reference.isInstance) this.fields.set(field, reference);
        if (!reference?.gap || (typeof target === 'string' && target === reference.name)) continue;
        if (target && !this.aliases.has(target)) this.aliases.set(target, reference);
      }
    }
  }

  of(script: Script, node: Expression, depth = 0): Reference | undefined {
    if (depth > MAX_DEPTH) return undefined;
    if (node.kind === 'parentheses') return this.of(script, node.inner, depth + 1);
    if (node.kind === 'call') return this.resultOf(script, node, depth);
    if (node.kind !== 'variable' && node.kind !== 'global' && node.kind !== 'index') return undefined;
    const alias = this.aliases.get(slotOf(script, node) ?? '');
    if (alias) return alias;
    if (node.kind === 'variable') {
      const value = script.valueOf(node);
      return value && this.of(script, value, depth + 1);
    }
    const global = script.nameOf(node);
    if (global?.length === 1) return this.member({ name: '', provider: 'engine' }, '', global[0]);
    const key = node.kind === 'index' ? stringOf(node.key) : undefined;
    const owner = key !== undefined && node.kind === 'index' ? this.of(script, node.object, depth + 1) : undefined;
    // What is read from an instance with a dot is most often a field that a script put there.
    return owner && !owner.isInstance ? this.member(owner, '.', key as string) : undefined;
  }

  /** The function that a call calls. */
  calleeOf(script: Script, { callee, method }: Call, depth = 0): Reference | undefined {
    const known = this.of(script, callee, depth + 1);
    // One script may put an object in a field, and another call it there. Only a method that nothing defines shows that.
    const isOrphan = !known?.gap && method !== undefined && this.knowledge.isOrphan(method);
    const owner = (isOrphan && this.fields.get(fieldOf(callee))) || known;
    return owner && method !== undefined ? this.member(owner, ':', method) : owner;
  }

  /** The class of which a missing function gives an instance, if it does. */
  classMadeBy(name: string): string | undefined {
    const { owner, key } = splitName(name);
    const { knowledge } = this;
    const result = knowledge.memberOf(name)?.result;
    if (typeof result === 'object') {
      const className = lastPart(result.className) === lastPart(owner) ? owner : result.className;
      return this.classNames.get(lastPart(className)) ?? (/^[\w.]+$/.test(className) ? className : undefined);
    }
    const isNamedSo = SINGLETON.test(key) || CONSTRUCTOR.test(key);
    return owner && isNamedSo && (result === undefined || result === 'table') ? owner : undefined;
  }

  /** Whether a missing method is taken to give its receiver, as setters and the methods of a builder do. */
  isChained(name: string): boolean {
    const { owner, key, isMethod } = splitName(name);
    const result = this.knowledge.memberOf(name)?.result;
    if (!isMethod || result !== undefined) return isMethod && result === 'self';
    return CHAINED.test(key) || (isResult(owner) && /^(add|on)[A-Z]/.test(key));
  }

  /** The reference of a dotted name. */
  named(name: string): Reference | undefined {
    const step = (owner: Reference | undefined, key: string) => owner && this.member(owner, owner.name && '.', key);
    return name.split('.').reduce(step, { name: '', provider: 'engine' });
  }

  private member(owner: Reference, separator: string, key: string): Reference | undefined {
    if (!IDENTIFIER.test(key)) return undefined;
    const name = owner.name + separator + key;
    let member = this.members.get(name);
    if (!member) {
      const provider = this.knowledge.providerOf(name, owner.provider);
      member = { name, provider, gap: provider === 'missing' ? (owner.gap ?? keyOf(name)) : undefined };
      this.members.set(name, member);
    }
    return member;
  }

  private resultOf(script: Script, call: Call, depth: number): Reference | undefined {
    const module = requiredBy(script, call);
    if (module !== undefined) {
      const name = `require('${module}')`;
      const isMissing = MODULE_NAME.test(module) && this.knowledge.providerOf(name, 'engine') === 'missing';
      return isMissing ? { name, provider: 'missing', gap: name } : undefined;
    }
    const callee = this.calleeOf(script, call, depth);
    if (!callee || callee.name.endsWith(')')) return undefined;
    const { owner, key } = splitName(callee.name);
    const instanceOf = (name: string): Reference | undefined => {
      const named = name === owner && callee.gap !== keyOf(callee.name) ? { ...callee, name } : this.named(name);
      return named && { ...named, isInstance: true };
    };
    if (callee.provider !== 'missing') {
      const isConstructor = callee.provider === 'other' && this.knowledge.surface.constructs(owner.split('.'), key);
      return isConstructor ? this.named(owner) && { name: owner, provider: 'engine', isInstance: true } : undefined;
    }
    const made = this.classMadeBy(callee.name);
    if (made) return instanceOf(made);
    return this.isChained(callee.name) ? instanceOf(owner) : { ...callee, name: `${callee.name}()` };
  }
}

const fieldOf = (node: Expression | undefined): string | undefined =>
  node?.kind === 'index' ? stringOf(node.key) : undefined;

/** What an assignment to a place is remembered under. */
function slotOf(script: Script, place: Place | undefined): Variable | string | undefined {
  if (place?.kind === 'variable') return place.variable;
  const isOwnField =
    place?.kind === 'index' && place.object.kind === 'variable' && place.object.variable.name === 'self';
  if (isOwnField) return stringOf(place.key) && `${script.path} ${stringOf(place.key)}`;
  return place && script.nameOf(place)?.join('.');
}
