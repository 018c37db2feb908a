import CRC32 from 'crc-32';
import type { DebugSource } from '../../vm/debug.ts';
import { shortSource } from '../../vm/lib/source.ts';
import { decodeText } from '../../vm/strings.ts';
import { linesOf } from '../../vm/syntax/lines.ts';
import { parse } from '../../vm/syntax/parser.ts';
import { occurrencesIn } from '../../vm/syntax/walk.ts';
import type { ByteString } from '../../vm/vm.ts';

/** The same for a file and for its text as a server sends it, whatever became of its line ends. */
export function fingerprintOf(text: ByteString): number {
  return CRC32.bstr(text.replaceAll('\r', ''));
}

/** From the project's folder, for a chunk that is named after a file. */
export function pathOf({ name }: DebugSource): string {
  return name[0] === '@' ? decodeText(name.slice(1)).replace(/^\.?\//, '') : decodeText(shortSource(name));
}

/** The prelude, the `moonstage.*` modules, and what the tools run. */
export function isEngineSource({ name }: DebugSource): boolean {
  return name.startsWith('@moonstage/') || name === '=evaluate';
}

/**
 * For a line of a source, that on which a breakpoint there stops: the first of its statement, or else of the next one.
 * Throws `LuaSyntaxError`.
 */
export function stopLinesOf(text: ByteString): (line: number) => number | undefined {
  const functions = parse(text);
  const starts = new Set(functions.flatMap((node) => [...linesOf(node)]));
  const sorted = [...starts].sort((a, b) => a - b);
  const continued = new Map<number, number>();
  for (const { line, statement } of occurrencesIn(functions)) {
    const clause = statement.kind === 'if' ? statement.clauses.findLast((each) => each.line <= line) : undefined;
    continued.set(line, (clause ?? statement).line);
  }
  return (line) => (starts.has(line) ? line : (continued.get(line) ?? sorted.find((start) => start > line)));
}
