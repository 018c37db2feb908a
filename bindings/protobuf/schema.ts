/** The types that compiled `.proto` files declare. */

import { fromBinary, isFieldSet } from '@bufbuild/protobuf';
import {
  type DescriptorProto,
  type EnumDescriptorProto,
  type FieldDescriptorProto,
  FieldDescriptorProto_Label as Label,
  FieldDescriptorProtoSchema,
  FieldOptionsSchema,
  type FileDescriptorProto,
  FileDescriptorSetSchema,
} from '@bufbuild/protobuf/wkt';
import { encodeText, toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import { parseInt64 } from '../libraries/int64.ts';
import { FieldType, type Scalar, type WireType, wireTypeOf } from './wire.ts';

export interface Field {
  readonly name: ByteString;
  readonly number: number;
  readonly type: FieldType;
  readonly wireType: WireType;
  /** The type of a message or an enum. */
  readonly target: ProtoType | undefined;
  readonly isRepeated: boolean;
  readonly isRequired: boolean;
  /** The `packed` option, where it is stated. */
  readonly packed: boolean | undefined;
  /** Whether the file that declares it is proto3. */
  readonly isProto3: boolean;
  /** The `default` option, as text. */
  readonly defaultText: ByteString | undefined;
  readonly oneof: { readonly name: ByteString; readonly index: number } | undefined;
}

/** A message with its fields, or an enum with its values. It is made when it is first named, by itself or by a field. */
export class ProtoType {
  /** `undefined` until it is declared. */
  kind: 'message' | 'map' | 'enum' | undefined = undefined;
  isProto3 = false;
  readonly fieldsByName = new Map<ByteString, Field>();
  readonly fieldsByNumber = new Map<number, Field>();
  /** An enum's values, in the order of their declaration. */
  readonly numbers = new Map<ByteString, number>();
  readonly names = new Map<number, ByteString>();
  private sorted: Field[] | undefined = undefined;

  /** @param name With its package, and no dot before that. */
  constructor(readonly name: ByteString) {}

  /** By rising number. */
  get fields(): readonly Field[] {
    return (this.sorted ??= [...this.fieldsByNumber.values()].sort((a, b) => a.number - b.number));
  }

  /** It replaces the fields that have its name or its number. */
  addField(field: Field): void {
    this.removeField(this.fieldsByName.get(field.name));
    this.removeField(this.fieldsByNumber.get(field.number));
    this.fieldsByName.set(field.name, field);
    this.fieldsByNumber.set(field.number, field);
    this.sorted = undefined;
  }

  removeField(field: Field | undefined): void {
    if (!field) return;
    this.fieldsByName.delete(field.name);
    this.fieldsByNumber.delete(field.number);
    this.sorted = undefined;
  }

  /** Leaves it as if it had not been declared. */
  clear(): void {
    for (const map of [this.fieldsByName, this.fieldsByNumber, this.numbers, this.names]) map.clear();
    this.kind = this.sorted = undefined;
  }
}

/** The files in what `protoc -o` writes. */
export const readDescriptorSet = (data: ByteString): FileDescriptorProto[] =>
  fromBinary(FileDescriptorSetSchema, toBytes(data)).file;

const qualified = (scope: ByteString, name: string): ByteString => (scope ? `${scope}.` : '') + encodeText(name);
const unrooted = (name: string): ByteString => encodeText(name.replace(/^\./, ''));

export class Schema {
  readonly types = new Map<ByteString, ProtoType>();

  /** @param qualifiesExtensions Whether an extension's name starts with the scope that declares it. */
  constructor(private readonly qualifiesExtensions: boolean) {}

  /** A type that has been declared. */
  find(name: ByteString): ProtoType | undefined {
    const type = this.types.get(name);
    return type?.kind && type;
  }

  /** A type that is declared again keeps the fields that the new declaration does not replace. */
  addFile(file: FileDescriptorProto): void {
    const [scope, isProto3] = [encodeText(file.package), file.syntax === 'proto3'];
    for (const declared of file.enumType) this.addEnum(declared, scope);
    for (const declared of file.messageType) this.addMessage(declared, scope, isProto3);
    for (const declared of file.extension) this.addExtension(declared, scope, isProto3);
  }

  private typeNamed(name: ByteString): ProtoType {
    const type = this.types.get(name) ?? new ProtoType(name);
    this.types.set(name, type);
    return type;
  }

  private addEnum(declared: EnumDescriptorProto, scope: ByteString): void {
    const type = this.typeNamed(qualified(scope, declared.name));
    type.kind = 'enum';
    for (const { name, number } of declared.value) {
      type.numbers.set(encodeText(name), number);
      type.names.set(number, encodeText(name));
    }
  }

  private addMessage(declared: DescriptorProto, scope: ByteString, isProto3: boolean): void {
    const type = this.typeNamed(qualified(scope, declared.name));
    type.kind = declared.options?.mapEntry ? 'map' : 'message';
    type.isProto3 = isProto3;
    for (const field of declared.field) type.addField(this.fieldOf(field, '', isProto3, declared));
    for (const inner of declared.enumType) this.addEnum(inner, type.name);
    for (const inner of declared.nestedType) this.addMessage(inner, type.name, isProto3);
    for (const inner of declared.extension) this.addExtension(inner, type.name, isProto3);
  }

  private addExtension(declared: FieldDescriptorProto, scope: ByteString, isProto3: boolean): void {
    const type = this.typeNamed(unrooted(declared.extendee));
    type.kind ??= 'message';
    type.addField(this.fieldOf(declared, this.qualifiesExtensions ? scope : '', isProto3));
  }

  private fieldOf(field: FieldDescriptorProto, scope: ByteString, isProto3: boolean, owner?: DescriptorProto): Field {
    const { number, type, label, options, typeName, oneofIndex: index } = field;
    const isInOneof = isFieldSet(field, FieldDescriptorProtoSchema.field.oneofIndex);
    const oneof = isInOneof ? owner?.oneofDecl[index] : undefined;
    const hasDefault = isFieldSet(field, FieldDescriptorProtoSchema.field.defaultValue);
    return {
      name: qualified(scope, field.name),
      number,
      type,
      wireType: wireTypeOf(type),
      target: hasTarget(type) ? this.typeNamed(unrooted(typeName)) : undefined,
      isRepeated: label === Label.REPEATED,
      isRequired: label === Label.REQUIRED,
      packed: options && isFieldSet(options, FieldOptionsSchema.field.packed) ? options.packed : undefined,
      isProto3,
      defaultText: hasDefault ? encodeText(field.defaultValue) : undefined,
      oneof: oneof && { name: encodeText(oneof.name), index },
    };
  }
}

const hasTarget = (type: FieldType): boolean => type === FieldType.MESSAGE || type === FieldType.ENUM;

/** The `default` option of a field that is a number or a boolean. */
export function statedDefault({ type, defaultText: text }: Field): Scalar | undefined {
  if (!text) return undefined;
  if (type === FieldType.BOOL) return text === 'true';
  if (type === FieldType.DOUBLE || type === FieldType.FLOAT) return Number(text.replace('inf', 'Infinity'));
  return parseInt64(text);
}
