import { type FileDescriptorProto, file_google_protobuf_descriptor as descriptorFile } from '@bufbuild/protobuf/wkt';
import { messageOf } from '../../../core/errors.ts';
import { LuaError } from '../../../vm/errors.ts';
import { decodeText } from '../../../vm/strings.ts';
import type { ByteString } from '../../../vm/vm.ts';
import { type Field, type ProtoType, readDescriptorSet, Schema } from '../schema.ts';
import { WirePool } from '../wire.ts';

/** The types that one copy of `protobuf.lua` has registered. */
export class Environment {
  readonly schema = new Schema(true);
  readonly pool = new WirePool();
  private lastError = '';
  private readonly files = new Set<string>();

  /** `parser.lua` encodes descriptors, so their types are always there. */
  constructor() {
    this.addFile(descriptorFile.proto);
  }

  /** A file that is registered already is left as it is. */
  register(data: ByteString): void {
    const files = this.attempt(() => readDescriptorSet(data));
    if (!files?.length) throw new Error(`register fail: not the output of protoc -o (${this.lastError || 'no files'})`);
    const names = new Set(files.map(({ name }) => name));
    for (const { name, dependency } of files) {
      const missing = dependency.find((each) => !names.has(each) && !this.files.has(each));
      if (missing === undefined) continue;
      this.lastError = 'register dependency error';
      throw new Error(`register fail: ${name} imports ${missing}, which must be registered first`);
    }
    for (const file of files) if (!this.files.has(file.name)) this.addFile(file);
  }

  findMessage(name: ByteString): ProtoType | undefined {
    const type = this.schema.find(name);
    return type?.kind === 'enum' ? undefined : type;
  }

  message(name: ByteString): ProtoType {
    const type = this.findMessage(name);
    if (!type) throw new Error(`Proto not found: ${decodeText(name)}`);
    return type;
  }

  /** Keeps a failure for `takeError`, as pbc reports bad data. A script's own error passes. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof LuaError) throw error;
      this.lastError = messageOf(error);
      return undefined;
    }
  }

  takeError(): string {
    const { lastError } = this;
    this.lastError = '';
    return lastError;
  }

  private addFile(file: FileDescriptorProto): void {
    this.files.add(file.name);
    this.schema.addFile(file);
  }
}

export function fieldOf(type: ProtoType, name: ByteString): Field {
  const field = type.fieldsByName.get(name);
  if (!field) throw new Error(decodeText(`${type.name} has no field '${name}'`));
  return field;
}
