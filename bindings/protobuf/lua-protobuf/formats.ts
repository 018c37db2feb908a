/** The letters by which buffers and slices pack and unpack single values. */

import { ArgumentError } from '../../../vm/errors.ts';
import { FieldType } from '../wire.ts';

/** By number. */
export const WIRE_TYPES: readonly { readonly name: string; readonly letter: string }[] = [
  { name: 'varint', letter: 'v' },
  { name: '64bit', letter: 'q' },
  { name: 'bytes', letter: 's' },
  { name: 'gstart', letter: '!' },
  { name: 'gend', letter: '!' },
  { name: '32bit', letter: 'd' },
];

/** Each type's letter is at its number. */
export const TYPE_LETTERS = ' FfIUiXxbtgSsuvyYjJ';

/** The letters of wire types, as types that read and write the same bytes. */
export const RAW_TYPES: Readonly<Record<string, FieldType | undefined>> = {
  v: FieldType.UINT64,
  q: FieldType.FIXED64,
  d: FieldType.FIXED32,
};

export function typeOfLetter(letter: string): FieldType {
  const type = RAW_TYPES[letter] ?? TYPE_LETTERS.indexOf(letter);
  if (type <= 0) throw new ArgumentError(1, `invalid formater: '${letter}'`);
  return type;
}
