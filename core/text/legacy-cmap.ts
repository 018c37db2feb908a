// Older Chinese fonts map GBK or Big5 codes to glyphs, and have no Unicode map. Cocos reads them; fontkit does not.

/** By the encoding number of the Windows platform. */
const ENCODINGS: Partial<Record<number, string>> = { 3: 'gbk', 4: 'big5' };
const UNICODE_PLATFORM = 0;
const WINDOWS_PLATFORM = 3;
const WINDOWS_UNICODE = [1, 10];
const HIGH_BYTE_FORMAT = 2;

/** The glyphs by code point of a subtable of format 2, in which a first byte picks a range of second bytes. */
function readHighByteMap(view: DataView, start: number, encoding: string): Map<number, number> {
  const decoder = new TextDecoder(encoding);
  const glyphs = new Map<number, number>();
  for (let high = 0; high < 256; high++) {
    const key = view.getUint16(start + 6 + 2 * high);
    const range = start + 518 + key;
    const [first, count, delta, offset] = [0, 2, 4, 6].map((field) => view.getUint16(range + field));
    // A key of 0 marks a character of one byte.
    const [from, to] = key === 0 ? [high, high + 1] : [0, 256];
    for (let low = Math.max(from, first); low < Math.min(to, first + count); low++) {
      const glyph = view.getUint16(range + 6 + offset + 2 * (low - first));
      const text = decoder.decode(key === 0 ? Uint8Array.of(low) : Uint8Array.of(high, low));
      if (glyph !== 0 && !text.includes('\ufffd')) glyphs.set(text.codePointAt(0)!, (glyph + delta) & 0xffff);
    }
  }
  return glyphs;
}

/** A whole `cmap` table, with one subtable of format 12. */
function unicodeMap(glyphs: ReadonlyMap<number, number>): Uint8Array {
  const groups = [...glyphs].sort(([a], [b]) => a - b).flatMap(([code, glyph]) => [code, code, glyph]);
  const words = [1, (WINDOWS_PLATFORM << 16) | 10, 12, 12 << 16, 16 + 4 * groups.length, 0, glyphs.size].concat(groups);
  const view = new DataView(new ArrayBuffer(4 * words.length));
  words.forEach((word, i) => view.setUint32(4 * i, word));
  return new Uint8Array(view.buffer);
}

/**
 * The font as it is if it has a Unicode map or no legacy one, and otherwise a copy that has a Unicode map.
 * @param record Where the record of its `cmap` table starts.
 */
export function withUnicodeMap(bytes: Uint8Array, record: number): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const table = view.getUint32(record + 8);
  let legacy: { start: number; encoding: string } | undefined;
  for (let i = 0; i < view.getUint16(table + 2); i++) {
    const at = table + 4 + 8 * i;
    const [platform, number, start] = [view.getUint16(at), view.getUint16(at + 2), table + view.getUint32(at + 4)];
    if (platform === UNICODE_PLATFORM || (platform === WINDOWS_PLATFORM && WINDOWS_UNICODE.includes(number)))
      return bytes;
    const encoding = platform === WINDOWS_PLATFORM ? ENCODINGS[number] : undefined;
    if (encoding && view.getUint16(start) === HIGH_BYTE_FORMAT) legacy = { start, encoding };
  }
  if (!legacy) return bytes;

  const map = unicodeMap(readHighByteMap(view, legacy.start, legacy.encoding));
  const copy = new Uint8Array(bytes.length + map.length);
  copy.set(bytes);
  copy.set(map, bytes.length);
  const edited = new DataView(copy.buffer);
  edited.setUint32(record + 8, bytes.length);
  edited.setUint32(record + 12, map.length);
  return copy;
}
