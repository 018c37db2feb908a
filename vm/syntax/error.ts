import type { ByteString } from '../vm.ts';

/** The source is not Lua. */
export class LuaSyntaxError extends Error {
  /** @param reason Lua's message without its position, such as `'=' expected near 'y'`. */
  constructor(
    readonly line: number,
    readonly reason: ByteString,
  ) {
    super(reason);
  }
}
