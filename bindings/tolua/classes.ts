import type { LuaFunction, LuaTable } from '../../vm/vm.ts';
import type { Field } from './declare.ts';
import type { Type } from './objects.ts';

/** A class as one Lua state has it. */
export interface BoundClass {
  readonly name: string;
  readonly type: Type<object>;
  /** The table that scripts know by `name`. */
  readonly table: LuaTable;
  /** The metatable of the instances that have no peer table. */
  readonly metatable: LuaTable;
  readonly fields: readonly Field[];
  /** The functions that were bound in `table`, whatever scripts have put there since. */
  readonly functions: Map<string, LuaFunction>;
  base: BoundClass | undefined;
}

export class ClassRegistry {
  private readonly byName = new Map<string, BoundClass>();
  private readonly byTable = new Map<unknown, BoundClass>();
  private readonly byPrototype = new Map<object, BoundClass>();

  add(bound: BoundClass): void {
    this.byName.set(bound.name, bound);
    this.byTable.set(bound.table, bound);
    const prototype = bound.type.prototype as object;
    if (!this.byPrototype.has(prototype)) this.byPrototype.set(prototype, bound);
  }

  named(name: string): BoundClass | undefined {
    return this.byName.get(name);
  }

  forTable(table: unknown): BoundClass | undefined {
    return this.byTable.get(table);
  }

  /** The class bound nearest up the prototype chain. */
  forPrototype(prototype: object | null): BoundClass | undefined {
    if (prototype === null) return undefined;
    return this.byPrototype.get(prototype) ?? this.forPrototype(Object.getPrototypeOf(prototype) as object | null);
  }
}

export function isKindOf(bound: BoundClass | undefined, name: string): boolean {
  return bound !== undefined && (bound.name === name || isKindOf(bound.base, name));
}
