import type { ByteString } from '../../vm/vm.ts';

/** How deep structs may nest. */
export const MAX_DEPTH = 64;
export const TOO_DEEP = `The table is too deep (over ${MAX_DEPTH} levels)`;

export type FieldKind = 'integer' | 'boolean' | 'string' | 'double' | 'struct';

export interface Field {
  readonly name: ByteString;
  readonly tag: number;
  readonly kind: FieldKind;
  readonly isArray: boolean;
  /** What an integer with decimal places is multiplied by. */
  readonly scale: number | undefined;
  readonly struct: StructType | undefined;
  /** For an array that Lua sees as a table of its structs, the tag of the field that is their key. */
  readonly keyTag: number | undefined;
  /** Whether that table holds each struct's second field, and not the struct. */
  readonly isMap: boolean;
}

export class StructType {
  /** By rising tag. */
  readonly fields: Field[] = [];
  readonly fieldsByTag = new Map<number, Field>();

  constructor(readonly name: ByteString) {}

  add(field: Pick<Field, 'name' | 'tag' | 'kind'> & Partial<Field>): this {
    const { name, tag, kind, isArray = false, scale, struct, keyTag, isMap = false } = field;
    if (tag <= (this.fields.at(-1)?.tag ?? -1)) throw new Error(`the tags of ${this.name} do not rise`);
    const whole = { name, tag, kind, isArray, scale, struct, keyTag, isMap };
    this.fields.push(whole);
    this.fieldsByTag.set(tag, whole);
    return this;
  }
}
