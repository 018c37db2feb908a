import type { Place, Reflection } from '../../vm/reflection.ts';
import type { Expression } from '../../vm/syntax/tree.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { GainedField, NewRead } from './gained-fields.ts';
import type { HeapSnapshot } from './heap-snapshot.ts';
import type { Owner } from './object-fields.ts';
import type { FunctionOutline } from './outline.ts';

/** What makes an instance of the class that it belongs to, even if another function gives that its metatable. */
const MAKES_INSTANCE = /\.(new|create)$/i;
const MAX_PROBES = 3;

const ownerOf = ({ name }: FunctionOutline): string | undefined => name?.match(/^(.*)\./)?.[1];

function build(vm: Vm, node: Expression | undefined): LuaValue {
  if (node?.kind !== 'table') return node?.kind === 'constant' ? node.value : undefined;
  const table = vm.newTable();
  let length = 0;
  for (const { key, value } of node.fields) vm.rawSet(table, key ? build(vm, key) : ++length, build(vm, value));
  return table;
}

/** Finds the running objects that a module's old constructors have set up. */
export class Instances {
  /** @param functions The module's running functions, with their outlines in the new source. */
  constructor(
    private readonly vm: Vm,
    private readonly reflection: Reflection,
    private readonly functions: ReadonlyMap<FunctionOutline, LuaFunction>,
  ) {}

  /** Whether finding a field's owners takes a look at the heap. */
  static areInHeap({ owner }: GainedField): boolean {
    return owner !== 'global' && owner !== 'module';
  }

  /** Where the field is missing, or has the type that the old code gave it. */
  lacking(field: GainedField, heap: () => HeapSnapshot): Place[] {
    const { vm, reflection } = this;
    let places = this.placesOf(field, heap);
    /** Where a number or a string stands in place of a table that would hold it. */
    const blocked: Place[] = [];
    // Where the table that would hold it is absent, the function has not run, or that table is a gained field itself.
    for (const key of field.path.slice(1)) {
      const holders = places.map((place) => reflection.read(place));
      if (!field.canBeFilled)
        places.forEach((place, i) => ['number', 'string'].includes(typeof holders[i]) && blocked.push(place));
      places = holders.filter((table) => vm.isTable(table)).map((table) => ({ table, key }));
    }
    const missing = places.filter((place) => {
      const value = reflection.read(place);
      return value === undefined || (value === false ? 'nil' : vm.typeOf(value)) === field.oldType;
    });
    return [...blocked, ...missing];
  }

  /** How many of the objects that a method is for neither have nor inherit the field that it reads. */
  countWithout({ reader, name }: NewRead, heap: HeapSnapshot): number {
    const lacks = (table: LuaTable): boolean => this.vm.rawGet(table, name) === undefined;
    return this.ownersOf(reader, 'self', [], heap).filter((table) => heap.lineOf(table).every(lacks)).length;
  }

  fill({ value }: GainedField, places: readonly Place[]): void {
    for (const place of places) this.reflection.write(place, build(this.vm, value));
  }

  /** Where the first name of the field's path is, for each owner. */
  private placesOf(field: GainedField, heap: () => HeapSnapshot): Place[] {
    const { setter, owner, siblings } = field;
    const [key] = field.path;
    if (owner === 'global') return [{ table: this.vm.globals, key }];
    if (owner !== 'module') return this.ownersOf(setter, owner, siblings, heap()).map((table) => ({ table, key }));
    const closure = this.functions.get(outermost(setter));
    return closure ? this.reflection.capturesOf(closure).filter(({ name }) => name === key) : [];
  }

  /** The objects that a function of the module may have set up, or may be given as `self`. */
  private ownersOf(
    user: FunctionOutline,
    owner: Owner,
    siblings: readonly ByteString[],
    heap: HeapSnapshot,
  ): LuaTable[] {
    const { vm } = this;
    const tables = [...heap.tables];
    const shared = (table: LuaTable): number => siblings.filter((key) => vm.rawGet(table, key) !== undefined).length;
    const isAlike = (table: LuaTable): boolean => siblings.length > 0 && shared(table) > siblings.length / 2;
    const method = outermost(user);
    if (owner === 'record' && !MAKES_INSTANCE.test(method.name ?? '')) return tables.filter(isAlike);

    const methods = this.methodsBeside(method);
    // A class is found by its first few methods, which spares a search for each in every table.
    const probes = ownerOf(method) === undefined ? methods : methods.slice(0, MAX_PROBES);
    const defining = new Set(
      probes.flatMap(([key, closure]) => tables.filter((table) => vm.rawGet(table, key) === closure)),
    );
    const defines = (table: LuaTable): boolean => defining.has(table);
    const { bases } = heap;
    const prototypes = new Set([...bases.values()].flat());
    const inherits = (table: LuaTable): boolean => bases.has(table) && heap.lineOf(table).slice(1).some(defines);
    const isClass = (table: LuaTable): boolean =>
      prototypes.has(table) ||
      vm.rawGet(table, '__index') !== undefined ||
      (vm.rawGet(table, '__cname') !== undefined && vm.rawGet(table, 'class') === undefined);
    // A module may be its own only object, as after `M:init()`.
    const isSingleton = (table: LuaTable): boolean =>
      owner === 'self' && (siblings.length > 0 ? shared(table) > 0 : !isClass(table) && !methods.some(isMaker));
    return tables.filter((table) => {
      if (heap.peers.has(table)) return inherits(table) || defines(table);
      if (inherits(table)) return !isClass(table) || shared(table) > 0;
      return defines(table) ? isSingleton(table) : !bases.has(table) && owner === 'record' && isAlike(table);
    });
  }

  /** The functions of the same class, each with its key. For one that has no class, those of every class. */
  private methodsBeside(method: FunctionOutline): [ByteString, LuaFunction][] {
    const owner = ownerOf(method);
    return [...this.functions].flatMap(([each, closure]): [ByteString, LuaFunction][] => {
      const key = (each.name ?? each.shape.split(',')[1])?.split('.').at(-1);
      return key && (owner === undefined || ownerOf(each) === owner) ? [[key, closure]] : [];
    });
  }
}

const isMaker = ([key]: [ByteString, LuaFunction]): boolean => /^(new|ctor|create)$/i.test(key);

const outermost = (outline: FunctionOutline): FunctionOutline => (outline.parent ? outermost(outline.parent) : outline);
