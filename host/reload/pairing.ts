import type { Binder } from '../../bindings/tolua/binder.ts';
import { type Capture, type Definition, ENVIRONMENT } from '../../vm/reflection.ts';
import type { LuaVariable, Place, Reflection } from '../../vm/reflection.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue } from '../../vm/vm.ts';
import { placeholderOf } from './dry-run.ts';
import type { FunctionOutline } from './outline.ts';
import { extend, NO_PATH, type Path, pathOf } from './path.ts';
import { RowPairing } from './row-pairing.ts';
import { seriesOf } from './rows.ts';
import { type Assignment, uniqueBy, type ModuleVersion } from './version.ts';

/** A place in the running game, with what the old and the new source put there. */
export interface Slot extends Path {
  readonly place: Place;
  readonly old: LuaValue;
  readonly next: LuaValue;
  /** Whether it holds the game's state, whatever its value is now. */
  readonly isState: boolean;
  /** Whether it lies in something that the module did not make. */
  readonly isOutside: boolean;
  /** Whether it is a numbered key with a row, which may have come from another key. */
  readonly isRow: boolean;
}

type Entity = LuaValue | LuaVariable;

/** What the old version and the new one assign to one place. */
type Sides = (Assignment | undefined)[];

const METATABLE = Symbol('metatable');

function addressOf(place: Place): [object, unknown] {
  if ('table' in place) return [place.table, place.key];
  return 'variable' in place ? [place.variable, undefined] : [place.metatableOf, METATABLE];
}

/**
 * Finds which table, function and variable of the new version is which of the old, and which of the running game. It
 * goes by name first, and then outwards by key, nearest first; the rows of a list go by what they hold. It changes nothing.
 */
export class Pairing {
  readonly slots: Slot[] = [];
  /** Pairs of functions, with the label that they were found under. */
  readonly functions: { old: LuaFunction; next: LuaFunction; label: ByteString }[] = [];
  readonly rows: RowPairing;
  private readonly olds = new Map<Entity, Entity>();
  private readonly paired = new Set<Entity>();
  private readonly lives = new Map<Entity, Entity>();
  private readonly claimed = new Set<Entity>();
  private readonly assigned = new Set<LuaVariable>();
  private readonly queue: (() => void)[] = [];
  /** Links by an alias, which wait until every table has been looked for in its own place. */
  private readonly deferred: { old: LuaValue; link: () => void }[] = [];

  constructor(
    private readonly lua: Binder,
    private readonly reflection: Reflection,
    running: readonly Definition[],
    private readonly base: ModuleVersion,
    private readonly next: ModuleVersion,
    private readonly successors: ReadonlyMap<FunctionOutline, FunctionOutline>,
  ) {
    const pairs = { link: this.link.bind(this), isPaired: this.isPaired.bind(this) };
    this.rows = new RowPairing(lua.vm, reflection, base, next, successors, pairs);
    this.findRunning(running);
    const [oldNames, newNames] = [base.namedFunctions(), next.namedFunctions()];
    for (const [name, closure] of newNames) this.link(oldNames.get(name), closure, undefined, pathOf(name));
    this.linkLocals();
    this.linkAssignments();
    this.explore();
    this.linkSameNames();
    this.linkRenamed(oldNames, newNames);
    this.explore();
  }

  /** Pairs what two versions of one effect were given. */
  linkArguments(olds: readonly LuaValue[], news: readonly LuaValue[]): void {
    news.forEach((value, i) => this.link(olds[i], value, undefined, NO_PATH));
    this.explore();
  }

  /** The running counterpart of something of the new version. */
  liveOf<T extends Entity>(entity: T): T | undefined {
    return this.lives.get(this.olds.get(entity)) as T | undefined;
  }

  isPaired(entity: Entity): boolean {
    return this.paired.has(entity);
  }

  isEdited({ old, next }: Slot): boolean {
    return !Object.is(old, next) && (old === undefined || this.olds.get(next) !== old);
  }

  /** Whether a running value is still what the old version put in its place. */
  isOriginal(live: LuaValue, old: LuaValue): boolean {
    const { vm } = this.lua;
    if (!this.base.isNew(old)) return Object.is(live, old);
    if (this.lives.has(old)) return this.lives.get(old) === live;
    if (vm.typeOf(live) !== vm.typeOf(old) || this.claimed.has(live)) return false;
    return !vm.isFunction(old) || this.reflection.originOf(old) === this.reflection.originOf(live as LuaFunction);
  }

