import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import { groupBy, Matching } from './matching.ts';

/** The fields that say which row is which, the surest first. */
const ID_FIELDS = [/^_*id$/i, /^(key|uid|uuid|guid)$/i];
const NAME_FIELD = /^(name|__cname)$/i;
/** Such as `itemId`. It may be the row's own, or refer to another table. */
const REFERENCE_FIELD = /(_id|_ID|[a-z]Id|[a-z]ID)$/;
/** How far into a row a comparison looks. */
const MAX_DEPTH = 6;

/** A table or a function under a numbered key. */
export interface Row {
  readonly key: number | ByteString;
  readonly value: LuaValue;
}

/** A converter from JSON or a spreadsheet may write numbers as strings. */
export const isNumbered = (key: LuaValue): key is number | ByteString =>
  typeof key === 'number' || (typeof key === 'string' && key.charCodeAt(0) <= 57 && /^\d+$/.test(key));

export interface RowChanges {
  /** From old to new. */
  readonly pairs: ReadonlyMap<Row, Row>;
  /** Old rows that may have been edited, or may have been replaced by others. */
  readonly unsure: readonly Row[];
}

/** What the matcher must be told of the module's versions. */
export interface RowSource {
  /** Whether the module's top level made a value. Any other is known by its identity. */
  isOwn(value: LuaValue): boolean;
  /** The same for the two versions of one of its functions. */
  lineageOf(value: LuaValue): string;
}

/** Whether the numbers count up by one, so that an insertion may have renumbered them. */
function areConsecutive(ids: readonly unknown[]): boolean {
  const numbers = ids.map(Number).sort((a, b) => a - b);
  return numbers.every((each, i) => each === numbers[0] + i);
}

/**
 * Tells which row of a list is which after an edit, by what the rows hold and never by their position alone. It leaves
 * a row unpaired when in doubt, so that one which a script holds never turns into another.
 */
export class RowMatcher {
  private readonly ids = new Map<unknown, string>();
  /** By depth. They keep the work linear where rows refer to one another. */
  private readonly contents = Array.from({ length: MAX_DEPTH }, () => new Map<LuaValue, string>());
  private readonly innerLabels = Array.from({ length: MAX_DEPTH }, () => new Map<LuaValue, string>());

  constructor(
    private readonly vm: Vm,
    private readonly source: RowSource,
  ) {}

  /** @param isRow Which of its tables and functions count. */
  rowsOf(table: LuaTable, isRow: (value: LuaValue) => boolean): Row[] {
    const { vm } = this;
    const rows: Row[] = [];
    vm.forEach(table, (key, value) => {
      if ((vm.isTable(value) || vm.isFunction(value)) && isNumbered(key) && isRow(value)) rows.push({ key, value });
    });
    return rows;
  }

  /** Whether its numbered keys count up from 0 or 1. */
  isList(table: LuaTable): boolean {
    const keys: number[] = [];
    this.vm.forEach(table, (key) => isNumbered(key) && keys.push(Number(key)));
    return keys.some((key) => key === 0 || key === 1) && areConsecutive(keys);
  }

  /** A row and the tables that it leads to, as far as `accepts` lets it. */
  tablesIn(row: LuaValue, accepts: (table: LuaTable) => boolean, limit = Infinity): LuaTable[] {
    const { vm } = this;
    const found = new Set(vm.isTable(row) ? [row] : []);
    for (const table of found) {
      if (found.size < limit) vm.forEach(table, (_, value) => vm.isTable(value) && accepts(value) && found.add(value));
    }
    return [...found];
  }

  /** The running tables that stand where an old row and its own tables do. */
  counterparts(old: LuaValue, live: LuaValue, accepts: (table: LuaTable) => boolean): LuaTable[] {
    const { vm } = this;
    const found = new Map(vm.isTable(old) && vm.isTable(live) ? [[old, live]] : []);
    for (const [table, running] of found) {
      vm.forEach(table, (key, value) => {
        const held = vm.rawGet(running, key);
        if (vm.isTable(value) && vm.isTable(held) && accepts(value) && !found.has(value)) found.set(value, held);
      });
    }
    return [...found.values()];
  }

  /** Whether a running row is just what the old source made. */
  isUntouched(old: LuaValue, live: LuaValue): boolean {
    return this.isWithin(old, live, MAX_DEPTH, true);
  }

