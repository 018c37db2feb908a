import type { Expression } from '../../vm/syntax/tree.ts';
import type { ByteString } from '../../vm/vm.ts';
import { FieldUse, type FieldWrite, keyOf } from './object-fields.ts';
import type { FunctionOutline } from './outline.ts';

/** The names of the functions that set an object up, and so have run for one that is alive. */
const CONSTRUCTOR = /^_*(on_?)?(ctor|constructor|new|create|make|init|setup|enter|load)/i;

/** A field that the new code sets as it sets an object up, and uses later. An object that is set up already lacks it. */
export interface GainedField extends FieldWrite {
  /** The function that sets it. */
  readonly setter: FunctionOutline;
  /** The names of the owner's fields that the old version of that function set. */
  readonly siblings: readonly ByteString[];
  /** Set if the old code gave it a value of another type. */
  readonly oldType: string | undefined;
  /** Whether it is a constant that is right for an object of any age. */
  readonly canBeFilled: boolean;
}

const lastName = ({ name }: FunctionOutline): string | undefined => name?.split('.').at(-1);

function typeOf(value: Expression | undefined): string | undefined {
  if (value?.kind === 'constant')
    return value.value === undefined || value.value === false ? 'nil' : typeof value.value;
  return value?.kind === 'table' || value?.kind === 'function' ? value.kind : undefined;
}

const isConstant = (value: Expression | undefined): boolean =>
  value?.kind === 'constant' || (value?.kind === 'table' && value.isData);

const count = ({ words }: FunctionOutline, word: string): number => words.filter((each) => each === word).length;

/** Compares what the functions of two versions of a module assign. */
export class GainedFields {
  private readonly uses = new Map<FunctionOutline, FieldUse>();
  private knownConstructors: Set<FunctionOutline> | undefined = undefined;

  /** @param isUsedElsewhere Whether another module mentions a name. */
  constructor(
    private readonly olds: readonly FunctionOutline[],
    private readonly news: readonly FunctionOutline[],
    private readonly isUsedElsewhere: (name: ByteString) => boolean,
  ) {}

  /** @param successors What each old function has become. */
  find(successors: ReadonlyMap<FunctionOutline, FunctionOutline>): GainedField[] {
    const predecessors = new Map([...successors].map(([old, next]) => [next, old]));
    return this.news.flatMap((setter) => {
      const old = predecessors.get(setter);
      return old?.text === setter.text ? [] : this.gainedBy(setter, old);
    });
  }

  private gainedBy(setter: FunctionOutline, old: FunctionOutline | undefined): GainedField[] {
    const before = old ? this.useOf(old).writes : new Map<string, FieldWrite>();
    const { writes } = this.useOf(setter);
    // A field that has gone may have been renamed, and the new one must then have its value.
    const hasLost = [...before.keys()].some((key) => !writes.has(key));
    const gained: GainedField[] = [];
    for (const [key, write] of writes) {
      const [type, oldType] = [write, before.get(key)].map((each) => typeOf(each?.value));
      const isRetyped = type !== undefined && oldType !== undefined && type !== oldType;
      if (before.has(key) && !isRetyped) continue;
      if (gained.some((outer) => key.startsWith(`${keyOf(outer)}.`)) || !this.isNeeded(setter, write)) continue;
      const name = write.path.at(-1) as ByteString;
      const isSimple = write.isCertain && isConstant(write.value) && write.owner !== 'record' && !hasLost;
      const canBeFilled = isSimple && this.constructors.has(setter) && this.isSetOnlyBy(setter, name);
      if (type === 'nil' && !canBeFilled) continue;
      const root = write.owner === 'global' || write.owner === 'module' ? undefined : 'object.';
      const siblings = [...before].flatMap(([each, { path }]) => (root && each === root + path[0] ? path : []));
      gained.push({ ...write, setter, siblings, oldType: isRetyped ? oldType : undefined, canBeFilled });
    }
    return gained;
  }

  /** A constructor's field is needed if anything else mentions it, and any other if some code takes it for granted. */
  private isNeeded(setter: FunctionOutline, write: FieldWrite): boolean {
    if (write.value?.kind === 'constant' && write.value.value === undefined) return false;
    const name = write.path.at(-1) as ByteString;
    const others = this.news.filter((each) => each !== setter && each.words.includes(name));
    if (!this.constructors.has(setter)) {
      return write.owner !== 'record' && others.some((each) => this.useOf(each).assumed.has(keyOf(write)));
    }
    return others.length > 0 || (write.owner !== 'module' && this.isUsedElsewhere(name));
  }

  /** Whether the name is new, and setting an object up does no more with it than to assign it once. */
  private isSetOnlyBy(setter: FunctionOutline, name: ByteString): boolean {
    const inside = setter.children.reduce((sum, child) => sum + count(child, name), 0);
    if (count(setter, name) - inside !== 1 || this.olds.some(({ words }) => words.includes(name))) return false;
    return ![...this.calledFrom([setter])].some((each) => each !== setter && each.words.includes(name));
  }

  private get constructors(): ReadonlySet<FunctionOutline> {
    const isNamed = (each: FunctionOutline): boolean =>
      CONSTRUCTOR.test(lastName(each) ?? each.shape.replace(/^,/, ''));
    return (this.knownConstructors ??= this.calledFrom(this.news.filter(isNamed)));
  }

  /** These, and the functions of the module that they may call. */
  private calledFrom(roots: readonly FunctionOutline[]): Set<FunctionOutline> {
    const found = new Set(roots);
    for (const caller of found) {
      const { calls } = this.useOf(caller);
      for (const each of this.news) if (each.name && calls.has(lastName(each))) found.add(each);
    }
    return found;
  }

  private useOf(outline: FunctionOutline): FieldUse {
    const use = this.uses.get(outline) ?? new FieldUse(outline);
    this.uses.set(outline, use);
    return use;
  }
}
