/** Reads an error as it is reported: a message, and then Lua's traceback. */

const HEADING = '\nstack traceback:\n';
const FRAME = /^\t(.+?)(?::(\d+))?: (?:in function '(.*)'|in (main chunk)|in function <.*>|\?)$/;
/** An address, or a number that is not part of a name. */
const NUMBER = /\b(?:0x[\da-f]+|\d+(?:\.\d+)?)\b(?![/.]\w)/gi;
const MAX_SIGNATURE = 300;

export interface StackFrame {
  /** `[C]` for a native function. Lua keeps only the end of a long path, after `...`. */
  readonly file: string;
  readonly line: number | undefined;
  readonly name: string | undefined;
}

export interface ParsedError {
  readonly text: string;
  /** The innermost first. */
  readonly frames: readonly StackFrame[];
}

/** An error that was caught and raised again has several tracebacks, and the first is of where it began. */
export function parseError(message: string): ParsedError {
  const [text, traceback = ''] = message.split(HEADING, 2);
  const frames = traceback.split('\n').flatMap((row) => {
    const [, file, line, name, chunk] = FRAME.exec(row) ?? [];
    return file ? [{ file, line: line ? Number(line) : undefined, name: name ?? chunk }] : [];
  });
  return { text, frames };
}

/**
 * What stays the same when an error is raised again, by this release or by another: its file and its first line, without
 * line numbers, counts and addresses.
 */
export function errorSignature(message: string): string {
  const { text, frames } = parseError(message);
  const [first] = text.trimStart().split('\n', 1);
  const file = frames.find(({ line }) => line !== undefined)?.file;
  const located = file === undefined || /^\S+:\d+: /.test(first) ? first : `${file}: ${first}`;
  return located.slice(0, MAX_SIGNATURE).replace(NUMBER, '#');
}
