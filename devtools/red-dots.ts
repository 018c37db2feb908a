/** Reads the trees of `moonstage.red_dots`, and runs none of their rules. */

import type { Binder } from '../bindings/tolua/binder.ts';
import { decodeText } from '../vm/strings.ts';
import type { LuaTable, LuaValue } from '../vm/vm.ts';

export interface Dot {
  readonly path: string;
  readonly count: number;
  readonly shown: boolean;
  /** Where its own count comes from, and what it waits for. */
  readonly rule: string;
}

/** A tree is the table of an instance, and a dot is the table of one of its paths. */
export class RedDots {
  private readonly collator = new Intl.Collator('en', { numeric: true });

  constructor(private readonly lua: Binder) {}

  trees(): LuaTable[] {
    const loaded = this.field(this.field(this.lua.vm.globals, 'package'), 'loaded');
    return this.keysOf(this.field(this.field(loaded, 'moonstage.red_dots'), 'living'));
  }

  isTree(table: LuaTable): boolean {
    return this.field(table, 'nodes') !== undefined;
  }

  hasChildren(table: LuaTable): boolean {
    return this.isTree(table) || this.field(table, 'children') !== undefined;
  }

  /** In the order of their paths. */
  childrenOf(table: LuaTable): LuaTable[] {
    const { vm } = this.lua;
    const nodes = this.field(table, 'nodes');
    const children = this.keysOf(this.field(table, 'children'));
    if (vm.isTable(nodes)) {
      vm.forEach(
        nodes,
        (path, dot) => typeof path === 'string' && !path.includes('/') && children.push(dot as LuaTable),
      );
    }
    const named = children.map((dot) => ({ dot, path: this.field(dot, 'path') as string }));
    return named.sort((a, b) => this.collator.compare(a.path, b.path)).map(({ dot }) => dot);
  }

  read(dot: LuaTable): Dot {
    const rule = this.field(dot, 'rule');
    const events: string[] = [];
    const listened = this.field(dot, 'events');
    if (this.lua.vm.isTable(listened)) {
      this.lua.vm.forEach(listened, (event) => typeof event === 'string' && events.push(decodeText(event)));
    }
    const source = ['predicate', 'count'].find((key) => this.field(rule, key));
    return {
      path: decodeText(this.field(dot, 'path') as string),
      count: this.field(dot, 'count') as number,
      shown: this.field(dot, 'shown') === true,
      rule: [source, events.length > 0 && `on ${events.sort().join(', ')}`].filter(Boolean).join(' '),
    };
  }

  private field(table: LuaValue, key: string): LuaValue {
    return this.lua.vm.isTable(table) ? this.lua.vm.rawGet(table, key) : undefined;
  }

  private keysOf(set: LuaValue): LuaTable[] {
    const { vm } = this.lua;
    const keys: LuaTable[] = [];
    if (vm.isTable(set)) vm.forEach(set, (key) => vm.isTable(key) && keys.push(key));
    return keys;
  }
}
