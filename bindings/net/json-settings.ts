import type { LuaValue } from '../../vm/vm.ts';

/** Where JSON libraries differ. The names and defaults are lua-cjson's. */
export class JsonSettings {
  /** What stands for null, besides nil. */
  null: LuaValue = undefined;
  /** Whether null decodes to `null` rather than to nil. */
  keepsNull = true;
  /** Whether decoding takes all that C's `strtod` does, such as `007`, `+1`, `0x1F`, `NaN` and `Infinity`. */
  decodesInvalidNumbers = true;
  /** Whether the escape of half a surrogate pair decodes to U+FFFD, where it would be an error. */
  replacesLoneSurrogates = false;
  /** It has no effect, and is kept for scripts that ask. */
  keepsBuffer = true;
  emptyTableAsObject = true;
  escapesSlash = true;
  /** Whether broken UTF-8 is encoded as U+FFFD, so that the result is always text. */
  replacesInvalidUtf8 = false;
  /** Whether a value that JSON cannot hold is left out of an object, where it would be an error. */
  skipsUnsupported = false;
  /** Significant digits; without a count, as many as give the same number back. */
  precision: number | undefined = undefined;
  /** Whether nan and inf are encoded as JavaScript spells them, or as null, where they would be an error. */
  invalidNumbers: boolean | 'null' = false;
  encodeDepth = 1000;
  decodeDepth = 1000;
  /** An array longer than `safe`, and than `ratio` times its items, is an object if `convert`, and else an error. */
  sparse = { convert: false, ratio: 2, safe: 10 };
}
