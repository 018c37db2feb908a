/** A schema as `sprotoparser.lua` compiles it, which is itself an sproto message. */

import type { ByteString, LuaTable, Vm } from '../../vm/vm.ts';
import { Decoder } from './decoder.ts';
import { type Field, type FieldKind, StructType } from './types.ts';

const BUILT_IN: readonly FieldKind[] = ['integer', 'boolean', 'string', 'double'];

export interface Protocol {
  readonly name: ByteString;
  readonly tag: number;
  readonly request: StructType | undefined;
  readonly response: StructType | undefined;
  /** Whether it has `response nil`: an answer with no content. */
  readonly isConfirmed: boolean;
}

/** A struct whose tags count from 0. */
function structOf(name: string, fields: Record<string, FieldKind | StructType>): StructType {
  const type = new StructType(name);
  Object.entries(fields).forEach(([key, of], tag) =>
    type.add({
      name: key,
      tag,
      ...(typeof of === 'string' ? { kind: of } : { kind: 'struct', struct: of, isArray: true }),
    }),
  );
  return type;
}

const SCHEMA = structOf('schema', {
  types: structOf('type', {
    name: 'string',
    fields: structOf('field', {
      name: 'string',
      builtIn: 'integer',
      type: 'integer',
      tag: 'integer',
      array: 'boolean',
      key: 'integer',
      map: 'boolean',
    }),
  }),
  protocols: structOf('protocol', {
    name: 'string',
    tag: 'integer',
    request: 'integer',
    response: 'integer',
    confirm: 'boolean',
  }),
});

/** One decoded struct of a schema. */
class Entry {
  constructor(
    private readonly vm: Vm,
    private readonly table: LuaTable,
  ) {}

  get name(): ByteString {
    return present(this.vm.rawGet(this.table, 'name') as ByteString | undefined, 'name');
  }

  get tag(): number {
    return present(this.number('tag'), 'tag');
  }

  number(key: string): number | undefined {
    return this.vm.rawGet(this.table, key) as number | undefined;
  }

  has(key: string): boolean {
    return this.vm.rawGet(this.table, key) === true;
  }

  list(key: string): Entry[] {
    const { vm } = this;
    const list = vm.rawGet(this.table, key);
    if (!vm.isTable(list)) return [];
    return Array.from({ length: vm.length(list) }, (_, i) => new Entry(vm, vm.rawGet(list, i + 1) as LuaTable));
  }
}

function present<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`a ${what} is missing`);
  return value;
}

export class Schema {
  readonly types = new Map<ByteString, StructType>();
  /** By name and by tag. */
  readonly protocols = new Map<ByteString | number, Protocol>();
  private readonly typesByIndex: readonly StructType[];

  /** Throws for anything else than a compiled schema. */
  constructor(vm: Vm, data: ByteString) {
    const table = vm.newTable();
    new Decoder(vm, data).readStruct(SCHEMA, table);
    const root = new Entry(vm, table);
    const declared = root.list('types');
    this.typesByIndex = declared.map(({ name }) => new StructType(name));
    this.typesByIndex.forEach((type, i) => {
      for (const field of declared[i].list('fields')) type.add(this.fieldOf(field));
      this.types.set(type.name, type);
    });
    for (const entry of root.list('protocols')) {
      const { name, tag } = entry;
      const [request, response] = ['request', 'response'].map((key) => this.typeAt(entry.number(key)));
      const protocol = { name, tag, request, response, isConfirmed: entry.has('confirm') };
      this.protocols.set(name, protocol).set(tag, protocol);
    }
  }

  /** Its types and protocols, a line for each. */
  describe(): ByteString {
    const describeField = ({ name, tag, isArray, struct, kind }: Field): string =>
      `\t${name} (${tag}) ${isArray ? '*' : ''}${struct?.name ?? kind}`;
    const describeProtocol = ({ name, tag, request, response }: Protocol): string =>
      `\t${name} (${tag}) request:${request?.name ?? '(null)'}${response ? ` response:${response.name}` : ''}`;
    const protocols = [...new Set(this.protocols.values())];
    return [
      `=== ${this.types.size} types ===`,
      ...this.typesByIndex.flatMap(({ name, fields }) => [name, ...fields.map(describeField)]),
      `=== ${protocols.length} protocol ===`,
      ...protocols.map(describeProtocol),
    ].join('\n');
  }

  private typeAt(index: number | undefined): StructType | undefined {
    return index === undefined ? undefined : present(this.typesByIndex[index], 'type');
  }

  /** `type` is an index for a struct, and the decimal places of an integer. */
  private fieldOf(entry: Entry): Field {
    const [builtIn, type] = [entry.number('builtIn'), entry.number('type')];
    const kind = builtIn === undefined ? 'struct' : present(BUILT_IN[builtIn], 'type');
    return {
      name: entry.name,
      tag: entry.tag,
      kind,
      isArray: entry.has('array'),
      scale: kind === 'integer' && type !== undefined ? 10 ** type : undefined,
      struct: kind === 'struct' ? present(this.typeAt(type), 'type') : undefined,
      keyTag: kind === 'struct' ? entry.number('key') : undefined,
      isMap: entry.has('map'),
    };
  }
}
