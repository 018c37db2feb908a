/** The values of the properties and keyframes in a ccbi file. */

import type { Color, ColorAlpha } from '../math/color.ts';
import type { Point } from '../math/geometry.ts';
import { BLEND_FACTORS, blendOf } from '../render/blend.ts';
import type { CcbInput } from './ccb-input.ts';

// In the order of the file's numbers.
const POSITION_UNITS = ['bottomLeft', 'topLeft', 'topRight', 'bottomRight', 'percent', 'scaled'] as const;
const SIZE_UNITS = ['points', 'percent', 'inset', 'widthPercent', 'heightPercent', 'scaled'] as const;
const SCALE_UNITS = ['absolute', 'scaled'] as const;
export const TARGETS = ['none', 'document', 'owner'] as const;

export type Target = (typeof TARGETS)[number];

/** An image file where there is no sheet, and nothing where there is no name. */
export interface FrameName {
  readonly sheet: string;
  readonly name: string;
}

export interface Values {
  position: Point & { unit: (typeof POSITION_UNITS)[number] };
  size: Point & { unit: (typeof SIZE_UNITS)[number] };
  scale: Point & { unit: (typeof SCALE_UNITS)[number] };
  scaledNumber: { amount: number; unit: (typeof SCALE_UNITS)[number] };
  /** A point, or a number and how far it varies. */
  pair: Point;
  number: number;
  flag: boolean;
  flip: readonly [boolean, boolean];
  color: Color;
  /** A colour and how far it varies. */
  colorPair: readonly [ColorAlpha, ColorAlpha];
  blend: number;
  text: string;
  frame: FrameName;
  animation: FrameName;
  bitmapFont: string;
  /** Another document, by the name of its source. */
  document: string;
  callback: { name: string; target: Target; events: number };
}

export type Kind = keyof Values;
export type Value = { [K in Kind]: { readonly kind: K; readonly value: Values[K] } }[Kind];
export type ValueReader = (input: CcbInput) => Value;

const reader =
  <K extends Kind>(kind: K, read: (input: CcbInput) => Values[K]): ValueReader =>
  (input) =>
    ({ kind, value: read(input) }) as Value;

const readPair = (input: CcbInput): Point => ({ x: input.float(), y: input.float() });
const readName = (input: CcbInput): FrameName => ({ sheet: input.string(), name: input.string() });
const readString = (input: CcbInput): string => input.string();

function readFractions(input: CcbInput): ColorAlpha {
  const [r, g, b, a] = input.list(() => 255 * input.float(), 4);
  return { r, g, b, a };
}

function readBlendFactor(input: CcbInput): number {
  const factor = input.unsigned();
  return Object.values<number>(BLEND_FACTORS).includes(factor) ? factor : input.fail(`${factor} is no blend factor`);
}

function readCallback(input: CcbInput, readEvents: () => number): Values['callback'] {
  return { name: input.string(), target: input.oneOf(TARGETS, 'target'), events: readEvents() };
}

const position = reader('position', (input) => ({ ...readPair(input), unit: input.oneOf(POSITION_UNITS, 'unit') }));
const scale = reader('scale', (input) => ({ ...readPair(input), unit: input.oneOf(SCALE_UNITS, 'unit') }));
const pair = reader('pair', readPair);
const float = reader('number', (input) => input.float());
const integer = reader('number', (input) => input.signed());
const text = reader('text', readString);

/** By the file's number for a type. */
export const VALUE_READERS: readonly ValueReader[] = [
  position,
  reader('size', (input) => ({ ...readPair(input), unit: input.oneOf(SIZE_UNITS, 'unit') })),
  pair,
  pair,
  scale,
  float,
  integer,
  float,
  pair,
  reader('flag', (input) => input.flag()),
  reader('frame', readName),
  reader('frame', (input) => ({ sheet: '', name: input.string() })),
  reader('number', (input) => input.byte()),
  reader('color', (input) => ({ r: input.byte(), g: input.byte(), b: input.byte() })),
  reader('colorPair', (input) => [readFractions(input), readFractions(input)]),
  reader('flip', (input) => [input.flag(), input.flag()]),
  reader('blend', (input) => blendOf(readBlendFactor(input), readBlendFactor(input))),
  reader('bitmapFont', readString),
  text,
  text,
  integer,
  // A menu item's callback, for which Cocos gives the first of the control events.
  reader('callback', (input) => readCallback(input, () => 1)),
  reader('animation', readName),
  reader('document', readString),
  text,
  reader('callback', (input) => readCallback(input, () => input.unsigned())),
  reader('scaledNumber', (input) => ({ amount: input.float(), unit: input.oneOf(SCALE_UNITS, 'unit') })),
  pair,
];

/** A keyframe of a position or a scale has no unit: `withUnitOf` gives it that of the node's own property. */
export function readKeyframeValue(input: CcbInput, read: ValueReader): Value {
  if (read === position) return { kind: 'position', value: { ...readPair(input), unit: 'bottomLeft' } };
  return read === scale ? { kind: 'scale', value: { ...readPair(input), unit: 'absolute' } } : read(input);
}

export function withUnitOf(base: Value | undefined, keyed: Value): Value {
  if (base?.kind !== keyed.kind || (base.kind !== 'position' && base.kind !== 'scale')) return keyed;
  return { kind: base.kind, value: { ...(keyed.value as Point), unit: base.value.unit } } as Value;
}
