/** Every codec, for `import * as t` in the bindings of Cocos's API. These convert as Cocos does, where it is lax. */

import type { Color, ColorAlpha } from '../../core/math/color.ts';
import { type Codec, codec, inlined, MISMATCH } from './codec.ts';
import * as strict from './scalars.ts';
import { fractions } from './colors.ts';
import { record } from './tables.ts';

export * from './strict-types.ts';

const nilAsEmpty = <T>(inner: Codec<T>): Codec<T> => ({ ...inner, nilFallback: '' });

export const string = nilAsEmpty(strict.string);
export const byteString = nilAsEmpty(strict.byteString);
export const bytes = nilAsEmpty(strict.bytes);

/** An opacity or a channel of a colour. It is a byte, so 256 is 0 and -1 is 255. */
export const channel: Codec<number> = {
  ...strict.number,
  read: inlined(strict.mapped(strict.number, (value) => value & 255, Number).read, (value) => ({
    test: `typeof ${value}==="number"`,
    value: `(${value}&255)`,
  })),
};

const field = strict.optional(channel, 0);
export const color3 = record<Color>('cc.Color3B', { r: field, g: field, b: field });
export const color4 = record<ColorAlpha>('cc.Color4B', {
  r: field,
  g: field,
  b: field,
  a: strict.optional(channel, 255),
});

const fraction = strict.optional(strict.number, 0);

/** Unlike in a `color4`, an absent alpha is 0. */
export const color4f: Codec<ColorAlpha> = fractions(
  record<ColorAlpha>('cc.Color4F', { r: fraction, g: fraction, b: fraction, a: fraction }),
);

/** What a callback returns, which Cocos reads as an integer: only true, or a number other than 0, counts. */
export const nonZero = codec<boolean>(
  'any',
  (value, lua) => {
    const number = strict.integer.read(value, lua);
    return value === true || (number !== MISMATCH && number !== 0);
  },
  (value) => value,
);
