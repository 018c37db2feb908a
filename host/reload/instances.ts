import { ENVIRONMENT, type Place, type Reflection } from '../../vm/reflection.ts';
import type { Expression } from '../../vm/syntax/tree.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { GainedField } from './gained-fields.ts';
import type { HeapSnapshot } from './heap-snapshot.ts';
import type { FunctionOutline } from './outline.ts';

/** The fields through which the usual class libraries lead from an object or a class to its bases. */
const BASE_FIELDS = ['class', 'super', '__supers'];
/** What makes an instance of the class that it belongs to, even if another function gives that its metatable. */
const MAKES_INSTANCE = /\.(new|create)$/i;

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

  /**
   * Gives the field to those that lack it, if it is a constant.
   * @param fills Whether to do so, or only to count.
   * @returns How many were given it, and how many lack it still.
   */
  update(field: GainedField, heap: () => HeapSnapshot, fills: boolean): { filled: number; lacking: number } {
    const { vm, reflection } = this;
    const counts = { filled: 0, lacking: 0 };
    for (const first of this.placesOf(field, heap)) {
      let place: Place | undefined = first;
      for (const key of field.path.slice(1)) {
        const table: LuaValue = place && reflection.read(place);
        place = vm.isTable(table) ? { table, key } : undefined;
      }
      // Where the table that would hold it is absent, the function has not run, or that table is a gained field itself.
      if (!place) continue;
      const value = reflection.read(place);
      const isOutdated = value === undefined || (value === false ? 'nil' : vm.typeOf(value)) === field.oldType;
      if (isOutdated && field.canBeFilled && fills) reflection.write(place, build(vm, field.value));
      if (isOutdated) counts[field.canBeFilled ? 'filled' : 'lacking']++;
    }
    return counts;
  }

  /** Where the first name of the field's path is, for each owner. */
  private placesOf(field: GainedField, heap: () => HeapSnapshot): Place[] {
    const [key] = field.path;
    if (field.owner === 'global') return [{ table: this.vm.globals, key }];
    if (field.owner !== 'module') return this.ownersOf(field, heap()).map((table) => ({ table, key }));
    const closure = this.functions.get(outermost(field.setter));
    return closure ? this.reflection.capturesOf(closure).filter(({ name }) => name === key) : [];
  }

  private ownersOf({ owner, setter, siblings }: GainedField, heap: HeapSnapshot): LuaTable[] {
    const { vm } = this;
    const tables = [...heap.tables];
    const shared = (table: LuaTable): number => siblings.filter((key) => vm.rawGet(table, key) !== undefined).length;
    const isAlike = (table: LuaTable): boolean => siblings.length > 0 && shared(table) > siblings.length / 2;
    const method = outermost(setter);
    if (owner === 'record' && !MAKES_INSTANCE.test(method.name ?? '')) return tables.filter(isAlike);

    const methods = this.methodsBeside(method);
    const defines = (table: LuaTable): boolean => methods.some(([key, closure]) => vm.rawGet(table, key) === closure);
    const bases = new Map(tables.map((table) => [table, this.basesOf(table)]));
    const prototypes = new Set([...bases.values()].flat());
    const inherits = (table: LuaTable): boolean => {
      const line = new Set([table]);
      for (const each of line) for (const base of bases.get(each) ?? []) line.add(base);
      return [...line].some((each) => each !== table && defines(each));
    };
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
      return defines(table) ? isSingleton(table) : !bases.get(table)?.length && owner === 'record' && isAlike(table);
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

  private basesOf(table: LuaTable): LuaTable[] {
    const { vm, reflection } = this;
    const metatable = vm.getMetatable(table);
    const index = metatable && vm.rawGet(metatable, '__index');
    const captures = vm.isFunction(index)
      ? reflection.capturesOf(index).filter(({ name }) => name !== ENVIRONMENT)
      : [];
    const named = BASE_FIELDS.map((key) => vm.rawGet(table, key));
    const list = named.pop();
    if (vm.isTable(list)) vm.forEach(list, (_, base) => named.push(base));
    const found = [metatable, index, ...named, ...captures.map((capture) => reflection.read(capture))];
    return found.filter((each) => vm.isTable(each)).filter((each) => each !== table);
  }
}

const isMaker = ([key]: [ByteString, LuaFunction]): boolean => /^(new|ctor|create)$/i.test(key);

const outermost = (outline: FunctionOutline): FunctionOutline => (outline.parent ? outermost(outline.parent) : outline);
