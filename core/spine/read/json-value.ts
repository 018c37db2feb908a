import type { Rgba } from '../attachments.ts';

export const WHITE: Rgba = [1, 1, 1, 1];

/** A part of a parsed file. Each reader checks its type, and an error says where it is. `null` counts as absent. */
export class JsonValue {
  constructor(
    readonly value: unknown,
    private readonly key: string | number = '',
    private readonly parent?: JsonValue,
  ) {}

  get isAbsent(): boolean {
    return this.value === undefined || this.value === null;
  }

  get(key: string): JsonValue {
    const fields = this.fields();
    return new JsonValue(Object.hasOwn(fields, key) ? fields[key] : undefined, key, this);
  }

  /** The first of these fields that is there: versions differ in what they call one. */
  either(first: string, second: string): JsonValue {
    return this.get(this.get(first).isAbsent ? second : first);
  }

  entries(): [string, JsonValue][] {
    return Object.entries(this.fields()).map(([key, value]) => [key, new JsonValue(value, key, this)]);
  }

  items(): JsonValue[] {
    return this.list().map((value, i) => new JsonValue(value, i, this));
  }

  number(fallback?: number): number {
    const value = this.value ?? fallback;
    return isNumber(value) ? value : this.reject('a number');
  }

  numbers(): number[] {
    const list = this.list();
    return list.every(isNumber) ? list : this.items().map((item) => item.number());
  }

  string(fallback?: string): string {
    const value = this.value ?? fallback;
    return typeof value === 'string' ? value : this.reject('a string');
  }

  optionalString(): string | undefined {
    return this.isAbsent ? undefined : this.string();
  }

  /** Cocos takes 0 and 1 too. */
  boolean(fallback = false): boolean {
    const value = this.value ?? fallback;
    return typeof value === 'boolean' || isNumber(value) ? Boolean(value) : this.reject('true or false');
  }

  /** In any letter case. */
  choice<const T extends string>(choices: readonly T[], fallback: T): T {
    const given = this.string(fallback).toLowerCase();
    return choices.find((choice) => choice.toLowerCase() === given) ?? this.reject(`one of ${choices.join(', ')}`);
  }

  color(): Rgba {
    if (this.isAbsent) return WHITE;
    const hex = this.string();
    if (!/^(?:[\da-f]{2}){3,4}$/i.test(hex)) this.reject('a colour in hex');
    return [0, 2, 4, 6].map((at) => parseInt(hex.slice(at, at + 2) || 'ff', 16) / 255);
  }

  private fields(): Record<string, unknown> {
    const value = this.value ?? {};
    // Tools that are written in Lua or PHP save an empty object as an empty list.
    const isObject = typeof value === 'object' && !(Array.isArray(value) && value.length > 0);
    return isObject ? (value as Record<string, unknown>) : this.reject('an object');
  }

  private list(): unknown[] {
    const value = this.value ?? [];
    if (Array.isArray(value)) return value;
    return typeof value === 'object' && Object.keys(value).length === 0 ? [] : this.reject('a list');
  }

  private get path(): string {
    const above = this.parent?.path ?? '';
    return typeof this.key === 'number' ? `${above}[${this.key}]` : above ? `${above}.${this.key}` : this.key;
  }

  private reject(expected: string): never {
    const { value } = this;
    const kind = Array.isArray(value) ? 'a list' : 'an object';
    const found = this.isAbsent ? 'missing' : typeof value === 'object' ? kind : JSON.stringify(value).slice(0, 40);
    throw new Error(`${this.path} should be ${expected}, and is ${found}`);
  }
}

function isNumber(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(Math.fround(value));
}
