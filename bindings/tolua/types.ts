/** Every codec, for `import * as t` in the bindings of Cocos's API. Its strings accept nil, as they do in Cocos. */

import type { Codec } from './codec.ts';
import * as strict from './scalars.ts';

export * from './strict-types.ts';

const nilAsEmpty = <T>(inner: Codec<T>): Codec<T> => ({ ...inner, nilFallback: '' });

export const string = nilAsEmpty(strict.string);
export const byteString = nilAsEmpty(strict.byteString);
export const bytes = nilAsEmpty(strict.bytes);
