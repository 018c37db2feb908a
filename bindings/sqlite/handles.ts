/** What Lua holds. They are apart from what they stand for, so that it can be freed once they are collected. */

import { ArgumentError } from '../../vm/errors.ts';
import type { Connection, Statement } from './connection.ts';

export class DatabaseHandle {
  constructor(readonly connection: Connection) {}

  /** Throws if it is closed. */
  get open(): Connection {
    if (this.connection.pointer === 0) throw new ArgumentError(1, 'attempt to use closed sqlite database');
    return this.connection;
  }
}

export class StatementHandle {
  /** @param database Stays open while this is held. */
  constructor(
    readonly database: DatabaseHandle,
    readonly statement: Statement,
  ) {}

  /** Throws if it is finalized. */
  get open(): Statement {
    if (this.statement.pointer === 0) throw new ArgumentError(1, 'attempt to use closed sqlite virtual machine');
    return this.statement;
  }
}
