import { inspect, isDeepStrictEqual } from 'node:util';

type Path = readonly string[];
type Container = Record<string, unknown>;

const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;
const isObject = (value: unknown): value is Container => isContainer(value) && !Array.isArray(value);
const childOf = (value: unknown, key: string): unknown =>
  isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/** Whether two values are equal but for what they hold: the same primitive, or containers with the same keys. */
function sameShape(a: unknown, b: unknown): boolean {
  if (!isContainer(a) || !isContainer(b)) return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key))
  );
}

interface Read {
  readonly path: Path;
  /** Whether all that the value holds counts, or only its shape. */
  readonly deep: boolean;
}

/** The parts of a state that some turns have read or written. */
export class ReadSet {
  private readonly reads = new Map<string, Read>();
  /** What was read from a turn's state after that turn, as a choice does that uses the `state` of its offer. */
  private lateReads: { path: Path; value: unknown }[] = [];

  add(path: Path, deep: boolean): void {
    const name = JSON.stringify(path);
    if (deep || !this.reads.has(name)) this.reads.set(name, { path, deep });
  }

  addLate(path: Path, value: unknown): void {
    this.lateReads.push({ path, value });
  }

  /** Whether two states are the same in every part that was read. */
  agrees(a: unknown, b: unknown): boolean {
    return [...this.reads.values()].every(({ path, deep }) =>
      (deep ? isDeepStrictEqual : sameShape)(path.reduce(childOf, a), path.reduce(childOf, b)),
    );
  }

  /** Whether the late reads since the last call gave what this state would have given. */
  takeLateReads(state: unknown): boolean {
    const reads = this.lateReads;
    this.lateReads = [];
    return reads.every(({ path, value }) => sameShape(value, path.reduce(childOf, state)));
  }
}

/**
 * A copy of a state that notes what is read from it. It uses accessors, because `structuredClone` refuses a `Proxy`.
 * They do not see a test for a key that is absent, so the keys of each object that is reached count as read.
 */
export class TrackedState<State> {
  readonly state: State;
  /** The reads of this turn alone. */
  readonly reads = new ReadSet();
  private paused = false;
  private finished = false;

  /** @param conversation Gets the reads too. */
  constructor(
    json: string,
    private readonly conversation: ReadSet,
  ) {
    this.state = JSON.parse(json) as State;
    this.reach(this.state, []);
  }

  /** Runs code whose reads do not count. */
  untracked<T>(work: () => T): T {
    this.paused = true;
    try {
      return work();
    } finally {
      this.paused = false;
    }
  }

  /** Ends the turn. What it wrote counts as read, since a choice may rely on it. */
  finish(before: unknown, after: unknown): void {
    this.noteWrites(before, after, []);
    this.finished = true;
  }

  private noteWrites(before: unknown, after: unknown, path: Path): void {
    if (isDeepStrictEqual(before, after)) return;
    if (!isObject(before) || !isObject(after)) return this.note(path, true);
    for (const key of Object.keys({ ...before, ...after })) {
      this.noteWrites(childOf(before, key), childOf(after, key), [...path, key]);
    }
  }

  private note(path: Path, deep: boolean): void {
    this.reads.add(path, deep);
    this.conversation.add(path, deep);
  }

  private reach(value: unknown, path: Path): void {
    // One note serves for a list of plain values, however long.
    if (Array.isArray(value) && !this.finished && !value.some(isContainer)) return this.note(path, true);
    this.note(path, false);
    if (this.finished) this.conversation.addLate(path, value);
    if (Array.isArray(value)) value.forEach((item, index) => this.reach(item, [...path, String(index)]));
    else if (isObject(value)) this.watch(value, path);
  }

  private watch(object: Container, path: Path): void {
    for (const [key, original] of Object.entries(object)) {
      let [value, isReached] = [original, false];
      Object.defineProperty(object, key, {
        get: () => {
          if (!isReached && !this.paused) this.reach(value, [...path, key]);
          isReached ||= !this.paused;
          return value;
        },
        set: (given: unknown) => {
          this.note([...path, key], true);
          [value, isReached] = [given, true];
        },
      });
    }
    // So that `console.log(state)` shows values, and not accessors.
    Object.defineProperty(object, inspect.custom, { value: () => this.untracked(() => ({ ...object })) });
  }
}

/** A three-way merge of states. It throws if both sides changed one value, which `ReadSet.agrees` rules out. */
export function merge(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (isDeepStrictEqual(base, theirs)) return ours;
  if (isDeepStrictEqual(base, ours)) return theirs;
  if (!isObject(base) || !isObject(ours) || !isObject(theirs)) throw new Error('both sides changed one value');
  const merged = Object.keys({ ...theirs, ...ours }).map((key) => [
    key,
    merge(childOf(base, key), childOf(ours, key), childOf(theirs, key)),
  ]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}
