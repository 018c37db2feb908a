import { type Expression, stringIn, type Variable } from '../../vm/syntax/tree.ts';
import { calleeName, isAssigned, isProbed, type Occurrence, occurrencesIn } from '../../vm/syntax/walk.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { FunctionOutline } from './outline.ts';

/**
 * Whose field it is: that of `self`, of an object that the function makes and gives a metatable or merely returns, or
 * of a global or a local of the top level. For those two, the path starts with the name.
 */
export type Owner = 'self' | 'instance' | 'record' | 'global' | 'module';

export interface Field {
  readonly owner: Owner;
  readonly path: readonly ByteString[];
}

export interface FieldWrite extends Field {
  readonly value: Expression | undefined;
  /** Whether every call that gets that far makes it. */
  readonly isCertain: boolean;
  readonly line: number;
}

/** The same for the same field of an object, whatever a function calls the object. */
export const keyOf = ({ owner, path }: Field): string =>
  [owner === 'global' || owner === 'module' ? owner : 'object', ...path].join('.');

/** The fields that one function sets and reads, apart from the functions inside it. */
export class FieldUse {
  /** By key, the first assignment of each. */
  readonly writes = new Map<string, FieldWrite>();
  /** The keys of those that it reads without ever asking whether they are there. */
  readonly assumed = new Set<string>();
  /** Of those, the names of the fields of `self`. */
  readonly assumedOfSelf = new Set<ByteString>();
  /** The last names of the functions that it calls. */
  readonly calls = new Set<string | undefined>();
  /** Those that every call of it that gets that far calls. */
  readonly certainCalls = new Set<string | undefined>();
  /** The locals and the tables that stand for an object. */
  private readonly objects = new Map<Variable | Expression, Owner>();

  constructor(private readonly outline: FunctionOutline) {
    const occurrences = [...occurrencesIn([outline.node], false)];
    for (const occurrence of occurrences) this.noteObject(occurrence);
    const probed = new Set<string>();
    for (const occurrence of occurrences.toSorted((a, b) => a.statement.line - b.statement.line)) {
      const { node } = occurrence;
      if (node.kind === 'call') this.calls.add(calleeName(node));
      if (node.kind === 'call' && this.isCertain(occurrence)) this.certainCalls.add(calleeName(node));
      this.noteWrites(occurrence);
      const field = this.fieldAt(node);
      if (field?.owner === 'self' && field.path.length === 1) this.assumedOfSelf.add(field.path[0]);
      if (field?.path.length)
        (isAssigned(occurrence) || isProbed(occurrence) ? probed : this.assumed).add(keyOf(field));
    }
    for (const key of probed) this.assumed.delete(key);
    for (const name of this.assumedOfSelf) {
      if (probed.has(keyOf({ owner: 'self', path: [name] }))) this.assumedOfSelf.delete(name);
    }
  }

  private noteObject({ node, statement, parent }: Occurrence): void {
    const { objects } = this;
    const note = (object: Expression | undefined, owner: Owner): void => {
      const isLocal = object?.kind === 'variable' && object.variable.owner === this.outline.node.index;
      const subject = isLocal ? object.variable : object?.kind === 'table' ? object : undefined;
      if (subject && objects.get(subject) !== 'instance') objects.set(subject, owner);
    };
    if (!parent && statement.kind === 'return') note(node, 'record');
    if (node.kind === 'call' && calleeName(node) === 'setmetatable') note(node.args[0], 'instance');
    if (statement.kind === 'local' && statement.values[0] === node && calleeName(node) === 'setmetatable') {
      objects.set(statement.variables[0], 'instance');
    }
  }

  private fieldAt(place: Expression): Field | undefined {
    const path: ByteString[] = [];
    for (; place.kind === 'index'; place = place.object) {
      const name = stringIn(place.key);
      if (name === undefined) return undefined;
      path.unshift(name);
    }
    if (place.kind === 'global') return { owner: 'global', path: [place.name, ...path] };
    if (place.kind !== 'variable') return undefined;
    const { name, owner: declarer } = place.variable;
    if (declarer === 0) return { owner: 'module', path: [name, ...path] };
    const made = this.objects.get(place.variable);
    const isParameter = this.outline.node.parameters[0] === place.variable;
    const isSelf = name === 'self' || (isParameter && (name === 'this' || made !== undefined));
    const owner = isSelf && (isParameter || !made) ? 'self' : made;
    return owner && { owner, path };
  }

  /** Whether it is in no branch or loop. */
  private isCertain({ statement }: Occurrence): boolean {
    return this.outline.node.body.includes(statement);
  }

  private noteWrites(occurrence: Occurrence): void {
    const { node, parent, statement } = occurrence;
    const isCertain = this.isCertain(occurrence);
    const add = (field: Field | undefined, value: Expression | undefined): void => {
      if (!field) return;
      const isFirst = field.path.length > 0 && !this.writes.has(keyOf(field));
      if (isFirst) this.writes.set(keyOf(field), { ...field, value, isCertain, line: statement.line });
      for (const entry of value?.kind === 'table' ? value.fields : []) {
        const name = stringIn(entry.key);
        if (name !== undefined) add({ owner: field.owner, path: [...field.path, name] }, entry.value);
      }
    };
    const owner = this.objects.get(node);
    if (owner) add({ owner, path: [] }, node);
    if (parent) return;
    if (statement.kind === 'assign' && statement.targets.includes(node as never)) {
      add(this.fieldAt(node), statement.values[statement.targets.indexOf(node as never)]);
    } else if (statement.kind === 'local' && statement.values[0] === node) {
      add(this.fieldAt({ kind: 'variable', variable: statement.variables[0] }), node);
    }
  }
}
