import { encode, type SourceMapSegment } from '@jridgewell/sourcemap-codec';
import { decodeText, encodeText } from '../../strings.ts';
import type { ByteString } from '../../vm.ts';
import type { Line } from './writer.ts';

/** A path that is safe in a comment, whatever the chunk is called. */
function urlPath(name: ByteString): string {
  return name.replace(/[^\w./-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Names a script for profilers. With `source`, it also lets developer tools show, break and step in the Lua. */
export function scriptComments(
  lines: readonly Line[],
  name: ByteString,
  form: string,
  source: ByteString | undefined,
): string {
  const url = `\n//# sourceURL=lua:///${urlPath(name)}${form}.js`;
  if (source === undefined) return url;
  const mappings = encode(lines.map(({ line }): SourceMapSegment[] => (line > 0 ? [[0, 0, line - 1, 0]] : [[0]])));
  const map = {
    version: 3,
    sources: [`lua:///${urlPath(name)}`],
    sourcesContent: [decodeText(source)],
    names: [],
    mappings,
  };
  return `${url}\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,${btoa(encodeText(JSON.stringify(map)))}`;
}
