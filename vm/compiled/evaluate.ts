/** The value of generated JavaScript. It is evaluated in the global scope, and so sees nothing of the engine. */
export function evaluate<T>(code: string): T {
  // oxlint-disable-next-line no-eval -- Running generated code is what this runtime is.
  return globalThis.eval(`"use strict";${code}`) as T;
}

/** A page's content security policy may forbid it. */
export function canEvaluate(): boolean {
  try {
    return evaluate<boolean>('true');
  } catch {
    return false;
  }
}
