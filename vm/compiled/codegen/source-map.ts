import { encode, type SourceMapSegment } from '@jridgewell/sourcemap-codec';
import { decodeText, encodeText } from '../../strings.ts';
import type { ByteString } from '../../vm.ts';
import type { Line } from './writer.ts';

/** The comment that lets developer tools show, break and step in the Lua of a script. */
export function sourceMapComment(lines: readonly Line[], url: string, source: ByteString): string {
  const mappings = encode(lines.map(({ line }): SourceMapSegment[] => (line > 0 ? [[0, 0, line - 1, 0]] : [[0]])));
  const map = {
    version: 3,
    sources: [url],
    sourcesContent: [decodeText(source)],
    names: [],
    mappings,
  };
  return `\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,${btoa(encodeText(JSON.stringify(map)))}`;
}