  private explore(): void {
    for (const step of this.queue) step();
    this.queue.length = 0;
    if (this.deferred.length === 0) return;
    // A table that holds another is the larger, and must go first.
    const sized = this.deferred.splice(0).map(({ old, link }) => ({ link, size: this.rows.sizeOf(old) }));
    for (const { link } of sized.sort((a, b) => b.size - a.size)) {
      link();
      this.explore();
    }
  }

  /** The old version is the running source, so the same keyword made both functions. */
  private findRunning(running: readonly Definition[]): void {
    const bySite = new Map<number, LuaFunction[]>();
    for (const { site, closure } of running.toReversed()) {
      if (!bySite.get(site)?.push(closure)) bySite.set(site, [closure]);
    }
    for (const { site, closure } of this.base.definitions) {
      const live = bySite.get(site)?.pop();
      if (live) this.claimFunction(closure, live);
    }
  }

  private claim(old: Entity, live: Entity): void {
    this.lives.set(old, live);
    this.claimed.add(live);
  }

  private claimFunction(old: LuaFunction, live: LuaFunction): void {
    this.claim(old, live);
    const running = this.reflection.capturesOf(live);
    this.reflection.capturesOf(old).forEach(({ variable }, i) => {
      if (running[i] && !this.lives.has(variable)) this.claim(variable, running[i].variable);
    });
  }

  /** A local that merely names the same table as another goes last, so that each table is paired by its own name. */
  private linkLocals(): void {
    const holders = new Map<LuaValue, number>();
    const [olds, news] = [this.base, this.next].map(({ definitions }) => {
      const captures = definitions.flatMap(({ closure }) => this.noteCaptures(closure));
      const distinct = [...new Map(captures.map((capture) => [capture.variable, capture])).values()];
      for (const value of distinct.map((capture) => this.reflection.read(capture))) {
        holders.set(value, (holders.get(value) ?? 0) + 1);
      }
      return uniqueBy(distinct, (capture) => [capture.name, capture]);
    });
    const rank = (pair: Capture[]): number =>
      pair.reduce((sum, each) => sum + (holders.get(this.reflection.read(each)) ?? 0) + Number(each.assigned), 0);
    const pairs = [...news].flatMap(([name, capture]) =>
      olds.has(name) ? [[olds.get(name) as Capture, capture]] : [],
    );
    for (const [old, next] of pairs.sort((a, b) => rank(a) - rank(b))) this.linkVariables(old, next, pathOf(next.name));
  }

  private noteCaptures(closure: LuaFunction): readonly Capture[] {
    const captures = this.reflection.capturesOf(closure);
    for (const { variable, assigned } of captures) if (assigned) this.assigned.add(variable);
    return captures;
  }

  private linkVariables(old: Capture, next: Capture, path: Path): void {
    if (old.variable === next.variable || !this.pair(old.variable, next.variable)) return;
    const variable = this.lives.get(old.variable) as LuaVariable | undefined;
    const isState = this.assigned.has(old.variable) && this.assigned.has(next.variable);
    const [before, after] = [old, next].map((capture) => this.reflection.read(capture));
    const place = variable && { variable, name: next.name };
    this.addSlot(place, before, after, next.name === ENVIRONMENT ? NO_PATH : path, isState);
  }

  /** Functions that share a name and are stored nowhere, as when one is defined twice, are paired in their order. */
  private linkSameNames(): void {
    const left = [...this.base.sites].filter(([closure, { name }]) => name && !this.paired.has(closure));
    for (const [closure, { name }] of this.next.sites) {
      const at = this.paired.has(closure) ? -1 : left.findIndex(([, site]) => site.name === name);
      if (at >= 0) this.link(left.splice(at, 1)[0][0], closure, undefined, pathOf(name ?? ''));
    }
  }

  private linkRenamed(olds: ReadonlyMap<string, LuaFunction>, news: ReadonlyMap<string, LuaFunction>): void {
    for (const old of olds.values()) {
      const name = this.successors.get(this.base.sites.get(old) as FunctionOutline)?.name;
      if (name !== undefined) this.link(old, news.get(name), undefined, pathOf(name));
    }
  }

