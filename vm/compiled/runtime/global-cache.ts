import type { KeyAccess } from './keys.ts';
import type { InlineCaches, GlobalCacheEntry } from './inline-caches.ts';
import { isTable, type Table, type Value } from './values.ts';

/** How many reads go the general way before a try at remembering. Each wait is twice the last, up to the longest. */
const [FIRST_WAIT, MAX_WAIT] = [32, 512];

/**
 * One script's last reading of a global, or of a name in a global such as `cc.p`. Such tables are large, and the
 * JavaScript engine would search them at each read.
 */
export class GlobalCache implements GlobalCacheEntry {
  /** `null`, which is no Lua value, while it has none. */
  table: Table | null = null;
  value: Value = undefined;
  private misses = 0;
  private wait = FIRST_WAIT;

  constructor(
    private readonly key: KeyAccess,
    private readonly caches: InlineCaches,
  ) {}

  /** For any object but `table`. */
  read(object: Value, depth: number, site: number): Value {
    const { key } = this;
    const value = isTable(object) ? (object[key.name] as Value) : undefined;
    if (value === undefined) return key.get(object, depth, site);
    if (++this.misses === this.wait) {
      [this.misses, this.wait] = [0, Math.min(2 * this.wait, MAX_WAIT)];
      this.caches.cacheGlobal(object as Table, key, this);
    }
    return value;
  }
}
