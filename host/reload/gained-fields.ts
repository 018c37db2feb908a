import type { Expression } from '../../vm/syntax/tree.ts';
import type { ByteString } from '../../vm/vm.ts';
import { literalType } from './literal-type.ts';
import { groupBy } from './matching.ts';
import { FieldUse, type FieldWrite, keyOf } from './object-fields.ts';
import type { FunctionOutline } from './outline.ts';

/** The names of the functions that set an object up, and so may have run for one that is alive. */
const CONSTRUCTOR = /^_*(on_?)?(ctor|constructor|new|create|make|init|setup|enter|load)/i;
/** Those that have run for every object. `onEnter` or `loadMap` may be yet to run. */
const MAKER = /^_*(ctor|constructor|new|create|on_?create)$/i;
/** This counts as one of those if it set fields before, by which its objects can be told. */
const INITIALISER = /^_*init(ialize)?$/i;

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

/** A field of `self` that a method starts to take for granted, and that no function of its module assigns by name. */
export interface NewRead {
  readonly reader: FunctionOutline;
  readonly name: ByteString;
}

const lastName = ({ name }: FunctionOutline): string | undefined => name?.split('.').at(-1);

const isConstant = (value: Expression | undefined): boolean =>
  value?.kind === 'constant' || (value?.kind === 'table' && value.isData);

/** That, or the key of one that is written in a table constructor. */
const keyName = (outline: FunctionOutline): string => lastName(outline) ?? outline.shape.replace(/^,/, '');

const count = ({ words }: FunctionOutline, word: string): number => words.filter((each) => each === word).length;

/** Compares what the functions of two versions of a module assign. */
export class GainedFields {
  private readonly uses = new Map<FunctionOutline, FieldUse>();
  private readonly knownConstructors = new Map<readonly FunctionOutline[], Set<FunctionOutline>>();
  private readonly predecessors: ReadonlyMap<FunctionOutline, FunctionOutline>;
  /** The new functions whose text is not that of an old one. */
  private readonly edited: readonly FunctionOutline[];

  /**
   * @param successors What each old function has become.
   * @param isUsedElsewhere Whether another module mentions a name.
   */
  constructor(
    private readonly olds: readonly FunctionOutline[],
    private readonly news: readonly FunctionOutline[],
    successors: ReadonlyMap<FunctionOutline, FunctionOutline>,
    private readonly isUsedElsewhere: (name: ByteString) => boolean,
  ) {
    this.predecessors = new Map([...successors].map(([old, next]) => [next, old]));
    this.edited = news.filter((each) => this.predecessors.get(each)?.text !== each.text);
  }

  find(): GainedField[] {
    if (this.edited.length === 0) return [];
    return this.news.flatMap((setter) => {
      const old = this.predecessors.get(setter);
      // One that a constructor has only now started to call may not have run for a running object.
      if (old && this.constructors.has(setter) && !this.constructorsOf(this.olds).has(old))
        return this.gainedBy(setter, undefined);
      return old?.text === setter.text ? [] : this.gainedBy(setter, old);
    });
  }

  /**
   * A constructor may also gain a field by copying a table of defaults, or by calling another module. That shows only
   * in the methods that start to read it.
   * @param addedKeys Those that the edit has added to the module's tables.
   */
  newReads(addedKeys: ReadonlySet<unknown>): NewRead[] {
    const mentions = (all: readonly FunctionOutline[], name: ByteString): FieldUse[] =>
      all.filter(({ words }) => words.includes(name)).map((each) => this.useOf(each));
    return this.edited.flatMap((reader) =>
      [...this.useOf(reader).assumedOfSelf].flatMap((name) => {
        const key = keyOf({ owner: 'self', path: [name] });
        if (mentions(this.olds, name).some(({ assumed }) => assumed.has(key))) return [];
        if (mentions(this.news, name).some(({ writes }) => writes.has(key))) return [];
        // A name that nothing else has is a typo, which a restart would not cure.
        return addedKeys.has(name) || this.isUsedElsewhere(name) ? [{ reader, name }] : [];
      }),
    );
  }

  private gainedBy(setter: FunctionOutline, old: FunctionOutline | undefined): GainedField[] {
    const before = old ? this.useOf(old).writes : new Map<string, FieldWrite>();
    const { writes } = this.useOf(setter);
    // A field that has gone may have been renamed, and the new one must then have its value.
    const hasLost = [...before.keys()].some((key) => !writes.has(key));
    const gained: GainedField[] = [];
    for (const [key, write] of writes) {
      const [type, oldType] = [write, before.get(key)].map((each) => literalType(each?.value));
      const isRetyped = type !== undefined && oldType !== undefined && type !== oldType;
      if (before.has(key) && !isRetyped) continue;
      if (gained.some((outer) => key.startsWith(`${keyOf(outer)}.`)) || !this.isNeeded(setter, write)) continue;
      const name = write.path.at(-1) as ByteString;
      const holder = before.get(keyOf({ ...write, path: write.path.slice(0, -1) }));
      const hasSameLayout = !hasLost && (!holder || literalType(holder.value) === 'table');
      const isSimple = write.isCertain && isConstant(write.value) && ['self', 'instance'].includes(write.owner);
      const canBeFilled = isSimple && hasSameLayout && this.hasRun(setter) && this.isSetOnlyBy(setter, name);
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

  /** Whether the new code would have run a function for every object that is alive. */
  private hasRun(setter: FunctionOutline): boolean {
    const isMaker = (each: FunctionOutline): boolean => {
      const old = INITIALISER.test(keyName(each)) ? this.predecessors.get(each) : undefined;
      return old ? this.useOf(old).writes.size > 0 : MAKER.test(keyName(each));
    };
    return this.calledFrom(this.news.filter(isMaker), this.news, 'certainCalls').has(setter);
  }

  /** Whether the name is new, and setting an object up does no more with it than to assign it once. */
  private isSetOnlyBy(setter: FunctionOutline, name: ByteString): boolean {
    const inside = setter.children.reduce((sum, child) => sum + count(child, name), 0);
    if (count(setter, name) - inside !== 1 || this.olds.some(({ words }) => words.includes(name))) return false;
    return ![...this.calledFrom([setter], this.news)].some((each) => each !== setter && each.words.includes(name));
  }

  private get constructors(): ReadonlySet<FunctionOutline> {
    return this.constructorsOf(this.news);
  }

  private constructorsOf(version: readonly FunctionOutline[]): ReadonlySet<FunctionOutline> {
    const isNamed = (each: FunctionOutline): boolean => CONSTRUCTOR.test(keyName(each));
    const found = this.knownConstructors.get(version) ?? this.calledFrom(version.filter(isNamed), version);
    this.knownConstructors.set(version, found);
    return found;
  }

  /** These, and the functions of the module that they may call. */
  private calledFrom(
    roots: readonly FunctionOutline[],
    version: readonly FunctionOutline[],
    calls: 'calls' | 'certainCalls' = 'calls',
  ): Set<FunctionOutline> {
    const found = new Set(roots);
    const named = groupBy(version, lastName);
    for (const caller of found) {
      for (const name of this.useOf(caller)[calls]) for (const each of named.get(name as string) ?? []) found.add(each);
    }
    return found;
  }

  private useOf(outline: FunctionOutline): FieldUse {
    const use = this.uses.get(outline) ?? new FieldUse(outline);
    this.uses.set(outline, use);
    return use;
  }
}