  /** @param isList Whether the keys are positions. Otherwise each is its row's id. */
  compare(olds: readonly Row[], news: readonly Row[], isList: boolean): RowChanges {
    const matching = new Matching(olds, news);
    const idField = this.keyField(ID_FIELDS, olds, news);
    const nameField = this.keyField([NAME_FIELD], olds, news);
    const nameOf = (value: LuaValue): unknown =>
      nameField ? this.field(value, nameField) : this.labels(value, (key) => key !== idField) || undefined;
    const contentOf = ({ value }: Row): string => this.content(value, MAX_DEPTH, idField);
    const idOf = idField ? ({ value }: Row) => this.field(value, idField) : isList ? undefined : ({ key }: Row) => key;

    const atKey = new Map(news.map((row) => [row.key, row]));
    for (const old of olds) {
      const next = atKey.get(old.key);
      if (next && this.areEqual(old.value, next.value, MAX_DEPTH)) matching.pair(old, next);
    }
    if (idOf) {
      const isRenumbered = this.renumbering(matching, idOf, ({ value }) => nameOf(value), contentOf);
      matching.byUnique(idOf, (old, next) => !isRenumbered(old, next));
    } else {
      matching.byEqual(contentOf);
      matching.byUnique(({ value }) => nameOf(value));
    }

    const [ids, names] = [idOf, ({ value }: Row) => nameOf(value)].map((keyOf) =>
      groupBy(matching.newsLeft, keyOf ?? (() => undefined)),
    );
    const mayRemain = (old: Row): boolean => !idOf || ids.has(idOf(old)) || names.has(nameOf(old.value));
    return {
      pairs: matching.pairs,
      unsure: matching.isDone ? [] : [...matching.oldsLeft].filter(mayRemain),
    };
  }

  /** The running row for each that the old source made. The game may have sorted them, and added to their fields. */
  findRunning(olds: readonly Row[], table: LuaTable): Map<Row, Row> {
    const { vm } = this;
    const lives = this.rowsOf(table, () => true);
    const matching = new Matching(olds, lives);
    const atKey = new Map(lives.map((row) => [row.key, row]));
    const pairInPlace = (accepts: (old: LuaValue, live: LuaValue) => boolean): void => {
      for (const old of matching.oldsLeft) {
        const live = atKey.get(old.key);
        if (live && accepts(old.value, live.value)) matching.pair(old, live);
      }
    };
    pairInPlace((old, live) => this.isWithin(old, live));
    if (matching.isDone) return matching.pairs;

    const columns = new Set<LuaValue>();
    for (const { value } of matching.oldsLeft) if (vm.isTable(value)) vm.forEach(value, (key) => columns.add(key));
    const keyField = this.keyField([...ID_FIELDS, NAME_FIELD], olds);
    const identityOf = ({ value }: Row): unknown =>
      keyField ? this.field(value, keyField) : this.labels(value, (key) => columns.has(key)) || undefined;
    matching.byUnique(identityOf);
    matching.byEqual(({ value }) => [...columns].map((key) => this.scalar(this.field(value, key))).join());
    const isInOrder = [...matching.pairs].every(([old, live]) => old.key === live.key);
    if (isInOrder && olds.length === lives.length) pairInPlace(() => true);
    return matching.pairs;
  }

  /** A test of whether an id has passed from one row to another, as when a sheet's ids are its line numbers. */
  private renumbering(
    matching: Matching<Row>,
    idOf: (row: Row) => unknown,
    nameOf: (row: Row) => unknown,
    contentOf: (row: Row) => string,
  ): (old: Row, next: Row) => boolean {
    /** Whether what one of two rows had is now, or was, in another row that has changed too. */
    const moved = (keyOf: (row: Row) => unknown) => {
      const [olds, news] = [[...matching.oldsLeft], [...matching.newsLeft]];
      let keys: Set<unknown>[] | undefined;
      return (old: Row, next: Row): boolean => {
        keys ??= [olds, news].map((rows) => new Set(groupBy(rows, keyOf).keys()));
        return keys[1].has(keyOf(old)) || keys[0].has(keyOf(next));
      };
    };
    const [nameMoved, contentMoved] = [moved(nameOf), moved(contentOf)];
    let isCounted: boolean | undefined;
    return (old, next) => {
      const [before, after] = [nameOf(old), nameOf(next)];
      if (before !== after ? nameMoved(old, next) : before !== undefined) return before !== after;
      if (!(isCounted ??= areConsecutive(matching.olds.map(idOf)))) return false;
      if (before !== after) return this.sharedPart(old.value, next.value) < 0.5;
      return contentOf(old) !== contentOf(next) && contentMoved(old, next);
    };
  }

  /** A field that every row has, each with a value of its own. */
  private keyField(patterns: readonly RegExp[], ...versions: readonly (readonly Row[])[]): ByteString | undefined {
    const keys: ByteString[] = [];
    const first = versions[0][0]?.value;
    if (this.vm.isTable(first)) this.vm.forEach(first, (key) => typeof key === 'string' && keys.push(key));
    const isUniqueIn = (key: ByteString, rows: readonly Row[]): boolean => {
      const values = new Set(rows.map(({ value }) => this.field(value, key)));
      return values.size === rows.length && !values.has(undefined) && ![...values].some(isReference);
    };
    return patterns
      .flatMap((pattern) => keys.filter((key) => pattern.test(key)))
      .find((key) => versions.every((rows) => isUniqueIn(key, rows)));
  }

