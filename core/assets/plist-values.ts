import type { Point, Rect, Size } from '../math/geometry.ts';

/** A date is its ISO 8601 text. */
export type PlistValue = string | number | boolean | Uint8Array | readonly PlistValue[] | PlistDict;

export interface PlistDict {
  readonly [key: string]: PlistValue | undefined;
}

// Tools write one field in several types, so these convert as Cocos's Value does. An absent field is zero or empty.

export function isDict(value: unknown): value is PlistDict {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function asDict(value: PlistValue | undefined): PlistDict {
  return isDict(value) ? value : {};
}

export function asArray(value: PlistValue | undefined): readonly PlistValue[] {
  return Array.isArray(value) ? (value as PlistValue[]) : [];
}

export function asString(value: PlistValue | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

export function asNumber(value: PlistValue | undefined, fallback = 0): number {
  const number = typeof value === 'boolean' ? Number(value) : Number.parseFloat(asString(value));
  return Number.isFinite(number) ? number : fallback;
}

export function asBoolean(value: PlistValue | undefined): boolean {
  return !['', '0', 'false', 'no'].includes(asString(value).trim().toLowerCase());
}

/** The numbers of text such as `{{0,0},{32,32}}`. */
function numbersIn(value: PlistValue | undefined, count: number): number[] {
  const text = asString(value);
  if (text.trim() === '') return Array.from({ length: count }, () => 0);
  const numbers = text.split(',').map((part) => Number.parseFloat(part.replace(/[{}]/g, '')));
  if (numbers.length === count && numbers.every(Number.isFinite)) return numbers;
  throw new Error(`"${text.slice(0, 80)}" is not ${count} numbers in braces`);
}

export function asPoint(value: PlistValue | undefined): Point {
  const [x, y] = numbersIn(value, 2);
  return { x, y };
}

export function asSize(value: PlistValue | undefined): Size {
  const [width, height] = numbersIn(value, 2);
  return { width, height };
}

export function asRect(value: PlistValue | undefined): Rect {
  const [x, y, width, height] = numbersIn(value, 4);
  return { x, y, width, height };
}
