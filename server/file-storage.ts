import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { decodeTextFile } from '../core/assets/text-file.ts';
import { messageOf } from '../core/errors.ts';
import { readIfPresent, writeAtomically } from '../host/node/disk.ts';
import type { PlayerRecord, PlayerStorage } from './storage.ts';

/**
 * Keeps each record as a JSON file, which a kill at any moment leaves wholly old or wholly new. It is for one process
 * and a modest number of players: a save blocks until the disk has it.
 */
export class FileStorage<State> implements PlayerStorage<State> {
  constructor(readonly folder: string) {}

  load(player: string): PlayerRecord<State> | undefined {
    const file = this.fileOf(player);
    const bytes = readIfPresent(file);
    try {
      const record: unknown = bytes && JSON.parse(decodeTextFile(bytes));
      if (bytes && (typeof record !== 'object' || !record)) throw new Error('it is not a JSON object');
      return record as PlayerRecord<State> | undefined;
    } catch (cause) {
      throw new Error(`the record of ${player} in ${file} is damaged: ${messageOf(cause)}`, { cause });
    }
  }

  save(player: string, record: PlayerRecord<State>): boolean {
    if ((this.load(player)?.revision ?? 0) !== record.revision - 1) return false;
    writeAtomically(this.fileOf(player), JSON.stringify(record));
    return true;
  }

  /** An id may hold anything, and a disk may ignore case. */
  private fileOf(player: string): string {
    return join(this.folder, `${createHash('sha256').update(player).digest('hex').slice(0, 32)}.json`);
  }
}
