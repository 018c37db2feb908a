import { fromBytes } from '../../vm/strings.ts';
import type { FileType } from '../extension.ts';

/** A library's Lua half. Games often keep it in `cocos/` or `framework/`, where names are not looked for. */
export const scriptThatNames = (ending: string, module: string): FileType => ({
  ending,
  signature: (bytes) => fromBytes(bytes).includes(module),
});
