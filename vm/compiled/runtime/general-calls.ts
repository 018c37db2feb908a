/** Plain calls of what generated code cannot call directly. Each call is already on the stack. */

import type { Operations } from './operations.ts';
import { type CallStack, OPEN_COUNT } from './stack.ts';
import type { Threads } from './threads.ts';
import { all, type Results, type Value } from './values.ts';

/** How many spread arguments may be on JavaScript's stack. Past that, calls keep their frames in the heap. */
const MAX_SPREAD_TOTAL = 10_000;

export interface GeneralCalls {
  readonly call: (callee: Value, ...args: Value[]) => Results;
  /** @param open The values that follow the fixed arguments. */
  readonly callSpreading: (callee: Value, open: Results, ...fixed: Value[]) => Results;
}

export function createGeneralCalls({ sites }: CallStack, operations: Operations, threads: Threads): GeneralCalls {
  let spread = 0;

  return {
    call: (callee, ...args) => operations.callable(callee)(...args),
    callSpreading(callee, open, ...fixed) {
      const rest = all(open);
      const args = fixed.length === 0 ? rest : fixed.concat(rest);
      sites[OPEN_COUNT] = rest.length;
      spread += rest.length;
      try {
        return spread > MAX_SPREAD_TOTAL ? threads.runToEnd(callee, args) : operations.callable(callee)(...args);
      } finally {
        spread -= rest.length;
      }
    },
  };
}
