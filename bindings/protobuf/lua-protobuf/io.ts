/** `pb.io`: whole files, among those that Lua's `io` reaches. */

import { fromBytes, toBytes } from '../../../vm/strings.ts';
import type { ByteString, LuaValue } from '../../../vm/vm.ts';
import { orFailure, results } from '../../libraries/results.ts';
import type { Binder } from '../../tolua/binder.ts';
import { defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { sessionOf } from './state.ts';
import { bytes } from './values.ts';

/** Its bytes, or nil and why not. */
export function readFile(lua: Binder, path: string): LuaValue[] {
  return orFailure(path, (): ByteString => {
    const data = sessionOf(lua).host.files.read(path);
    if (!data) throw new Error('No such file or directory');
    return fromBytes(data);
  });
}

export const ioLibrary = defineNamespace('pb.io', 'Reads and writes whole files.')
  .func('read', 'The bytes of a file. Standard input is empty.', [t.optional(t.string)], results, (lua, path) =>
    path === undefined ? [''] : readFile(lua, path),
  )
  .pure()
  .func('write', 'Prints bytes.', [t.rest(bytes)], t.boolean, (lua, parts) => {
    sessionOf(lua).host.stdout(parts.join(''));
    return true;
  })
  .func('dump', 'Replaces a file.', [t.string, t.rest(bytes)], results, (lua, path, parts) =>
    orFailure(path, () => {
      sessionOf(lua).host.files.write(path, toBytes(parts.join('')));
      return true;
    }),
  );
