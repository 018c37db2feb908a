import { openInterop } from '../../vm/fengari/interop.ts';
import { createLua } from './helpers.js';

export function run(source) {
  const lua = createLua({}, {}, 'fengari');
  openInterop(lua.vm);
  return lua.run(source);
}
