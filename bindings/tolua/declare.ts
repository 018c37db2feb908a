import type { Binder } from './binder.ts';
import type { Codec, Codecs, Values } from './codec.ts';
import type { Type } from './objects.ts';
import { none, raw } from './scalars.ts';
import { rest } from './tables.ts';

/**
 * How a member is called: on an instance, on its class table with a colon, the same but giving a new instance of the
 * class, or with a dot.
 */
export type MemberKind = 'method' | 'static' | 'constructor' | 'function';

/**
 * What a call does, which tells live reload whether it may make the call in a dry run.
 * - `pure`: changes nothing that a game can observe. It may fill a cache.
 * - `creates`: returns a new object, and changes nothing else.
 * - `mutates`: changes only its receiver, or else its first argument, and the nodes that it is given.
 * - `external`: anything else, such as using a file, the network, sound or shared state.
 */
export type Effect = 'pure' | 'creates' | 'mutates' | 'external';

/** One overload. Members of one name are tried from the fewest arguments to the most, then as declared. */
export interface Member {
  readonly kind: MemberKind;
  readonly name: string;
  readonly doc: string;
  readonly args: Codecs;
  /** A method without one returns `self`. */
  readonly result: Codec<unknown> | undefined;
  /** Takes the instance (the `Binder` where there is none), the arguments, and then the `Binder`. */
  readonly body: (receiver: never, ...args: never[]) => unknown;
  /** `undefined` when an embedder has declared none. */
  readonly effect: Effect | undefined;
  /** Whether `effect` was stated, and is not the default. */
  readonly isEffectStated?: boolean;
  /** The property of the instance that `body` does nothing but read, or assign its one argument to. */
  readonly key?: string;
  /** A setting of native Cocos that can have no effect here. */
  readonly inert?: boolean;
}

/** A value that Lua reads with a dot, as `xhr.status`, and may assign when there is a `set`. */
export interface Field {
  readonly name: string;
  readonly doc: string;
  readonly type: Codec<unknown>;
  readonly get: (self: never, lua: Binder) => unknown;
  readonly set?: (self: never, value: never) => unknown;
}

/** Numbers and strings, or tables of them. */
export interface Constants {
  readonly [name: string]: number | string | boolean | readonly string[] | Constants;
}

type StaticBody<A extends Codecs, R> = (lua: Binder, ...args: Values<A>) => R;
type MethodBody<T, A extends Codecs, R> = (self: T, ...args: [...Values<A>, Binder]) => R;
type KeysOfType<T, V> = { [K in keyof T]: T[K] extends V ? K : never }[keyof T];

function defaultEffect(kind: MemberKind, result: Codec<unknown> | undefined): Effect {
  if (kind === 'method') return result ? 'pure' : 'mutates';
  return kind === 'constructor' ? 'creates' : 'external';
}

/** A table of functions and constants at a dotted name. Declarations of one name are combined. */
export class NamespaceDeclaration {
  /** @internal Whether a member that states no effect gets the default for how it is declared. */
  hasDefaultEffects = true;
  /** @internal Where Lua finds it: under its name, by `require`, or through `luaj` and `luaoc`. */
  place: 'global' | 'module' | 'bridge' = 'global';
  readonly members: Member[] = [];
  readonly constantSets: Constants[] = [];

  constructor(
    readonly name: string,
    readonly doc: string,
  ) {}

  /** Called with a dot. It is `external` by default. */
  func<const A extends Codecs, R>(
    name: string,
    doc: string,
    args: A,
    result: Codec<R>,
    body: StaticBody<A, NoInfer<R>>,
  ): this {
    return this.add('function', name, doc, args, result, body);
  }

  /** Called on the table with a colon. It is `external` by default. */
  static<const A extends Codecs, R>(
    name: string,
    doc: string,
    args: A,
    result: Codec<R>,
    body: StaticBody<A, NoInfer<R>>,
  ): this {
    return this.add('static', name, doc, args, result, body);
  }

  constants(constants: Constants): this {
    this.constantSets.push(constants);
    return this;
  }

  /** The member that was declared last changes nothing that a game can observe. */
  pure(): this {
    return this.stateEffect('pure');
  }

  /** The member that was declared last returns a new object, and changes nothing else. */
  creates(): this {
    return this.stateEffect('creates');
  }

  /** The member that was declared last changes only its receiver, or else its first argument. */
  mutates(): this {
    return this.stateEffect('mutates');
  }

  /** The member that was declared last has effects beyond its receiver. */
  external(): this {
    return this.stateEffect('external');
  }

