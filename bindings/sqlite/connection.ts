import type { LuaValue } from '../../vm/vm.ts';
import { int64ToLua } from '../libraries/int64.ts';
import { OK, ROW, TYPES } from './codes.ts';
import type { Pointer, SqliteInstance } from './instance.ts';

/** Reads a column, given a statement and an index, or a function's argument, given its pointer. */
export function readValue(sqlite: SqliteInstance, source: 'column' | 'value', ...at: number[]): LuaValue {
  const read = (what: string): number => sqlite.c[`${source}_${what}`](...at);
  const type = read('type');
  if (type === TYPES.NULL) return undefined;
  if (type === TYPES.INTEGER) return int64ToLua(sqlite.c64[`${source}_int64`](...at));
  if (type === TYPES.FLOAT) return read('double');
  return sqlite.string(read(type === TYPES.TEXT ? 'text' : 'blob'), read('bytes')) ?? '';
}

/** A prepared statement. Its pointer is 0 once it is finalized, and for SQL that has no statement in it. */
export class Statement {
  hasRow = false;
  /** Whether it is inside `step`, where a script's SQL function must not free it. */
  isRunning = false;

  /** @param isTemporary Whether it was made for one loop, and ends with it. */
  constructor(
    readonly connection: Connection,
    public pointer: Pointer,
    readonly isTemporary: boolean,
  ) {}

  step(): number {
    this.checkIdle();
    this.isRunning = true;
    try {
      const status = this.connection.run(() => this.connection.sqlite.c.step(this.pointer));
      this.hasRow = status === ROW;
      return status;
    } finally {
      this.isRunning = false;
    }
  }

  reset(): number {
    this.checkIdle();
    this.hasRow = false;
    return this.connection.sqlite.c.reset(this.pointer);
  }

  finalize(): number {
    this.checkIdle();
    const { pointer } = this;
    this.pointer = 0;
    this.connection.statements.delete(this);
    return this.connection.sqlite.c.finalize(pointer);
  }

  private checkIdle(): void {
    if (this.isRunning) throw new Error('attempt to use a sqlite virtual machine that is running');
  }
}

/** An open database. Its pointer is 0 once it is closed. */
export class Connection {
  readonly statements = new Set<Statement>();
  /** The script's callbacks, by what each is for. */
  private readonly callbacks = new Map<string, readonly Pointer[]>();
  private depth = 0;

  constructor(
    readonly sqlite: SqliteInstance,
    public pointer: Pointer,
    private readonly onClose: (connection: Connection) => void,
  ) {}

  get errorMessage(): string {
    return this.sqlite.string(this.sqlite.c.errmsg(this.pointer)) ?? '';
  }

  /** Makes a call during which SQLite may call the script. */
  run(call: () => number): number {
    this.depth++;
    try {
      return call();
    } finally {
      this.depth--;
    }
  }

  /** The first statement of some SQL and the rest of the text, or SQLite's code for what is wrong. */
  prepare(sql: string, isTemporary: boolean): [Statement, string] | number {
    const { sqlite } = this;
    return sqlite.withString(sql, (text) => {
      const [status, pointer, tail] = sqlite.withOutputs((...outputs) =>
        sqlite.c.prepare_v2(this.pointer, text, sql.length + 1, ...outputs),
      );
      if (status !== OK) return status;
      const statement = new Statement(this, pointer, isTemporary);
      if (pointer) this.statements.add(statement);
      return [statement, sql.slice(tail - text)];
    });
  }

  /** Keeps function pointers until others take their place, or the database closes. */
  keep(purpose: string, pointers: readonly Pointer[]): void {
    for (const old of this.callbacks.get(purpose) ?? []) if (old) this.sqlite.removeFunction(old);
    this.callbacks.set(purpose, pointers);
  }

  /** An open transaction is undone. */
  close(): number {
    if (this.pointer === 0) return OK;
    if (this.depth > 0) throw new Error('attempt to close a sqlite database from its own callback');
    const { pointer } = this;
    this.pointer = 0;
    for (const statement of this.statements) statement.finalize();
    const status = this.sqlite.c.close_v2(pointer);
    for (const purpose of this.callbacks.keys()) this.keep(purpose, []);
    this.onClose(this);
    return status;
  }
}
