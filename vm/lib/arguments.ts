import { ArgumentError } from '../errors.ts';
import { decodeText } from '../strings.ts';
import type { ByteString, LuaFunction, LuaTable, LuaValue } from '../vm.ts';
import { formatNumber, parseNumber } from './numbers.ts';
import type { LuaRuntime } from './runtime.ts';

/** The most values that one library call returns. */
export const MAX_RESULTS = 8000;
/** Steps to read a number from a short text. */
export const CONVERSION_STEPS = 24;

export function conversionSteps(number: number): number {
  return Number.isInteger(number) && Math.abs(number) < 1e14 ? 4 : 4 * CONVERSION_STEPS;
}

/** An argument of the wrong type. The runtime, which knows how many were passed, says "no value" for a missing one. */
export class ArgumentTypeError extends ArgumentError {
  constructor(
    position: number,
    readonly expected: string,
    got: string,
  ) {
    super(position, `${expected} expected, got ${got}`);
  }
}

/** Checks and coerces the arguments of library functions. A `fallback` stands in for nil. */
export class Arguments {
  constructor(private readonly vm: LuaRuntime) {}

  mismatch(value: LuaValue, position: number, expected: string): ArgumentError {
    return new ArgumentTypeError(position, expected, this.vm.typeOf(value));
  }

  /** An argument that may be nil but not missing. */
  any(args: readonly LuaValue[], position: number): LuaValue {
    if (position > args.length) throw new ArgumentError(position, 'value expected');
    return args[position - 1];
  }

  /** The value as a number, if it is one or spells one. */
  toNumber(value: LuaValue): number | undefined {
    if (typeof value !== 'string') return typeof value === 'number' ? value : undefined;
    this.vm.meter?.work(CONVERSION_STEPS + value.length);
    return parseNumber(value);
  }

  /** The value as a string, if it is a string or a number. */
  toText(value: LuaValue): ByteString | undefined {
    if (typeof value !== 'number') return typeof value === 'string' ? value : undefined;
    this.vm.meter?.work(conversionSteps(value));
    return formatNumber(value);
  }

  number(value: LuaValue, position: number, fallback?: number): number {
    if (typeof value === 'number') return value;
    const number = value === undefined ? fallback : this.toNumber(value);
    if (number === undefined) throw this.mismatch(value, position, 'number');
    return number;
  }

  /** A number less its fraction; nan counts as 0. */
  integer(value: LuaValue, position: number, fallback?: number): number {
    return Math.trunc(this.number(value, position, fallback)) || 0;
  }

  string(value: LuaValue, position: number, fallback?: ByteString): ByteString {
    if (typeof value === 'string') return value;
    const text = value === undefined ? fallback : this.toText(value);
    if (text === undefined) throw this.mismatch(value, position, 'string');
    return text;
  }

  /** A file name, as the text that `LuaFiles` takes. */
  path(value: LuaValue, position: number): string {
    return decodeText(this.string(value, position));
  }

  option<T extends string>(value: LuaValue, position: number, options: readonly T[], fallback?: T): T {
    const name = this.string(value, position, fallback);
    const option = options.find((candidate) => candidate === name);
    if (option === undefined) throw new ArgumentError(position, `invalid option '${decodeText(name)}'`);
    return option;
  }

  table(value: LuaValue, position: number): LuaTable {
    if (!this.vm.isTable(value)) throw this.mismatch(value, position, 'table');
    return value;
  }

  function(value: LuaValue, position: number): LuaFunction {
    if (!this.vm.isFunction(value)) throw this.mismatch(value, position, 'function');
    return value;
  }
}
