/** What a game's C++ gives to Lua. A table is known by the last part of its name, and scripts supply the rest. */

/** What a C function pushes. `file` is the contents of a file that it has read. */
export type NativeResult =
  | 'none'
  | 'self'
  | 'boolean'
  | 'number'
  | 'string'
  | 'file'
  | 'table'
  | 'point'
  | 'size'
  | { readonly className: string };

export interface NativeOrigin {
  /** As `path:line`. */
  readonly source: string;
  /** Whether it is in the project's copy of Cocos or quick, and not in the game's own code. */
  readonly isEngine: boolean;
}

export interface NativeMember extends NativeOrigin {
  readonly kind: 'function' | 'value';
  readonly result?: NativeResult;
  /** The number of a constant that is written as one. */
  readonly literal?: number;
}

export interface NativeTable extends NativeOrigin {
  /** As tolua has them, for a class. */
  className?: string;
  base?: string;
  readonly members: Map<string, NativeMember>;
}

export const lastPart = (name: string): string => name.split(/[.:]/).at(-1) as string;

export class NativeApi {
  readonly tables = new Map<string, NativeTable>();
  /** The globals, and the functions whose table is not known. */
  readonly loose = new Map<string, NativeMember>();
  readonly modules = new Map<string, NativeOrigin>();
  /** The modules that the C++ opens itself, which then need no `require`. */
  readonly opened = new Set<string>();
  /** Whether its cjson is Cocos's copy, which decodes `null` to nil. `undefined` where the C++ does not tell. */
  cjsonDropsNull: boolean | undefined = undefined;
  /** Whether any of the sources is the game's own. */
  hasOwnCode = false;

  table(name: string, origin: NativeOrigin): NativeTable {
    const table = this.tables.get(lastPart(name)) ?? { ...origin, members: new Map() };
    this.tables.set(lastPart(name), table);
    return table;
  }

  /** A class and its bases, nearest first. */
  lineage(name: string): NativeTable[] {
    const found = new Set<NativeTable>();
    let table = this.tables.get(lastPart(name));
    for (; table && !found.has(table); table = this.tables.get(lastPart(table.base ?? ''))) found.add(table);
    return [...found];
  }

  member(owner: string, key: string): NativeMember | undefined {
    return this.lineage(owner)
      .find(({ members }) => members.has(key))
      ?.members.get(key);
  }
}
