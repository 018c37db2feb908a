import type { TValue } from '../vm/fengari/internals.ts';

interface Field {
  readonly value: TValue;
}

/**
 * The fields of a table, in place of fengari's plain `Map`. JavaScript engines hash numbers without a seed, so a chunk
 * could choose keys that all collide and make each lookup a long search. Here a number is first mixed with a secret.
 * Fields keep their order, so the chunk cannot tell.
 */
export class SaltedFields extends Map<unknown, Field> {
  private readonly secret = Math.floor(Math.random() * 2 ** 30);

  /** @param scratch Eight bytes to work in. */
  constructor(
    fields: ReadonlyMap<unknown, Field>,
    private readonly scratch: DataView,
  ) {
    super();
    for (const [key, field] of fields) this.set(key, field);
  }

  override get(key: unknown): Field | undefined {
    return super.get(this.mix(key));
  }

  override set(key: unknown, field: Field): this {
    return super.set(this.mix(key), field);
  }

  override delete(key: unknown): boolean {
    return super.delete(this.mix(key));
  }

  override forEach(visit: (field: Field, key: unknown, fields: this) => void): void {
    super.forEach((field, key) => visit(field, this.mix(key), this));
  }

  /** Flips some of a number's low bits. It is its own inverse, since small integers and other numbers stay apart. */
  private mix(key: unknown): unknown {
    if (typeof key !== 'number' || !Number.isFinite(key)) return key;
    if ((key | 0) === key) return key ^ this.secret;
    const { scratch } = this;
    scratch.setFloat64(0, key);
    scratch.setUint32(4, scratch.getUint32(4) ^ this.secret);
    const mixed = scratch.getFloat64(0);
    return (mixed | 0) === mixed ? key : mixed;
  }
}