  private linkAssignments(): void {
    const { vm } = this.lua;
    /** The rows that each version puts in a table that it did not make, as after `Items = Items or {}`. */
    const lists = new Map<LuaTable, { sides: LuaTable[]; assignments: Map<LuaValue, Sides> }>();
    const found = new Map<object, Map<unknown, Sides>>();
    [this.base, this.next].forEach(({ assignments }, side) => {
      for (const assignment of assignments) {
        const [owner, key] = addressOf(assignment.place);
        const keys = found.get(owner) ?? new Map<unknown, Sides>();
        const sides = keys.get(key) ?? [];
        sides[side] = assignment;
        found.set(owner, keys.set(key, sides));
      }
    });
    for (const [old, next] of [...found.values()].flatMap((keys) => [...keys.values()])) {
      const { place } = (old ?? next) as Assignment;
      const isRow = [old, next].some(
        (side, i) => vm.isTable(side?.value) && [this.base, this.next][i].isNew(side.value),
      );
      if (isRow && 'table' in place && seriesOf(place.key) !== undefined) {
        const list = lists.get(place.table) ?? {
          sides: [vm.newTable(), vm.newTable()],
          assignments: new Map<LuaValue, Sides>(),
        };
        lists.set(place.table, list);
        list.assignments.set(place.key, [old, next]);
        [old, next].forEach((side, i) => vm.rawSet(list.sides[i], place.key, side?.value));
      } else {
        this.linkAssignment([old, next]);
      }
    }
    for (const [table, { sides, assignments }] of lists) {
      const rowKeys = this.exploreRows(sides[0], sides[1], table);
      for (const [key, assignment] of assignments) if (!rowKeys.has(key)) this.linkAssignment(assignment);
    }
  }

  private linkAssignment([old, next]: Sides): void {
    const { place } = (old ?? next) as Assignment;
    const loaded = this.lua.tableAt('package.loaded');
    // Of what the module no longer sets outside itself, only its own functions are known to be its to remove.
    if (!next && !this.base.sites.has(old?.value)) return;
    const named =
      'table' in place ? extend(NO_PATH, place.key) : pathOf('variable' in place ? place.name : '(metatable)');
    const path = 'table' in place && place.table === loaded ? NO_PATH : named;
    // With no old value to go by, the running one is no counterpart, and is simply replaced.
    this.addSlot(place, old ? old.value : this.reflection.read(place), next?.value, path, false, true);
  }

  private addSlot(
    place: Place | undefined,
    old: LuaValue,
    next: LuaValue,
    path: Path,
    isState = false,
    isOutside = false,
  ): void {
    const live = place && this.reflection.read(place);
    if (place && (isState || old !== next || live !== old)) {
      this.slots.push({ place, old, next, ...path, isState, isOutside, isRow: false });
    }
    const isAlias = this.lua.vm.isTable(old) && this.isAlias(path);
    const link = (): void => {
      const isClosed = this.rows.unpaired.has(old) || this.rows.unpaired.has(next);
      if (!isClosed || (path.steps && !isAlias)) this.link(old, next, live, path);
    };
    if (isAlias) this.deferred.push({ old, link });
    else link();
  }

  private isAlias({ steps = [] }: Path): boolean {
    return steps.some((step) => this.next.aliases.has(step) || this.base.aliases.has(step));
  }

  private pair(old: Entity, next: Entity): boolean {
    if (this.paired.has(old) || this.paired.has(next)) return false;
    this.olds.set(next, old);
    this.paired.add(old).add(next);
    return true;
  }

