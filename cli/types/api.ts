import { type ESTree, parseSync } from 'rolldown/utils';
import type { Codec } from '../../bindings/tolua/codec.ts';
import { ClassDeclaration, type Constants, type Declaration, type Member } from '../../bindings/tolua/declare.ts';
import { allDeclarations } from '../common/whole-engine.ts';

export interface Parameter {
  readonly name: string;
  /** In LuaLS's notation. */
  readonly type: string;
}

/** One overload. */
export interface Signature extends Pick<Member, 'kind' | 'name' | 'doc'> {
  readonly params: readonly Parameter[];
  /** `undefined` for a method that returns `self`. */
  readonly results: readonly string[] | undefined;
}

/** A class, a namespace or a module, with all the declarations of its name added up. */
export interface ApiTable {
  readonly name: string;
  readonly doc: string;
  readonly base: string | undefined;
  readonly fields: readonly (Parameter & { readonly doc: string })[];
  readonly signatures: readonly Signature[];
  readonly constants: readonly Constants[];
}

export interface Api {
  readonly globals: readonly ApiTable[];
  readonly modules: readonly ApiTable[];
  /** The classes that `luaj` and `luaoc` reach. */
  readonly bridges: readonly ApiTable[];
}

const LUA_TYPES = 'any boolean fun function integer nil number string table thread userdata'.split(' ');
const KEYWORDS = /^(and|elseif|end|goto|local|nil|not|or|repeat|then|until|self)$/;

const isClass = (declaration: Declaration): declaration is ClassDeclaration<object> =>
  declaration instanceof ClassDeclaration;

/** Turns the names in a codec's type into those that the editor knows. */
class TypeNames {
  private readonly known = new Map<string, string>();

  constructor(declarations: readonly Declaration[], aliases: readonly string[]) {
    const types = new Set<unknown>();
    for (const { name, type } of declarations.filter(isClass)) {
      this.known.set(name, name);
      if (types.has(type)) continue;
      types.add(type);
      // Two TypeScript classes may share a name, which is all that a codec keeps.
      this.known.set(type.name, [this.known.get(type.name), name].filter(Boolean).join('|'));
    }
    for (const name of [...LUA_TYPES, ...aliases]) this.known.set(name, name);
  }

  of({ type }: Codec<unknown>): string {
    return type.replace(/(['"]).*?\1|[A-Za-z_$][\w$]*(?:\.\w+)*(\??:)?/g, (name, quote?: string, label?: string) => {
      if (quote || label) return name;
      const known = this.known.get(name) ?? (name.includes('.') ? 'table' : 'any');
      return known.includes('|') ? `(${known})` : known;
    });
  }

  /** An argument also takes what the engine converts. */
  taken(codec: Codec<unknown>): string {
    const type = this.of(codec).replace(/\?$/, '');
    return { integer: 'number', string: 'string|number' }[type] ?? type;
  }
}

/** A function's parameters as its source has them. A native function has none. */
function parametersOf(body: Member['body']): readonly ESTree.ParamPattern[] {
  const [statement] = parseSync('body.js', `(${String(body)})`).program.body;
  const outer = statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
  const node = outer?.type === 'ParenthesizedExpression' ? outer.expression : undefined;
  return node?.type === 'ArrowFunctionExpression' || node?.type === 'FunctionExpression' ? node.params : [];
}

/** A bundler may have put `$1` after the name. One that starts with `_` is unused, and says nothing. */
function plainName(parameter: ESTree.ParamPattern | undefined): string | undefined {
  const target = parameter?.type === 'AssignmentPattern' ? parameter.left : parameter;
  return target?.type === 'Identifier' ? /^[a-z]\w*/.exec(target.name)?.[0] : undefined;
}

/** The names that a body gives the script's arguments, where it gives plain ones. */
function argumentNames({ body, args }: Member): string[] {
  const written = parametersOf(body).slice(1);
  const used = new Set<string>();
  return args.map((_, i) => {
    const name = plainName(written.at(i));
    const chosen = name && !KEYWORDS.test(name) && !used.has(name) ? name : args.length > 1 ? `arg${i + 1}` : 'value';
    used.add(chosen);
    return chosen;
  });
}

function signatureOf(member: Member, owner: string, types: TypeNames): Signature {
  const { kind, name, doc, args, result, inert } = member;
  const names = argumentNames(member);
  const params = args.map((arg, i): Parameter => {
    if (arg.each) return { name: '...', type: types.taken(arg.each) };
    return { name: names[i] + (arg.optional ? '?' : ''), type: types.taken(arg) };
  });
  const written = result && (result.items?.map((item) => types.of(item)) ?? [types.of(result)]);
  const results = kind === 'constructor' ? [owner] : written?.filter((type) => type !== 'nil');
  return { kind, name, doc: inert ? `Has no effect here. ${doc}` : doc, params, results };
}

function tablesOf(declarations: readonly Declaration[], types: TypeNames): ApiTable[] {
  return [...new Set(declarations.map(({ name }) => name))].sort().map((name) => {
    const parts = declarations.filter((each) => each.name === name);
    const classes = parts.filter(isClass);
    // A later declaration of a member's name replaces all its overloads.
    const members = parts.reduce<Member[]>(
      (earlier, { members: own }) => [...earlier.filter((old) => !own.some((each) => each.name === old.name)), ...own],
      [],
    );
    return {
      name,
      doc: parts.find(({ doc }) => doc)?.doc ?? '',
      base: classes.find(({ base }) => base)?.base,
      fields: classes.flatMap(({ fields }) => fields.map((field) => ({ ...field, type: types.of(field.type) }))),
      signatures: members.map((member) => signatureOf(member, name, types)),
      constants: parts.flatMap(({ constantSets }) => constantSets),
    };
  });
}

/**
 * Describes the engine, all its extensions, and a project's own bindings.
 * @param aliases The types that Lua sources declare.
 */
export async function describeApi(aliases: readonly string[], bindings?: readonly Declaration[]): Promise<Api> {
  const { globals, modules } = await allDeclarations(bindings);
  const types = new TypeNames(globals, aliases);
  return {
    globals: tablesOf(globals, types),
    modules: tablesOf(
      modules.filter(({ place }) => place !== 'bridge'),
      types,
    ),
    bridges: tablesOf(
      modules.filter(({ place }) => place === 'bridge'),
      types,
    ),
  };
}
