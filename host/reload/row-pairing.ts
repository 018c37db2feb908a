import type { Reflection } from '../../vm/reflection.ts';
import { isReference } from '../../vm/values.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue, Vm } from '../../vm/vm.ts';
import type { FunctionOutline } from './outline.ts';
import { extend, type Path } from './path.ts';
import { RowValues } from './row-values.ts';
import { type Row, type RowChanges, RowMatcher } from './rows.ts';
import type { ModuleVersion } from './version.ts';

/** How many of the tables inside another are counted to tell its size. */
const MAX_COUNTED = 200;

/** A running row that has given way to a new one, though that may be the same row edited. */
export interface ReplacedRow {
  readonly label: ByteString;
  /** Itself, and the tables inside it. */
  readonly tables: readonly LuaTable[];
  /** Whether the game had changed it. */
  readonly isChanged: boolean;
}

/** What this needs of the pairing that it is a part of. */
interface Pairs {
  link(old: LuaValue, next: LuaValue, live: LuaValue, path: Path): void;
  isPaired(value: LuaValue): boolean;
}

/** Pairs the rows of a module's lists, and remembers those that it could not. */
export class RowPairing {
  /** The lists whose rows the edit moves, adds or removes, and that the game has put in another order. */
  readonly rearranged: ByteString[] = [];
  /** The rows that their lists left unpaired, and their tables. Neither an alias nor another row may pair them. */
  readonly unpaired = new Set<LuaValue>();
  private readonly unsure: { label: ByteString; old: LuaValue; live: LuaValue }[] = [];
  private readonly values: RowValues;
  private readonly matcher: RowMatcher;

  constructor(
    private readonly vm: Vm,
    private readonly reflection: Reflection,
    private readonly base: ModuleVersion,
    private readonly next: ModuleVersion,
    private readonly successors: ReadonlyMap<FunctionOutline, FunctionOutline>,
    private readonly pairs: Pairs,
  ) {
    const isOwn = (value: LuaValue): boolean => base.isNew(value) || next.isNew(value);
    this.values = new RowValues(vm, { isOwn, lineageOf: (value) => this.lineageOf(value as LuaFunction) });
    this.matcher = new RowMatcher(vm, this.values);
  }

  /** Pairs the rows of one table. It gives the keys that hold one, and the series whose rows the game has moved. */
  link(
    old: LuaTable,
    next: LuaTable,
    table: LuaTable | undefined,
    path: Path,
  ): { rowKeys: Set<LuaValue>; reordered: Set<ByteString | undefined> } {
    const { matcher, vm } = this;
    const before = matcher.rowsOf(old, (value) => this.base.isNew(value));
    const after = matcher.rowsOf(next, (value) => this.next.isNew(value));
    const [rowKeys, reordered] = [new Set<LuaValue>(after.get('')?.map(({ key }) => key)), new Set<ByteString>()];
    let lives: Map<ByteString, Row[]> | undefined;
    for (const [series, olds] of before) {
      const news = after.get(series) ?? [];
      // Keys such as `button1` and `vec2` are names, unless one of several such rows moves or goes.
      const areSeveral = news.length > 0 && olds.length + news.length > 2;
      if (series && (!areSeveral || matcher.keepsKeys(olds, news))) continue;
      for (const { key } of [...olds, ...news]) rowKeys.add(key);
      const changes = matcher.compare(olds, news, matcher.isList(old, series) || matcher.isList(next, series));
      lives ??= table && matcher.rowsOf(table, () => true);
      const running = matcher.findRunning(olds, lives?.get(series) ?? []);
      this.linkRows([...olds, ...news], changes, running, path);
      if (![...running].some(([row, live]) => row.key !== live.key)) continue;
      reordered.add(series);
      const isRearranged = olds.length !== news.length || olds.some((row) => changes.pairs.get(row)?.key !== row.key);
      if (isRearranged && vm.length(table as LuaTable) === vm.length(old)) this.rearranged.push(path.label);
    }
    return { rowKeys, reordered };
  }

  private linkRows(
    all: readonly Row[],
    { pairs, unsure }: RowChanges,
    running: ReadonlyMap<Row, Row>,
    path: Path,
  ): void {
    for (const [row, { key, value }] of pairs)
      this.pairs.link(row.value, value, running.get(row)?.value, extend(path, key));
    for (const row of unsure) {
      this.unsure.push({ label: extend(path, row.key).label, old: row.value, live: running.get(row)?.value });
    }
    for (const { value } of all.filter((row) => this.isOpen(row.value))) {
      const tables = this.values.tablesIn(value, (each) => this.isOpen(each) && !this.unpaired.has(each));
      for (const each of tables) this.unpaired.add(each);
    }
  }

  /** About how many unpaired tables an unpaired one leads to. */
  sizeOf(table: LuaValue): number {
    return this.isOpen(table) ? this.values.tablesIn(table, (each) => this.isOpen(each), MAX_COUNTED).length : 0;
  }

  replaced(): ReplacedRow[] {
    const left = this.unsure.filter(({ old, live }) => this.isOpen(old) && this.vm.isTable(live));
    return left.map(({ label, old, live }) => ({
      label,
      tables: this.values.counterparts(old, live, (table) => this.isOpen(table)),
      isChanged: !this.values.isUntouched(old, live),
    }));
  }

  private isOpen(value: LuaValue): boolean {
    return !this.pairs.isPaired(value) && (this.base.isNew(value) || this.next.isNew(value));
  }

  /** A closure that a factory made is known by the constants that it was made with. */
  private lineageOf(closure: LuaFunction): string {
    const old = this.base.sites.get(closure);
    const site = old ? this.successors.get(old) : this.next.sites.get(closure);
    if (old || site) return `function ${site?.site ?? `once ${old?.site}`}`;
    const values = this.reflection.capturesOf(closure).map((capture) => this.reflection.read(capture));
    return JSON.stringify(values.filter((value) => !isReference(value)));
  }
}
