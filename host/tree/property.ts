import type { ValueFormat } from './value-formats.ts';

/** One value of a node, as text. */
export interface Property<T> {
  readonly choices: readonly string[] | undefined;
  get(owner: T): string;
  /** Throws for invalid text. */
  set(owner: T, text: string): void;
}

/** By attribute name, in the order that they must be set in. The names are part of the stored format. */
export type Properties<T> = Readonly<Record<string, Property<T>>>;

export function property<T, V>(
  format: ValueFormat<V>,
  get: (owner: T) => NoInfer<V>,
  set: (owner: T, value: NoInfer<V>) => unknown,
): Property<T> {
  return {
    choices: format.choices,
    get: (owner) => format.format(get(owner)),
    set(owner, text) {
      const value = format.parse(text);
      if (value === undefined) throw new Error(`expected ${format.expected}`);
      set(owner, value);
    },
  };
}

/** Makes the properties that are plain fields of a `T`. */
export function fieldsOf<T>(): <K extends keyof T>(key: K, format: ValueFormat<T[K]>) => Property<T> {
  return (key, format) =>
    property(
      format,
      (owner: T) => owner[key],
      (owner, value) => (owner[key] = value),
    );
}

/** Exposes the properties of an object that a `T` holds. */
export function delegated<T, P>(
  properties: Properties<P>,
  read: (owner: T) => P,
  change: (owner: T, edit: (part: P) => void) => unknown,
): Properties<T> {
  const lift = (inner: Property<P>): Property<T> => ({
    choices: inner.choices,
    get: (owner) => inner.get(read(owner)),
    set: (owner, text) => void change(owner, (part) => inner.set(part, text)),
  });
  return Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, lift(inner)]));
}
