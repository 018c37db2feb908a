import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import { groupBy, Matching } from './matching.ts';
import { ID_FIELDS, type RowValues } from './row-values.ts';

const NAME_FIELD = /^(name|__cname)$/i;

/** A table or a function under a numbered key. */
export interface Row {
  readonly key: number | ByteString;
  /** The number in its key. */
  readonly number: number;
  readonly value: LuaValue;
}

/**
 * What stands before the number that a key ends in, such as `row` in `row12`. The keys that share it are one series.
 * It is empty for a plain number, which a converter from JSON or a spreadsheet may write as a string.
 */
export function seriesOf(key: LuaValue): ByteString | undefined {
  if (typeof key !== 'string') return typeof key === 'number' ? '' : undefined;
  let end = key.length;
  while (key[end - 1] >= '0' && key[end - 1] <= '9') end--;
  return end < key.length ? key.slice(0, end) : undefined;
}

const numberIn = (key: Row['key'], series: ByteString): number =>
  Number(series ? String(key).slice(series.length) : key);

export interface RowChanges {
  /** From old to new. */
  readonly pairs: ReadonlyMap<Row, Row>;
  /** Old rows that may have been edited, or may have been replaced by others. */
  readonly unsure: readonly Row[];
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
  constructor(
    private readonly vm: Vm,
    private readonly values: RowValues,
  ) {}

  /**
   * By series. A function under a name is no row.
   * @param isRow Which of its tables and functions count.
   */
  rowsOf(table: LuaTable, isRow: (value: LuaValue) => boolean): Map<ByteString, Row[]> {
    const { vm } = this;
    const rows = new Map<ByteString, Row[]>();
    vm.forEach(table, (key, value) => {
      const series = vm.isTable(value) || vm.isFunction(value) ? seriesOf(key) : undefined;
      if (series === undefined || (series && !vm.isTable(value)) || !isRow(value)) return;
      const row = { key: key as Row['key'], number: numberIn(key as Row['key'], series), value };
      if (!rows.get(series)?.push(row)) rows.set(series, [row]);
    });
    return rows;
  }

  /** Whether the keys of a series count up from 0 or 1. */
  isList(table: LuaTable, series: ByteString): boolean {
    const keys: number[] = [];
    this.vm.forEach(table, (key) => seriesOf(key) === series && keys.push(numberIn(key as Row['key'], series)));
    return keys.some((key) => key === 0 || key === 1) && areConsecutive(keys);
  }

  /** @param isList Whether the keys are positions. Otherwise each is its row's id. */
  compare(olds: readonly Row[], news: readonly Row[], isList: boolean): RowChanges {
    const matching = new Matching(olds, news);
    const idField = this.keyField(ID_FIELDS, olds, news);
    // Only an insertion or a removal renumbers rows, and then a name such as `item_7` passes to another with the number.
    const numbered = new Set(olds.length === news.length ? [] : this.numberedFields([...olds, ...news], idField));
    const named = this.keyField([NAME_FIELD], olds, news);
    const nameField = numbered.has(named) ? undefined : named;
    numbered.add(idField);
    const nameOf = (value: LuaValue): unknown =>
      nameField
        ? this.values.field(value, nameField)
        : this.values.labels(value, (key) => !numbered.has(key)) || undefined;
    const contentOf = ({ value }: Row): string => this.values.content(value, numbered);
    const idOf = idField
      ? ({ value }: Row) => this.values.field(value, idField)
      : isList
        ? undefined
        : ({ number }: Row) => number;

    const atKey = new Map(news.map((row) => [row.key, row]));
    for (const old of olds) {
      const next = atKey.get(old.key);
      if (next && this.values.areEqual(old.value, next.value)) matching.pair(old, next);
    }
    if (idOf) {
      const isRenumbered = this.renumbering(matching, idOf, ({ value }) => nameOf(value), contentOf);
      matching.byUnique(idOf, (old, next) => !isRenumbered(old, next));
    } else {
      matching.byEqual(contentOf);
      matching.byUnique(({ value }) => nameOf(value));
    }

    const names = groupBy(matching.newsLeft, ({ value }) => nameOf(value));
    const ids = groupBy<Row, unknown>(matching.newsLeft, (row) => idOf?.(row));
    const mayRemain = (old: Row): boolean => !idOf || ids.has(idOf(old)) || names.has(nameOf(old.value));
    return {
      pairs: matching.pairs,
      unsure: matching.isDone ? [] : [...matching.oldsLeft].filter(mayRemain),
    };
  }

