const SIGNATURES = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf'];
const REQUIRED_TABLES = ['cmap', 'head', 'hhea', 'hmtx', 'maxp'];
const OUTLINE_TABLES = ['glyf', 'CFF ', 'CFF2'];
const HEADER_BYTES = 12;
const RECORD_BYTES = 16;

/**
 * Where each table's record starts, by its tag; for a collection, those of the first font. Throws the cause unless
 * `bytes` are a whole font with outlines.
 */
export function listFontTables(bytes: Uint8Array): Map<string, number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const tagAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  const need = (end: number, what: string): void => {
    if (end > bytes.length) throw new Error(`it is truncated: ${what} ends at byte ${end} of ${bytes.length}`);
  };

  const signature = tagAt(0);
  if (bytes.length === 0) throw new Error('it is empty');
  if (signature === 'wOFF' || signature === 'wOF2') throw new Error('it is a WOFF font; convert it to TTF or OTF');
  if (!SIGNATURES.includes(signature)) throw new Error('it is not a TrueType or OpenType font, or it is encrypted');
  need(HEADER_BYTES + 4, 'its header');
  const start = signature === 'ttcf' ? view.getUint32(HEADER_BYTES) : 0;
  need(start + HEADER_BYTES, 'its header');
  const end = start + HEADER_BYTES + RECORD_BYTES * view.getUint16(start + 4);
  need(end, 'its list of tables');

  const tables = new Map<string, number>();
  for (let at = start + HEADER_BYTES; at < end; at += RECORD_BYTES) {
    need(view.getUint32(at + 8) + view.getUint32(at + 12), `its table ${JSON.stringify(tagAt(at))}`);
    tables.set(tagAt(at), at);
  }
  const missing = REQUIRED_TABLES.find((tag) => !tables.has(tag));
  if (missing) throw new Error(`it has no "${missing}" table`);
  if (!OUTLINE_TABLES.some((tag) => tables.has(tag))) throw new Error('it has no outlines, only bitmaps');
  return tables;
}
