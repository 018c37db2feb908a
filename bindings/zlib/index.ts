/** Brian Maher's lua-zlib, which quick-cocos2d-x links in. */

import type { ExtensionContent } from '../extension.ts';
import { register } from '../libraries/register.ts';
import { results } from '../libraries/results.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/strict-types.ts';
import { ADLER32, CRC, newChecksum } from './checksums.ts';
import { newDeflate, newInflate } from './streams.ts';

const DEFAULT_LEVEL = -1;
const WINDOW_BITS = 15;
/** Added to the window's bits, it accepts the header of either zlib or gzip. */
const ANY_HEADER = 32;

const library = defineNamespace('zlib', 'Compression and checksums. Each function gives a stream, which is a function.')
  .constants({ BEST_SPEED: 1, BEST_COMPRESSION: 9, _VERSION: 'lua-zlib 1.2' })
  .func(
    'deflate',
    'A stream that compresses, at a level and with a window size.',
    [t.optional(t.integer, DEFAULT_LEVEL), t.optional(t.integer, WINDOW_BITS)],
    t.raw,
    newDeflate,
  )
  .creates()
  .func(
    'inflate',
    'A stream that expands zlib or gzip.',
    [t.optional(t.integer, WINDOW_BITS + ANY_HEADER)],
    t.raw,
    newInflate,
  )
  .creates()
  .func('adler32', 'A stream that sums by Adler-32.', [], t.raw, (lua) => newChecksum(lua, ADLER32))
  .creates()
  .func('crc32', 'A stream that sums by CRC-32.', [], t.raw, (lua) => newChecksum(lua, CRC))
  .creates()
  .func('version', 'The version of zlib whose interface this has.', [], results, () => [1, 2, 8])
  .pure();

export const content: ExtensionContent = { modules: { zlib: (lua) => register(lua, 'zlib', library) } };
