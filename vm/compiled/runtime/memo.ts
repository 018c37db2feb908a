import type { KeyAccess } from './keys.ts';
import type { Lookups, Remembered } from './lookups.ts';
import { isTable, type Table, type Value } from './values.ts';

/** How many reads go the general way between one try at remembering and the next. */
const WARM = 32;

/**
 * One script's last reading of a global, or of a name in a global such as `cc.p`. Such tables are large, and the
 * JavaScript engine would search them at each read.
 */
export class Memo implements Remembered {
  /** `null`, which is no Lua value, while it has none. */
  table: Table | null = null;
  value: Value = undefined;
  private misses = 0;

  constructor(
    private readonly key: KeyAccess,
    private readonly lookups: Lookups,
  ) {}

  /** For any object but `table`. */
  read(object: Value, depth: number, site: number): Value {
    const { key } = this;
    const value = isTable(object) ? (object[key.name] as Value) : undefined;
    if (value === undefined) return key.get(object, depth, site);
    if (++this.misses % WARM === 0) this.lookups.remember(object as Table, key, this);
    return value;
  }
}
