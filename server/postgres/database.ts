import type { Client, ClientConfig, Pool, QueryResult, QueryResultRow } from 'pg';
import { messageOf } from '../../core/errors.ts';
import { migrateSchema } from './schema.ts';

/** The database gives a statement up before the client does, so one that the client has given up cannot land later. */
const TIMEOUTS = { statement_timeout: 5000, query_timeout: 8000, connectionTimeoutMillis: 8000 };

/** A pool of connections, which is made at its first use, with the schema. */
export class Database {
  private readonly config: ClientConfig;
  private pool: Promise<Pool> | undefined = undefined;

  constructor(
    url: string,
    private readonly connections: number,
  ) {
    // pg would fall back on its defaults, and so keep players in whichever database those name.
    if (typeof url !== 'string' || !/^postgres(ql)?:\/\//.test(url)) {
      throw new Error('the address of the database must have the form postgres://user:password@host:port/name');
    }
    this.config = { connectionString: url, application_name: 'moonstage', keepAlive: true, ...TIMEOUTS };
  }

  /** @param name Under which each connection prepares the statement. */
  async query<Row extends QueryResultRow>(
    name: string,
    text: string,
    values: unknown[] = [],
  ): Promise<QueryResult<Row>> {
    return (await this.open()).query<Row>({ name: `moonstage_${name}`, text, values });
  }

  /** A connection outside the pool, not yet connected. */
  async newClient(): Promise<Client> {
    await this.open();
    const { default: pg } = await import('pg');
    return new pg.Client({ ...this.config, application_name: 'moonstage listener' });
  }

  async close(): Promise<void> {
    const pool = this.pool?.catch(() => undefined);
    this.pool = undefined;
    await (await pool)?.end();
  }

  private open(): Promise<Pool> {
    return (this.pool ??= this.createPool().catch((cause: unknown) => {
      this.pool = undefined;
      // Node's error for a host with several addresses has a code and no message.
      const reason = messageOf(cause) || (cause as NodeJS.ErrnoException).code;
      throw new Error(`cannot use the PostgreSQL database: ${reason}`, { cause });
    }));
  }

  private async createPool(): Promise<Pool> {
    const { default: pg } = await import('pg');
    const pool = new pg.Pool({ ...this.config, max: this.connections, allowExitOnIdle: true });
    // The pool drops an idle connection that fails, and the next query makes another.
    pool.on('error', () => undefined);
    await migrateSchema(pool);
    return pool;
  }
}
