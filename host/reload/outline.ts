import { LuaError } from '../../vm/errors.ts';
import { sourceText } from '../../vm/lib/source.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { parse } from '../../vm/syntax/parser.ts';
import { tokenize } from '../../vm/syntax/tokens.ts';
import { type Expression, type FunctionNode, stringIn, type Variable } from '../../vm/syntax/tree.ts';
import { calleeName, type Occurrence, occurrencesIn } from '../../vm/syntax/walk.ts';
import type { ByteString } from '../../vm/vm.ts';

/** How far into an expression a role looks. */
const MAX_DEPTH = 4;

/** A source's tokens as they are written, without comments. */
function wordsOf(source: ByteString): string[] {
  return [...tokenize(source)]
    .filter(({ type }) => type !== '<comment>')
    .map(({ start, end }) => source.slice(start, end));
}

/** Such as `tick` or `Shop.open`. */
function dottedName(place: Expression | undefined): string | undefined {
  if (place?.kind === 'global') return place.name;
  if (place?.kind === 'variable') return place.variable.name;
  const key = place?.kind === 'index' ? stringIn(place.key) : undefined;
  const owner = place?.kind === 'index' && key !== undefined ? dottedName(place.object) : undefined;
  return owner && `${owner}.${key}`;
}

/** The name that a statement gives to one of its values. */
function assignedName({ node, statement }: Occurrence): string | undefined {
  if (statement.kind === 'local') return statement.variables[statement.values.indexOf(node)]?.name;
  return statement.kind === 'assign' ? dottedName(statement.targets[statement.values.indexOf(node)]) : undefined;
}

/** Where a function stands in the code around it, in words that an edit elsewhere leaves alone. */
interface Position {
  /** `undefined` when it is anonymous, as it is in a table constructor. */
  readonly name: string | undefined;
  /** The calls that it is passed to, the keys that it is stored under, and the name that the result is given. */
  readonly shape: string;
  /** That, and the names and strings nearby: they tell one button's callback from another's. */
  readonly role: string;
}

const UNUSED: Position = { name: undefined, shape: '', role: '' };

/** Finds the positions of the functions that one function makes. */
class Positions {
  readonly initialValues = new Map<Variable, Expression | undefined>();
  private readonly sketches = new Map<Expression, string>();
  private readonly keys = new Map<Expression, string>();

  constructor(occurrences: readonly Occurrence[]) {
    for (const { node, statement } of occurrences) {
      if (statement.kind === 'local')
        statement.variables.forEach((v, i) => this.initialValues.set(v, statement.values[i]));
      if (node.kind !== 'table' || node.isData) continue;
      for (const { key, value } of node.fields) if (key) this.keys.set(value, this.sketch(key, 1));
    }
  }

  of(occurrence: Occurrence): Position {
    const name = occurrence.parent ? undefined : assignedName(occurrence);
    if (name !== undefined) return { name, shape: name, role: name };
    const [shape, nearby] = [[] as unknown[], [] as string[]];
    let at = occurrence;
    for (; at.parent; at = at.parent) {
      const around = at.parent.node;
      shape.push(calleeName(around), this.keys.get(at.node));
      if (!this.sketches.has(around)) this.sketches.set(around, this.sketch(around, MAX_DEPTH));
      nearby.push(this.sketches.get(around) as string);
    }
    shape.push(assignedName(at) ?? at.statement.kind);
    return { name, shape: shape.join(), role: [...shape, ...nearby].join() };
  }

  private sketch(node: Expression | undefined, depth: number): string {
    if (!node || depth === 0) return '';
    // Numbers are left out: they are mostly sizes and delays, which are often edited.
    const all = (...parts: readonly (Expression | undefined)[]): string =>
      parts.map((part) => (part?.kind === 'constant' ? stringIn(part) : this.sketch(part, depth - 1))).join(' ');
    switch (node.kind) {
      case 'constant':
        return String(node.value);
      case 'variable':
        return `${node.variable.name} ${all(this.initialValues.get(node.variable))}`;
      case 'global':
        return node.name;
      case 'index':
        return all(node.object, node.key);
      case 'call':
        return `${node.method} ${all(node.callee)} ${node.args.map((arg) => all(arg)).join()}`;
      case 'table':
        return node.fields.flatMap(({ value }) => stringIn(value) ?? []).join();
      default:
        return '';
    }
  }
}

/** One `function` of a source. */
export class FunctionOutline implements Position {
  readonly name: string | undefined;
  readonly shape: string;
  readonly role: string;
  /** Which `function` keyword of the source it is, counting from 0. */
  readonly site: number;
  readonly children: FunctionOutline[] = [];
  /** What it declares each of its locals with. It is filled only if it makes functions. */
  initialValues: ReadonlyMap<Variable, Expression | undefined> | undefined = undefined;
  private knownWords: string[] | undefined = undefined;
  private knownText: string | undefined = undefined;

  constructor(
    readonly node: FunctionNode,
    readonly parent: FunctionOutline | undefined,
    position: Position,
    private readonly chunk: ByteString,
  ) {
    ({ name: this.name, shape: this.shape, role: this.role } = position);
    this.site = node.index - 1;
  }

  /** The tokens of its parameters and its body. */
  get words(): readonly string[] {
    const { isMethod, start, end } = this.node;
    return (this.knownWords ??= wordsOf((isMethod ? 'self ' : '') + this.chunk.slice(start, end)));
  }

  /** Its parameters and its body, without comments or layout. */
  get text(): string {
    return (this.knownText ??= this.words.join(' '));
  }

  /** That, and which of its names are locals from outside it. */
  get meaning(): string {
    return `${this.node.upvalues.map(({ name }) => name).join()} ${this.text}`;
  }

  /** What a local of a function around it is declared with. */
  initialValueOf(upvalue: Variable): Expression | undefined {
    return this.parent?.initialValues?.get(upvalue) ?? this.parent?.initialValueOf(upvalue);
  }

  /** What a report calls it. */
  get label(): string {
    const own = this.name ?? `the function at line ${this.node.line}`;
    return this.parent ? `${own} in ${this.parent.label}` : own;
  }
}

/** The functions of a source. One that does not compile has none. */
export function outlineSource(source: Uint8Array): FunctionOutline[] {
  try {
    const chunk = sourceText(source, '=source');
    return outline(chunk, parse(chunk));
  } catch (error) {
    if (error instanceof LuaSyntaxError || error instanceof LuaError) return [];
    throw error;
  }
}

/** The functions of a parsed source, in the order of their keywords. */
export function outline(chunk: ByteString, functions: readonly FunctionNode[]): FunctionOutline[] {
  const outlines: FunctionOutline[] = [];
  for (const maker of functions) {
    if (maker.nextIndex === maker.index + 1) continue;
    const parent = maker.index > 0 ? outlines[maker.index - 1] : undefined;
    const occurrences = [...occurrencesIn([maker], false)];
    const positions = new Positions(occurrences);
    if (parent) parent.initialValues = positions.initialValues;
    for (const occurrence of occurrences) {
      const { node } = occurrence;
      if (node.kind === 'function') {
        outlines[node.index - 1] = new FunctionOutline(node, parent, positions.of(occurrence), chunk);
      }
    }
  }
  // The parser drops an operand that is never evaluated, and with it any function there.
  for (const node of functions.slice(1))
    outlines[node.index - 1] ??= new FunctionOutline(node, undefined, UNUSED, chunk);
  for (const each of outlines) each.parent?.children.push(each);
  return outlines;
}
