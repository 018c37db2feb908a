import { sameBytes } from '../assets/bytes.ts';
import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { type Fields, parseExport } from '../studio/export-file.ts';

/** Of the nodes in one file. */
const MAX_NODES = 50_000;
const MAX_DEPTH = 190;

/** Counts the nodes of one load, and refuses too many. */
export class NodeBudget {
  private count = 0;

  spend(depth: number): void {
    if (++this.count > MAX_NODES) throw new Error(`it makes more than ${MAX_NODES} nodes`);
    if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
  }
}

/** Keeps parsed files, since a game loads the same one for every row of a list. */
export class ExportFiles {
  /** By full path. */
  private readonly parsed = new Map<string, { bytes: Uint8Array; root: Fields }>();

  constructor(private readonly engine: Engine) {}

  /** Makes something of a file. One that is missing or damaged gives a warning and `undefined`. */
  load<T>(name: string, make: (root: Fields) => T): T | undefined {
    const { files } = this.engine;
    try {
      const path = files.locate(name);
      const bytes = files.read(path);
      let known = this.parsed.get(path);
      if (!known || !sameBytes(known.bytes, bytes))
        this.parsed.set(path, (known = { bytes, root: parseExport(bytes) }));
      return make(known.root);
    } catch (error) {
      this.engine.warn(`cannot load "${name}": ${messageOf(error)}`);
      return undefined;
    }
  }

  clear(): void {
    this.parsed.clear();
  }
}