  private field(row: LuaValue, key: LuaValue): LuaValue {
    return this.vm.isTable(row) ? this.vm.rawGet(row, key) : undefined;
  }

  /** The part of an old row's fields, beside one that has changed and its id, that have their values still. */
  private sharedPart(old: LuaValue, next: LuaValue): number {
    let [shared, all] = [0, -1];
    if (!this.vm.isTable(old)) return 0;
    this.vm.forEach(old, (key, value) => {
      if (ID_FIELDS.some((pattern) => typeof key === 'string' && pattern.test(key))) return;
      all++;
      if (this.areEqual(value, this.field(next, key), MAX_DEPTH)) shared++;
    });
    return all > 0 ? shared / all : 1;
  }

  /** What names a row that has no id: its strings, ids and functions, or failing those, those of its tables. */
  private labels(row: LuaValue, counts: (key: LuaValue) => boolean, depth = MAX_DEPTH): string {
    const { vm, source } = this;
    if (!vm.isTable(row)) return vm.isFunction(row) && source.isOwn(row) ? source.lineageOf(row) : '';
    const [own, inner] = [[] as string[], [] as (() => string)[]];
    vm.forEach(row, (key, value) => {
      if (isReference(key) || !counts(key)) return;
      const isId = typeof key === 'string' && (REFERENCE_FIELD.test(key) || ID_FIELDS[0].test(key));
      if (typeof value === 'string' || (isId && typeof value === 'number')) own.push(`${key}=${this.scalar(value)}`);
      else if (isReference(value) && depth > 0 && (depth === MAX_DEPTH || source.isOwn(value))) {
        inner.push(() =>
          this.remembered(this.innerLabels[depth - 1], value, () => this.labels(value, () => true, depth - 1)),
        );
      }
    });
    return (own.length > 0 ? own : inner.map((labelsOf) => labelsOf()).filter(Boolean)).sort().join();
  }

  private scalar(value: LuaValue): string {
    return isReference(value) ? this.vm.typeOf(value) : JSON.stringify(value ?? null);
  }

  /** The same for rows that hold the same. */
  private content(value: LuaValue, depth: number, except?: LuaValue): string {
    const { vm, source } = this;
    if (!isReference(value)) return this.scalar(value);
    if (!source.isOwn(value)) return this.identify(value);
    if (vm.isFunction(value)) return source.lineageOf(value);
    if (!vm.isTable(value) || depth === 0) return vm.typeOf(value);
    const fields: string[] = [];
    const inner = (each: LuaValue): string =>
      vm.isTable(each)
        ? this.remembered(this.contents[depth - 1], each, () => this.content(each, depth - 1))
        : this.content(each, 0);
    vm.forEach(value, (key, each) => key !== except && fields.push(`${this.scalar(key)}=${inner(each)}`));
    return `{${fields.sort().join()}}`;
  }

  /** A short text that stands for a value or for a longer text. */
  private identify(thing: unknown): string {
    if (!this.ids.has(thing)) this.ids.set(thing, `#${this.ids.size}`);
    return this.ids.get(thing) as string;
  }

  private remembered(known: Map<LuaValue, string>, value: LuaValue, describe: () => string): string {
    if (!known.has(value)) {
      const text = describe();
      known.set(value, text && this.identify(text));
    }
    return known.get(value) as string;
  }

  /** Whether the two versions made the same. It is quicker than to compare `content`, and gives up on a cycle. */
  private areEqual(old: LuaValue, next: LuaValue, depth: number): boolean {
    const { vm, source } = this;
    if (!isReference(old) || old === next) return Object.is(old, next);
    if (!source.isOwn(old) || !source.isOwn(next) || vm.typeOf(old) !== vm.typeOf(next)) return false;
    if (vm.isFunction(old)) return source.lineageOf(old) === source.lineageOf(next);
    if (!vm.isTable(old) || !vm.isTable(next)) return true;
    let isEqual = depth > 0;
    vm.forEach(old, (key, value) => (isEqual &&= this.areEqual(value, vm.rawGet(next, key), depth - 1)));
    if (isEqual) vm.forEach(next, (key) => (isEqual &&= vm.rawGet(old, key) !== undefined));
    return isEqual;
  }

  /** Whether a running value has all that the old source put in it and, if `isExact`, no more. */
  isWithin(old: LuaValue, live: LuaValue, depth = MAX_DEPTH, isExact = false): boolean {
    const { vm } = this;
    if (!isReference(old) || !this.source.isOwn(old)) return Object.is(old, live);
    if (!vm.isTable(old) || !vm.isTable(live)) return vm.typeOf(old) === vm.typeOf(live);
    let isWithin = depth > 0;
    vm.forEach(old, (key, value) => (isWithin &&= this.isWithin(value, vm.rawGet(live, key), depth - 1, isExact)));
    if (isExact) vm.forEach(live, (key) => (isWithin &&= vm.rawGet(old, key) !== undefined));
    return isWithin;
  }
}
