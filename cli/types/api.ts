import type { Codec } from '../../bindings/tolua/codec.ts';
import { ClassDeclaration, type Constants, type Declaration, type Member } from '../../bindings/tolua/declare.ts';
import { createRuntime } from '../../host/node/index.ts';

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
}

/** Naming a part of the engine that loads only on demand is what loads it. */
export const LOAD_EVERYTHING = `
  local _ = cc.PhysicsBody, cc.CSLoader
  for name in pairs(package.preload) do require(name) end`;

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

/** The names that a body gives the script's arguments, where it gives plain ones. */
function argumentNames({ body, args }: Member): string[] {
  const list = /^[^(]*\(((?:[^()]|\([^()]*\))*)\)/.exec(String(body))?.[1] ?? '';
  const written = list
    .replace(/\{[^{}]*\}|\[[^[\]]*\]/g, '?')
    .split(',')
    .slice(1);
  const used = new Set<string>();
  return args.map((_, i) => {
    const name = /^\s*([a-z]\w*)(?:\$\d+)?\s*(?:=|$)/.exec(written[i] ?? '')?.[1];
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
 * Boots a game, and describes what was bound in it.
 * @param aliases The types that Lua sources declare.
 */
export async function describeApi(aliases: readonly string[]): Promise<Api> {
  const runtime = await createRuntime({ project: { 'src/main.lua': LOAD_EVERYTHING } });
  const { globals, modules } = runtime.lua.declared;
  runtime.dispose();
  if (runtime.errorCount > 0) throw new Error('the engine could not be loaded whole');
  const types = new TypeNames(globals, aliases);
  return { globals: tablesOf(globals, types), modules: tablesOf([...modules.values()], types) };
}
