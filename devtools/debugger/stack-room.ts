/** As arguments, these take 128 kB. V8 needs 40 of them just to compile a function. */
const FILLER = Array<undefined>(1 << 14).fill(undefined);

/** Whether the JavaScript stack has room for the debugger's work, which an overflow must not cut in two. */
export function hasStackRoom(): boolean {
  try {
    Reflect.apply(Array.of, undefined, FILLER);
    return true;
  } catch {
    return false;
  }
}
