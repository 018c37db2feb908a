/** pbc reads one level of a message at a time, and leaves those inside it as bytes. */

import type { ByteString, LuaFunction, LuaTable, LuaValue, Vm } from '../../../vm/vm.ts';
import type { Field, ProtoType } from '../schema.ts';
import { FieldType, MAX_DEPTH, type Scalar, TOO_DEEP, type WirePool, type WireReader, WireType } from '../wire.ts';
import { defaultOf, valueToLua } from './values.ts';

/**
 * Whether the message that starts at the reader has more levels than these. Each takes two bytes or more, so a short
 * one is not looked into. Other faults are left for whoever reads that level.
 */
function isDeeperThan(levels: number, reader: WireReader, type: ProtoType, end: number): boolean {
  if (levels === 0) return true;
  if (end - reader.pos < 2 * levels) return false;
  try {
    while (reader.pos < end) {
      const tag = reader.readTag(end);
      const target = type.fieldsByNumber.get(tag >>> 3)?.target;
      if (target && target.kind !== 'enum' && (tag & 7) === (WireType.LengthDelimited as number)) {
        const stop = reader.readEnd(end);
        if (isDeeperThan(levels - 1, reader, target, stop)) return true;
        reader.pos = stop;
      } else {
        reader.skipValue(tag, end);
      }
    }
  } catch {
    return false;
  }
  return false;
}

function readInner(reader: WireReader, type: ProtoType, end: number): ByteString {
  const stop = reader.readEnd(end);
  const { pos } = reader;
  if (isDeeperThan(MAX_DEPTH - 1, reader, type, stop)) throw new Error(TOO_DEEP);
  reader.pos = pos;
  return reader.readUpTo(stop);
}

/** Visits each value of the fields that the type has. A repeated field may come packed or not, whatever it declares. */
function forEachValue(
  pool: WirePool,
  type: ProtoType,
  data: ByteString,
  visit: (field: Field, value: Scalar) => void,
): void {
  const reader = pool.reader(data);
  const end = data.length;
  while (reader.pos < end) {
    const tag = reader.readTag(end);
    const field = type.fieldsByNumber.get(tag >>> 3);
    const wireType: WireType = tag & 7;
    if (!field || field.type === FieldType.GROUP) {
      reader.skipValue(tag, end);
    } else if (wireType === field.wireType) {
      const isMessage = field.type === FieldType.MESSAGE;
      visit(field, isMessage ? readInner(reader, field.target as ProtoType, end) : reader.readScalar(field.type, end));
    } else if (wireType === WireType.LengthDelimited && field.isRepeated) {
      for (const stop = reader.readEnd(end); reader.pos < stop;) visit(field, reader.readScalar(field.type, stop));
    } else {
      throw new Error(`type mismatch for field '${field.name}' at offset ${reader.offset + 1}`);
    }
  }
  pool.release(reader);
}

/** @param decodeInner Is given the type's name and the bytes of each message inside, and gives its value. */
export function decodeInto(
  vm: Vm,
  pool: WirePool,
  type: ProtoType,
  data: ByteString,
  target: LuaTable,
  decodeInner: LuaFunction,
): void {
  let listField: Field | undefined;
  let list = target;
  let length = 0;
  forEachValue(pool, type, data, (field, scalar) => {
    const value: LuaValue =
      field.type === FieldType.MESSAGE
        ? vm.call(decodeInner, field.target?.name, scalar as ByteString)[0]
        : valueToLua(field, scalar);
    if (!field.isRepeated) return vm.rawSet(target, field.name, value);
    if (field !== listField) {
      const found = vm.rawGet(target, field.name);
      list = vm.isTable(found) ? found : vm.newTable();
      vm.rawSet(target, field.name, list);
      listField = field;
      length = vm.length(list);
    }
    if (value !== undefined) vm.rawSet(list, ++length, value);
  });
}

/** A message that is asked for one field at a time. */
export class ReadMessage {
  private readonly values = new Map<Field, Scalar[]>();

  constructor(
    private readonly pool: WirePool,
    readonly type: ProtoType,
    data: ByteString,
  ) {
    forEachValue(pool, type, data, (field, value) => {
      const list = field.isRepeated && this.values.get(field);
      if (list) list.push(value);
      else this.values.set(field, [value]);
    });
  }

  valuesOf(field: Field): readonly Scalar[] {
    return this.values.get(field) ?? [];
  }

  /** @param index From 0. */
  valueAt(field: Field, index: number): Scalar {
    return this.valuesOf(field)[index] ?? defaultOf(field);
  }

  messageAt(field: Field, index: number): ReadMessage | undefined {
    if (field.type !== FieldType.MESSAGE) return undefined;
    return new ReadMessage(this.pool, field.target as ProtoType, this.valueAt(field, index) as ByteString);
  }
}
