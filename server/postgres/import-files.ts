import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import { messageOf } from '../../core/errors.ts';
import { readRecordFile } from '../file-storage.ts';
import { checkRecord, type PlayerRecord } from '../storage.ts';
import { Database } from './database.ts';
import { ADD_KEYS } from './postgres-storage.ts';

const CONNECTIONS = 8;
const KEYS_IN_A_STATEMENT = 10_000;

/** A row is replaced only by a later revision of the file that it came from, and only if no server has saved it since. */
const IMPORT = `INSERT INTO moonstage_players AS row (digest, revision, imported_revision, record) VALUES ($1, $2, $2, $3)
  ON CONFLICT (digest) DO UPDATE SET revision = $2, imported_revision = $2, record = $3, saved_at = now()
  WHERE row.revision = row.imported_revision AND row.revision < $2`;
const IS_IMPORTED = 'SELECT FROM moonstage_players WHERE digest = $1 AND imported_revision = $2';

export interface ImportReport {
  copied: number;
  /** Those that an earlier run copied. */
  present: number;
  /** Why each of the others was not copied. */
  problems: string[];
}

async function importPlayer(database: Database, folder: string, digest: string, report: ImportReport): Promise<void> {
  const [file, keysFolder] = [join(folder, `${digest}.json`), join(folder, `${digest}.keys`)];
  let record: PlayerRecord<unknown>;
  try {
    record = checkRecord(readRecordFile(file, 'a player') as PlayerRecord<unknown>, `a player in ${file}`);
  } catch (error) {
    return void report.problems.push(messageOf(error));
  }
  const values = [digest, record.revision];
  if ((await database.query('import', IMPORT, [...values, JSON.stringify(record)])).rowCount) report.copied++;
  else if ((await database.query('is_imported', IS_IMPORTED, values)).rowCount) report.present++;
  else return void report.problems.push(`the database has other progress for the player in ${file}, which was kept`);
  const keys = existsSync(keysFolder) ? readdirSync(keysFolder) : [];
  while (keys.length > 0) await database.query('add_keys', ADD_KEYS, [digest, keys.splice(0, KEYS_IN_A_STATEMENT)]);
}

/** Copies the players of a `FileStorage` to a database. It changes no file, and can be run again at any time. */
export async function importFiles(folder: string, url: string): Promise<ImportReport> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${folder} is not a folder`);
  const digests = readdirSync(folder).flatMap((name) => /^([\da-f]{32})\.json$/.exec(name)?.[1] ?? []);
  if (digests.length === 0) {
    throw new Error(`${folder} holds no players; give the folder of their files, such as server/.dialogs-players`);
  }
  const database = new Database(url, CONNECTIONS);
  const report: ImportReport = { copied: 0, present: 0, problems: [] };
  try {
    await pMap(digests, (digest) => importPlayer(database, folder, digest, report), { concurrency: CONNECTIONS });
    return report;
  } finally {
    await database.close();
  }
}