  private link(old: LuaValue, next: LuaValue, live: LuaValue, path: Path): void {
    const { lua, base, reflection } = this;
    const { vm } = lua;
    if (!base.isNew(old) || !this.next.isNew(next) || vm.typeOf(old) !== vm.typeOf(next)) return;
    const isFirst = this.pair(old, next);
    if (this.olds.get(next) !== old) return;
    const isRunning = live !== undefined && (placeholderOf(lua, old) !== undefined || this.isOriginal(live, old));
    const isFound = isRunning && !this.lives.has(old);
    if (isFound && vm.isFunction(old)) this.claimFunction(old, live as LuaFunction);
    else if (isFound) this.claim(old, live);

    if (vm.isFunction(old) && vm.isFunction(next)) {
      if (!isFirst || !reflection.originOf(old) || !reflection.originOf(next)) return;
      this.functions.push({ old, next, label: path.label });
      this.queue.push(() => this.exploreFunctions(old, next, path));
    } else if (vm.isTable(old) && vm.isTable(next)) {
      if (isFirst || isFound) this.queue.push(() => this.exploreTables(old, next, path));
    } else if (isFirst) {
      const peers = [old, next, this.lives.get(old) as LuaValue].map((value) => lua.handles.of(value)?.peer);
      this.link(peers[0], peers[1], peers[2], path);
    }
  }

  private exploreFunctions(old: LuaFunction, next: LuaFunction, path: Path): void {
    const olds = this.noteCaptures(old);
    for (const capture of this.noteCaptures(next)) {
      const before = olds.find(({ name }) => name === capture.name);
      const label = `${capture.name} of ${path.label || 'a function'}`;
      if (before) this.linkVariables(before, capture, { ...pathOf(capture.name), label });
    }
  }

  private exploreTables(old: LuaTable, next: LuaTable, path: Path): void {
    const { vm } = this.lua;
    const table = this.lives.get(old) as LuaTable | undefined;
    // The items of a list that the game has grown or shrunk are no longer where the source put them.
    const isResized = table !== undefined && vm.length(table) !== vm.length(old);
    const { rowKeys, reordered } = this.rows.link(old, next, table, path);
    const visit = (key: LuaValue): void => {
      if (this.base.isNew(key) || this.next.isNew(key)) return;
      const isState = (isResized && typeof key === 'number') || (reordered.size > 0 && reordered.has(seriesOf(key)));
      const [before, after] = [vm.rawGet(old, key), vm.rawGet(next, key)];
      if (before === after && !isState && (!table || vm.rawGet(table, key) === before)) return;
      const place = table && { table, key };
      if (!rowKeys.has(key)) return this.addSlot(place, before, after, extend(path, key), isState);
      const slot = { old: before, next: after, ...extend(path, key), isState, isOutside: false, isRow: true };
      if (place) this.slots.push({ place, ...slot });
    };
    vm.forEach(next, visit);
    vm.forEach(old, (key) => vm.rawGet(next, key) === undefined && visit(key));
    const [before, after] = [vm.getMetatable(old), vm.getMetatable(next)];
    if (before ?? after) this.addSlot(table && { metatableOf: table }, before, after, extend(path, '(metatable)'));
    if (table) this.linkOwnKeys(old, next, table, path);
  }

  /**
   * @param old The rows that the old version puts in `table`, which may have others.
   * @returns The keys that it has dealt with.
   */
  private exploreRows(old: LuaTable, next: LuaTable, table: LuaTable): ReadonlySet<LuaValue> {
    const { vm } = this.lua;
    let path = NO_PATH;
    vm.forEach(vm.globals, (name, value) => value === table && (path = extend(NO_PATH, name)));
    const { rowKeys, reordered } = this.rows.link(old, next, table, path);
    for (const key of rowKeys) {
      const place = { table, key };
      // A key that the old version did not set is another's, and is simply replaced.
      const [before, after] = [vm.rawGet(old, key) ?? this.reflection.read(place), vm.rawGet(next, key)];
      this.slots.push({
        place,
        old: before,
        next: after,
        ...extend(path, key),
        isState: reordered.has(seriesOf(key)),
        isOutside: true,
        isRow: true,
      });
    }
    return rowKeys;
  }

  /** Entries whose keys are the module's own tables or functions, which must be paired before these can be. */
  private linkOwnKeys(old: LuaTable, next: LuaTable, table: LuaTable, path: Path): void {
    const { vm } = this.lua;
    vm.forEach(next, (key, value) => {
      if (!this.next.isNew(key)) return;
      const before = this.olds.get(key) as LuaValue;
      const live = before === undefined ? undefined : this.liveOf(key);
      if (live) this.addSlot({ table, key: live }, vm.rawGet(old, before), value, extend(path, key));
    });
  }
}