  /** Whether every old row is still under its key, as far as can be told. */
  keepsKeys(olds: readonly Row[], news: readonly Row[]): boolean {
    const { pairs } = this.compare(olds, news, false);
    return olds.every((old) => pairs.get(old)?.key === old.key);
  }

  /** The running row for each that the old source made. The game may have sorted them, and added to their fields. */
  findRunning(olds: readonly Row[], lives: readonly Row[]): Map<Row, Row> {
    const { vm } = this;
    const matching = new Matching(olds, lives);
    const atKey = new Map(lives.map((row) => [row.key, row]));
    const pairInPlace = (accepts: (old: LuaValue, live: LuaValue) => boolean): void => {
      for (const old of matching.oldsLeft) {
        const live = atKey.get(old.key);
        if (live && accepts(old.value, live.value)) matching.pair(old, live);
      }
    };
    pairInPlace((old, live) => this.values.isWithin(old, live));
    if (matching.isDone) return matching.pairs;

    const columns = new Set<LuaValue>();
    for (const { value } of matching.oldsLeft) if (vm.isTable(value)) vm.forEach(value, (key) => columns.add(key));
    const keyField = this.keyField([...ID_FIELDS, NAME_FIELD], olds);
    const identityOf = ({ value }: Row): unknown =>
      keyField ? this.values.field(value, keyField) : this.values.labels(value, (key) => columns.has(key)) || undefined;
    matching.byUnique(identityOf);
    matching.byEqual(({ value }) =>
      [...columns].map((key) => this.values.scalar(this.values.field(value, key))).join(),
    );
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
      if (before === after && before !== undefined) return false;
      if (before !== after && nameMoved(old, next)) return true;
      if (!(isCounted ??= areConsecutive(matching.olds.map(idOf)))) return false;
      if (before !== after) return this.values.sharedPart(old.value, next.value) < 0.5;
      return contentOf(old) !== contentOf(next) && contentMoved(old, next);
    };
  }

  /** The fields that in every row are a string with its number in it: its id, or else its key. */
  private numberedFields(rows: readonly Row[], idField: ByteString | undefined): LuaValue[] {
    const { vm, values } = this;
    const keys: LuaValue[] = [];
    if (vm.isTable(rows[0].value)) vm.forEach(rows[0].value, (key) => keys.push(key));
    const hasNumber = (key: LuaValue, { number, value }: Row): boolean => {
      const [text, id] = [values.field(value, key), idField ? Number(values.field(value, idField)) : number];
      return typeof text === 'string' && (text.match(/\d+/g) ?? []).some((digits) => Number(digits) === id);
    };
    return keys.filter((key) => rows.every((row) => hasNumber(key, row)));
  }

  /** A field that every row has, each with a value of its own. */
  private keyField(patterns: readonly RegExp[], ...versions: readonly (readonly Row[])[]): ByteString | undefined {
    const keys: ByteString[] = [];
    const first = versions[0][0]?.value;
    if (this.vm.isTable(first)) this.vm.forEach(first, (key) => typeof key === 'string' && keys.push(key));
    const isUniqueIn = (key: ByteString, rows: readonly Row[]): boolean => {
      const values = new Set(rows.map(({ value }) => this.values.field(value, key)));
      return values.size === rows.length && !values.has(undefined) && ![...values].some(isReference);
    };
    return patterns
      .flatMap((pattern) => keys.filter((key) => pattern.test(key)))
      .find((key) => versions.every((rows) => isUniqueIn(key, rows)));
  }
}
