/** What a value or a frame shows when it is expanded. */

import type { Binder } from '../../bindings/tolua/binder.ts';
import type { BoundClass } from '../../bindings/tolua/classes.ts';
import type { Handle } from '../../bindings/tolua/handles.ts';
import type { DebugFrame, DebugTarget, DebugVariable } from '../../vm/debug.ts';
import { decodeText } from '../../vm/strings.ts';
import type { LuaTable, LuaValue } from '../../vm/vm.ts';
import { isName, previewOf } from './preview.ts';

export interface Member {
  readonly name: string;
  /** Lua that gives it in the frame. */
  readonly expression: string | undefined;
  /** A getter may give several values. It throws what Lua does. */
  get(): readonly LuaValue[];
  /** Absent where it cannot be changed. */
  set?(values: readonly LuaValue[]): void;
}

/** Members under a name, which are listed only when it is expanded. */
export interface MemberGroup {
  readonly name: string;
  readonly members: () => readonly (Member | MemberGroup)[];
}

const GETTER = /^(?:get|is)([A-Z]\w*)$/;

/** A hidden local is named as such, so that each has a name of its own. */
export function membersOfVariables(variables: readonly DebugVariable[]): Member[] {
  return variables.map((variable, i) => {
    const hiders = variables.slice(i + 1).filter(({ name }) => name === variable.name).length;
    const name = decodeText(variable.name);
    return {
      name: hiders === 0 ? name : `${name} (hidden${hiders > 1 ? ` ${hiders}` : ''})`,
      expression: hiders === 0 ? name : undefined,
      get: () => [variable.get()],
      set: ([value]) => variable.set(value),
    };
  });
}

export function localsOf(frame: DebugFrame): Member[] {
  const varargs = frame.varargs();
  const rest: Member[] = varargs?.length ? [{ name: '...', expression: '...', get: () => varargs }] : [];
  return [...membersOfVariables(frame.locals()), ...rest];
}

/** Numbers in order, then strings, and then the rest. */
function compareKeys(a: LuaValue, b: LuaValue): number {
  const rank = (key: LuaValue): number => (typeof key === 'number' ? 0 : typeof key === 'string' ? 1 : 2);
  if (rank(a) !== rank(b) || rank(a) === 2) return rank(a) - rank(b);
  return (a as string) < (b as string) ? -1 : 1;
}

/** @param owner Lua that gives the table, or `''` for the globals. */
export function fieldsOf(lua: Binder, target: DebugTarget, table: LuaTable, owner: string | undefined): Member[] {
  const { vm } = target;
  const keys: LuaValue[] = [];
  vm.forEach(table, (key) => keys.push(key));
  return keys.sort(compareKeys).map((key, i) => {
    const isObject = typeof key === 'object' || typeof key === 'function';
    const name = isName(key) ? key : `[${previewOf(lua, target, key, isObject)}${isObject ? ` #${i + 1}` : ''}]`;
    const prefix = isName(key) ? owner && `${owner}.` : owner === '' ? '_G' : owner;
    return {
      name,
      expression: prefix === undefined || isObject ? undefined : prefix + name,
      get: () => [vm.rawGet(table, key)],
      set: ([value]) => vm.rawSet(table, key, value),
    };
  });
}

/** What the getters of an engine object give, of those that take nothing and are declared to change nothing. */
function propertiesOf(lua: Binder, object: LuaValue, bound: BoundClass, owner: string | undefined): Member[] {
  const { vm } = lua;
  const classes = new Set<string>();
  const properties = new Map<string, Member>();
  for (let each: BoundClass | undefined = bound; each; each = each.base) classes.add(each.name);
  for (const { name, set } of bound.fields) {
    const assign: Member['set'] = ([value]) => vm.set(object, name, value);
    const expression = owner && `${owner}.${name}`;
    properties.set(name, { name, expression, get: () => [vm.get(object, name)], set: set && assign });
  }
  const declared = lua.declared.globals.filter(({ name }) => classes.has(name)).flatMap(({ members }) => members);
  for (const { kind, name, args, effect } of declared) {
    const property = GETTER.exec(name)?.[1];
    if (!property || kind !== 'method' || args.length > 0 || effect !== 'pure') continue;
    const setter = vm.get(bound.table, `set${property}`);
    const shown = property[0].toLowerCase() + property.slice(1);
    properties.set(shown, {
      name: shown,
      expression: owner && `${owner}:${name}()`,
      get: () => vm.call(vm.get(bound.table, name), object),
      set: setter === undefined ? undefined : (values) => void vm.call(setter, object, ...values),
    });
  }
  return [...properties.values()].sort((a, b) => compareKeys(a.name, b.name));
}

function metatableOf({ vm }: DebugTarget, table: LuaTable, name: string, expression: string | undefined): Member[] {
  const metatable = vm.getMetatable(table);
  return metatable ? [{ name, expression, get: () => [metatable] }] : [];
}

function membersOfObject(
  lua: Binder,
  target: DebugTarget,
  object: LuaValue,
  { peer, bound }: Handle,
  owner: string | undefined,
): (Member | MemberGroup)[] {
  const properties = (): Member[] => propertiesOf(lua, object, bound as BoundClass, owner);
  if (!peer) return properties();
  const fields = [...fieldsOf(lua, target, peer, owner), ...metatableOf(target, peer, '(class)', undefined)];
  return [...fields, { name: `(${bound?.name})`, members: properties }];
}

/**
 * `undefined` for a value that has no members.
 * @param owner Lua that gives the value.
 */
export function membersOf(
  lua: Binder,
  target: DebugTarget,
  value: LuaValue,
  owner: string | undefined,
): MemberGroup['members'] | undefined {
  if (target.vm.isTable(value)) {
    const metatable = owner && `getmetatable(${owner})`;
    return () => [...fieldsOf(lua, target, value, owner), ...metatableOf(target, value, '(metatable)', metatable)];
  }
  const handle = target.vm === lua.vm ? lua.handles.of(value) : undefined;
  return handle?.object && (() => membersOfObject(lua, target, value, handle, owner));
}
