import type { ByteString } from '../../../vm/vm.ts';
import type { Field, ProtoType } from '../schema.ts';
import { FieldType, MAX_DEPTH, type Scalar, TOO_DEEP, type WirePool, WireType, type WireWriter } from '../wire.ts';
import { defaultOf } from './values.ts';

/** An integer may be a number on one side and a bigint on the other. */
function isDefault(field: Field, value: Scalar): boolean {
  const fallback = defaultOf(field);
  return typeof value === typeof fallback ? value === fallback : String(value) === String(fallback);
}

/** A message that is given one value at a time. As in pbc, packed fields follow the others, and messages come last. */
export class WrittenMessage {
  private readonly fields: Field[] = [];
  private readonly values: Scalar[] = [];
  private packed: Map<Field, Scalar[]> | undefined = undefined;
  private inner: WrittenMessage[] | undefined = undefined;

  /** @param number Of the field that it is in. */
  constructor(
    private readonly pool: WirePool,
    readonly type: ProtoType,
    readonly number = 0,
    private readonly depth = 1,
  ) {}

  /** An optional field that has its default is left out, unless that would lose which of a `oneof` is set. */
  add(field: Field, value: Scalar): void {
    if (field.packed && field.wireType !== WireType.LengthDelimited) {
      const list = (this.packed ??= new Map()).get(field);
      if (list) list.push(value);
      else this.packed.set(field, [value]);
      return;
    }
    const mayOmit = !field.isRepeated && !field.isRequired && !field.oneof && field.type !== FieldType.MESSAGE;
    if (mayOmit && isDefault(field, value)) return;
    this.fields.push(field);
    this.values.push(value);
  }

  addMessage(field: Field): WrittenMessage {
    if (field.type !== FieldType.MESSAGE) throw new Error(`field '${field.name}' is not a message`);
    if (this.depth >= MAX_DEPTH) throw new Error(TOO_DEEP);
    const message = new WrittenMessage(this.pool, field.target as ProtoType, field.number, this.depth + 1);
    (this.inner ??= []).push(message);
    return message;
  }

  encode(): ByteString {
    return this.pool.finish(this.writeTo(this.pool.writer()));
  }

  private writeTo(writer: WireWriter): WireWriter {
    const { fields, values, packed, inner } = this;
    for (let i = 0; i < fields.length; i++) {
      const { number, wireType, type } = fields[i];
      writer.tag(number, wireType).writeScalar(type, values[i]);
    }
    packed?.forEach((list, { number, type }) => {
      writer.tag(number, WireType.LengthDelimited).fork();
      for (const value of list) writer.writeScalar(type, value);
      writer.join();
    });
    if (inner) for (const each of inner) each.writeTo(writer.tag(each.number, WireType.LengthDelimited).fork()).join();
    return writer;
  }
}
