/** How the values of nodes are written as text, in a tree's file and in the dev panel alike. */

import type { Color, ColorAlpha } from '../../core/math/color.ts';
import type { Point, Rect, Size } from '../../core/math/geometry.ts';
import { type Blend, BLEND_FACTORS, blendOf, destinationFactor, sourceFactor } from '../../core/render/blend.ts';
import type { Outline, Shadow } from '../../core/text/text-style.ts';

export interface ValueFormat<V> {
  /** What an error says was expected. */
  readonly expected: string;
  /** The possible values, if there are only a few. */
  readonly choices?: readonly string[];
  /** `undefined` for invalid text. */
  parse(text: string): V | undefined;
  format(value: V): string;
}

const NUMERAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const CHANNELS = ['r', 'g', 'b', 'a'] as const;

export const text: ValueFormat<string> = { expected: 'text', parse: String, format: String };

export const number: ValueFormat<number> = {
  expected: 'a number, such as 1.5',
  parse: (given) => (NUMERAL.test(given.trim()) && Number.isFinite(Number(given)) ? Number(given) : undefined),
  format: String,
};

export const integer: ValueFormat<number> = {
  expected: 'a whole number',
  parse: (given) => [number.parse(given)].find(Number.isInteger),
  format: String,
};

function oneOf<V>(values: Readonly<Record<string, V>>): ValueFormat<V> {
  const choices = Object.keys(values);
  return {
    expected: `one of ${choices.join(', ')}`,
    choices,
    parse: (given) => values[choices.find((name) => name.toLowerCase() === given.trim().toLowerCase()) ?? ''],
    format: (value) => choices.find((name) => values[name] === value) ?? '',
  };
}

export const boolean = oneOf({ true: true, false: false });
export const choice = <const V extends string>(names: readonly V[]): ValueFormat<V> =>
  oneOf(Object.fromEntries(names.map((name) => [name, name])));

function hex<V extends Color>(length: 3 | 4): ValueFormat<V> {
  const channels = CHANNELS.slice(0, length);
  return {
    expected: `a colour, such as ${'#ffcc00ff'.slice(0, 1 + 2 * length)}`,
    parse(given) {
      const [, ...pairs] = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})([\da-f]{2})?$/i.exec(given.trim()) ?? [];
      if (pairs.length === 0 || (pairs[3] && length === 3)) return undefined;
      return Object.fromEntries(channels.map((key, i) => [key, parseInt(pairs[i] ?? 'ff', 16)])) as unknown as V;
    },
    format: (value) =>
      `#${channels.map((key) => (0x100 | (value as Color as ColorAlpha)[key]).toString(16).slice(1)).join('')}`,
  };
}

export const color = hex<Color>(3);
export const colorAlpha = hex<ColorAlpha>(4);

/** Fields in their order, with spaces between. */
function record<V extends object>(fields: { readonly [K in keyof V]: ValueFormat<V[K]> }): ValueFormat<V> {
  const keys = Object.keys(fields) as (keyof V & string)[];
  return {
    expected: `"${keys.join(' ')}"`,
    parse(given) {
      const words = given.trim().split(/\s+/);
      const entries = keys.map((key, i) => [key, fields[key].parse(words[i] ?? '')]);
      const whole = words.length === keys.length && entries.every(([, value]) => value !== undefined);
      return whole ? (Object.fromEntries(entries) as V) : undefined;
    },
    format: (value) => keys.map((key) => fields[key].format(value[key])).join(' '),
  };
}

/** `null` is empty text. */
export function optional<V>(inner: ValueFormat<V>): ValueFormat<V | null> {
  return {
    expected: `${inner.expected}, or nothing`,
    parse: (given) => (given.trim() === '' ? null : inner.parse(given)),
    format: (value) => (value === null ? '' : inner.format(value)),
  };
}

export const point = record<Point>({ x: number, y: number });
export const size = record<Size>({ width: number, height: number });
export const rect = record<Rect>({ x: number, y: number, width: number, height: number });
export const outline = record<Outline>({ color: colorAlpha, size: number });
export const shadow = record<Shadow>({ color: colorAlpha, x: number, y: number, blur: number });

const factor = oneOf<number>(BLEND_FACTORS);
const factors = record({ source: factor, destination: factor });

export const blend: ValueFormat<Blend> = {
  expected: `two blend factors, each ${factor.expected}`,
  parse(given) {
    const found = factors.parse(given);
    return found && blendOf(found.source, found.destination);
  },
  format: (value) => factors.format({ source: sourceFactor(value), destination: destinationFactor(value) }),
};