  private stateEffect(effect: Effect): this {
    const member = this.members.pop();
    if (!member) throw new Error(`${this.name}: call ${effect}() after the member that it describes`);
    this.members.push({ ...member, effect, isEffectStated: true });
    return this;
  }

  protected add(
    kind: MemberKind,
    name: string,
    doc: string,
    args: Codecs,
    result: Codec<unknown> | undefined,
    body: unknown,
    key?: PropertyKey,
  ): this {
    const named = typeof key === 'string' ? key : undefined;
    const effect = this.hasDefaultEffects ? defaultEffect(kind, result) : undefined;
    this.members.push({ kind, name, doc, args, result, body: body as Member['body'], effect, key: named });
    return this;
  }
}

/** What Lua sees of a TypeScript class. */
export class ClassDeclaration<T extends object> extends NamespaceDeclaration {
  readonly fields: Field[] = [];

  constructor(
    name: string,
    readonly type: Type<T>,
    readonly base: string | undefined,
    doc: string,
  ) {
    super(name, doc);
  }

  /** Called on the class with a colon, giving an instance, or nil for `undefined`. It `creates` by default. */
  constructs<const A extends Codecs>(name: string, doc: string, args: A, body: StaticBody<A, T | undefined>): this {
    return this.add('constructor', name, doc, args, undefined, body);
  }

  /** A method with no result. It returns `self`, so that calls chain. It `mutates` by default. */
  method<const A extends Codecs>(name: string, doc: string, args: A, body: MethodBody<T, A, unknown>): this {
    return this.add('method', name, doc, args, undefined, body);
  }

  /** A method with a result. It is `pure` by default, so state the effect of one that changes anything. */
  query<const A extends Codecs, R>(
    name: string,
    doc: string,
    args: A,
    result: Codec<R>,
    body: MethodBody<T, A, NoInfer<R>>,
  ): this {
    return this.add('method', name, doc, args, result, body);
  }

  /** `getName`, or `isName` for a boolean, which reads one field. */
  getter<V>(name: string, doc: string, type: Codec<V>, key: KeysOfType<T, V>): this {
    const read = (self: T): unknown => self[key];
    return this.add('method', `${type.type === 'boolean' ? 'is' : 'get'}${name}`, doc, [], type, read, key).pure();
  }

  /** A `getter`, and `setName`. */
  property<V>(name: string, doc: string, type: Codec<V>, key: KeysOfType<T, V>): this {
    const write = (self: T, value: T[typeof key]): unknown => (self[key] = value);
    return this.getter(name, doc, type, key).add('method', `set${name}`, doc, [type], undefined, write, key).mutates();
  }

  /** A `Field` of this class's own instances: a bound subclass does not inherit it. */
  field<V>(
    name: string,
    doc: string,
    type: Codec<V>,
    get: (self: T, lua: Binder) => NoInfer<V>,
    set?: (self: T, value: V) => unknown,
  ): this {
    this.fields.push({ name, doc, type, get, set });
    return this;
  }

  /** A setting of native Cocos that can have no effect here; `doc` says why. */
  inert(name: string, doc: string, kind: 'method' | 'static' = 'method'): this {
    const result = kind === 'static' ? none : undefined;
    this.members.push({
      kind,
      name,
      doc,
      args: [rest(raw)],
      result,
      body: () => undefined,
      effect: 'pure',
      inert: true,
    });
    return this.pure();
  }
}

export type Declaration = NamespaceDeclaration;

/** @param name Dotted, such as `cc.utils`; `_G` for globals. */
export function defineNamespace(name: string, doc: string): NamespaceDeclaration {
  return new NamespaceDeclaration(name, doc);
}

/**
 * Several Lua classes may share one `type`. An instance is then of the class whose constructor made it, and otherwise
 * of the one declared first.
 * @param base The Lua name of the base class.
 */
export function defineClass<T extends object>(
  name: string,
  type: Type<T>,
  base: string | undefined,
  doc: string,
): ClassDeclaration<T> {
  return new ClassDeclaration(name, type, base, doc);
}

/** More members for a class that is defined elsewhere. */
export function extendClass<T extends object>(name: string, type: Type<T>): ClassDeclaration<T> {
  return new ClassDeclaration(name, type, undefined, '');
}

/** Constants that count up from `first`. `names` are separated by white space. */
export function numbered(names: string, prefix = '', first = 0): Record<string, number> {
  return Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name, i) => [prefix + name, first + i]),
  );
}
