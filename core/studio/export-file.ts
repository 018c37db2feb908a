/** The files that Cocos Studio 1 exports. Each kind comes as JSON, or as the same tree in a binary form. */

import { checkDocumentSize } from '../assets/limits.ts';
import { decodeTextFile } from '../assets/text-file.ts';
import { messageOf } from '../errors.ts';
import { isBinaryExport, parseBinaryExport } from './binary-export.ts';

/** Beyond it, a number is damage, and would not fit Cocos's floats and integers. */
const MAX_NUMBER = 2 ** 31;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function wrongType(key: string, expected: string, value: unknown): Error {
  const shown = typeof value === 'object' ? (Array.isArray(value) ? 'a list' : 'an object') : JSON.stringify(value);
  return new Error(`it is damaged: "${key}" should be ${expected}, not ${shown.slice(0, 40)}`);
}

function toNumber(key: string, value: unknown): number {
  const number = typeof value === 'string' && value !== '' ? Number(value) : value;
  // The editor writes these for a percentage of nothing.
  if (value === 'NaN' || value === 'Infinity' || value === '-Infinity') return 0;
  if (typeof number !== 'number' || !(Math.abs(number) <= MAX_NUMBER)) throw wrongType(key, 'a number', value);
  return number;
}

function toText(key: string, value: unknown): string {
  if (typeof value !== 'string' && typeof value !== 'number') throw wrongType(key, 'text', value);
  return String(value);
}

function toFields(key: string, value: unknown): Fields {
  if (!isObject(value)) throw wrongType(key, 'an object', value);
  return new Fields(value);
}

/** One object of an export. A field that is absent or null has a default, and one of another type throws. */
export class Fields {
  constructor(readonly values: Readonly<Record<string, unknown>>) {}

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  number(key: string, absent = 0): number {
    return toNumber(key, this.get(key) ?? absent);
  }

  integer(key: string, absent = 0): number {
    return Math.trunc(this.number(key, absent));
  }

  flag(key: string, absent = false): boolean {
    const value = this.get(key) ?? absent;
    return typeof value === 'boolean' ? value : toNumber(key, value) !== 0;
  }

  text(key: string, absent = ''): string {
    return toText(key, this.get(key) ?? absent);
  }

  /** One of `names`, by its number. */
  choice<T>(key: string, names: readonly T[], absent = 0): T {
    const index = this.integer(key, absent);
    if (index in names) return names[index];
    throw wrongType(key, `a number from 0 to ${names.length - 1}`, index);
  }

  object(key: string): Fields {
    return toFields(key, this.get(key) ?? {});
  }

  objects(key: string): Fields[] {
    return this.list(key).map((item) => toFields(key, item));
  }

  numbers(key: string): number[] {
    return this.list(key).map((item) => toNumber(key, item));
  }

  texts(key: string): string[] {
    return this.list(key).map((item) => toText(key, item));
  }

  private list(key: string): unknown[] {
    const value = this.get(key) ?? [];
    if (!Array.isArray(value)) throw wrongType(key, 'a list', value);
    return value.filter((item) => item !== null);
  }

  private get(key: string): unknown {
    return Object.hasOwn(this.values, key) ? (this.values[key] ?? undefined) : undefined;
  }
}

function parseJson(bytes: Uint8Array): unknown {
  // Cocos reads up to the first zero.
  const [text] = decodeTextFile(bytes).split('\0', 1);
  if (text.trim() === '' && bytes[0] !== 0) throw new Error('it is empty');
  if (!/^\s*\{/.test(text)) throw new Error('it is not an export of Cocos Studio 1; it may be encrypted');
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new Error(`its JSON is truncated or damaged: ${messageOf(cause)}`, { cause });
  }
}

/** Reads either form. An error's message gives the cause, and calls the file "it". */
export function parseExport(bytes: Uint8Array): Fields {
  checkDocumentSize(bytes);
  return toFields('the root', isBinaryExport(bytes) ? parseBinaryExport(bytes) : parseJson(bytes));
}
