import type { Pool } from 'pg';

/** The steps to each version of the schema, from 1. A step that has been released never changes. */
const MIGRATIONS = [
  // A row is keyed by the digest of the player's id, which is all that a file of FileStorage tells of it. The record is
  // json and not jsonb, which would reorder a state's keys and refuse some strings.
  `CREATE TABLE moonstage_players (
     digest text COLLATE "C" PRIMARY KEY,
     player text,
     revision bigint NOT NULL,
     record json NOT NULL,
     imported_revision bigint,
     saved_at timestamptz NOT NULL DEFAULT now()
   ) WITH (fillfactor = 70);
   CREATE TABLE moonstage_keys (
     digest text COLLATE "C",
     key text COLLATE "C",
     archived_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (digest, key)
   )`,
];

/** Brings the schema to this release's version, in one transaction. Processes that start together take turns. */
export async function migrateSchema(pool: Pool): Promise<void> {
  const client = await pool.connect();
  // A query in progress gets the error too.
  client.on('error', () => undefined);
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('moonstage_schema'))`);
    // Not IF NOT EXISTS, which needs the right to create even when the table is there.
    const found = await client.query<{ name: string | null }>(`SELECT to_regclass('moonstage_schema') AS name`);
    if (!found.rows[0].name) await client.query('CREATE TABLE moonstage_schema (version integer PRIMARY KEY)');
    const { rows } = await client.query<{ version: number | null }>(
      'SELECT max(version) AS version FROM moonstage_schema',
    );
    const version = rows[0].version ?? 0;
    if (version > MIGRATIONS.length) {
      throw new Error(`its schema has version ${version}, and this release knows only up to ${MIGRATIONS.length}`);
    }
    for (let next = version + 1; next <= MIGRATIONS.length; next++) {
      await client.query(MIGRATIONS[next - 1]);
      await client.query('INSERT INTO moonstage_schema VALUES ($1)', [next]);
    }
    await client.query('COMMIT');
  } finally {
    // Ending the connection undoes a transaction that failed.
    client.release(true);
  }
}
