/**
 * Reads zip archives. fflate's own reader is not used: it checks no CRC, takes an encrypted entry for content, and shows
 * neither the flags nor the extra fields that say how a name is encoded.
 */

import CRC32 from 'crc-32';
import { inflateSync } from 'fflate';
import { messageOf } from '../errors.ts';
import { checkLength, hasSignature, viewOf } from './bytes.ts';
import { formatSize } from './limits.ts';
import { decodeTextFile } from './text-file.ts';

const [END, END_64, LOCATOR_64, ENTRY, LOCAL] = ['PK\x05\x06', 'PK\x06\x06', 'PK\x06\x07', 'PK\x01\x02', 'PK\x03\x04'];
const [END_BYTES, LOCATOR_BYTES, ENTRY_BYTES, LOCAL_BYTES] = [22, 20, 46, 30];
const MAX_COMMENT = 0xffff;
const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED = 1;
/** Extra fields. */
const [ZIP_64, UNICODE_PATH] = [0x0001, 0x7075];
/** A size or an offset with this value is in the Zip64 field. */
const TOO_LARGE = 0xffffffff;

export interface ZipEntry {
  /** As it is in the archive. It may climb out of a folder. */
  readonly name: string;
  /** If not, its encoding is unknown, and `name` has a character for each byte. */
  readonly isUnicode: boolean;
  readonly content: Uint8Array;
}

function damaged(): never {
  throw new Error('it is truncated or damaged');
}

function unsigned(bytes: Uint8Array, at: number, length: number): number {
  checkLength(bytes, at + length);
  return bytes.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

function extraField(fields: Uint8Array, id: number): Uint8Array | undefined {
  for (let at = 0; at + 4 <= fields.length;) {
    const end = at + 4 + unsigned(fields, at + 2, 2);
    if (unsigned(fields, at, 2) === id) return fields.subarray(at + 4, end);
    at = end;
  }
  return undefined;
}

/** Many tools write UTF-8 without the flag that says so, and text in another encoding is seldom valid UTF-8. */
function nameOf(raw: Uint8Array, fields: Uint8Array): Pick<ZipEntry, 'name' | 'isUnicode'> {
  const path = extraField(fields, UNICODE_PATH);
  const isCurrent = path && path.length > 5 && viewOf(path).getInt32(1, true) === CRC32.buf(raw);
  const name = decodeTextFile(isCurrent ? path.subarray(5) : raw);
  if (!name.includes('\ufffd')) return { name, isUnicode: true };
  return { name: Array.from(raw, (byte) => String.fromCharCode(byte)).join(''), isUnicode: false };
}

function findDirectory(bytes: Uint8Array): { start: number; count: number } {
  const first = Math.max(0, bytes.length - END_BYTES - MAX_COMMENT);
  let end = bytes.length - END_BYTES;
  while (end >= first && !hasSignature(bytes, END, end)) end--;
  if (end < first) throw new Error('it is not a zip, or it is truncated');
  if (!hasSignature(bytes, LOCATOR_64, end - LOCATOR_BYTES)) {
    return { start: unsigned(bytes, end + 16, 4), count: unsigned(bytes, end + 10, 2) };
  }
  const end64 = unsigned(bytes, end - LOCATOR_BYTES + 8, 8);
  if (!hasSignature(bytes, END_64, end64)) damaged();
  return { start: unsigned(bytes, end64 + 48, 8), count: unsigned(bytes, end64 + 32, 8) };
}

/** An entry's size, its packed size and the place of its local header. */
function extentOf(header: Uint8Array, fields: Uint8Array): number[] {
  let used = 0;
  return [24, 20, 42].map((at) => {
    const value = unsigned(header, at, 4);
    return value === TOO_LARGE ? unsigned(extraField(fields, ZIP_64) ?? damaged(), 8 * used++, 8) : value;
  });
}

function contentOf(bytes: Uint8Array, header: Uint8Array, [size, packedSize, local]: number[]): Uint8Array {
  const method = unsigned(header, 10, 2);
  if (header[8] & ENCRYPTED) throw new Error('it is encrypted');
  if (method !== STORED && method !== DEFLATED) throw new Error(`it is packed by method ${method}; use deflate`);
  if (!hasSignature(bytes, LOCAL, local)) damaged();
  const start = local + LOCAL_BYTES + unsigned(bytes, local + 26, 2) + unsigned(bytes, local + 28, 2);
  const packed = bytes.subarray(start, start + packedSize);
  const content = method === STORED ? Uint8Array.from(packed) : inflateSync(packed, { out: new Uint8Array(size) });
  if (content.length !== size || CRC32.buf(content) !== viewOf(header).getInt32(16, true)) {
    throw new Error('it is damaged (bad checksum)');
  }
  return content;
}

/** The files of an archive, without its folders. Throws the cause when it is damaged, or unpacks to over `limit` bytes. */
export function unzip(bytes: Uint8Array, limit: number): ZipEntry[] {
  const { start, count } = findDirectory(bytes);
  const entries: ZipEntry[] = [];
  for (let [index, at, total, packedTotal] = [0, start, 0, 0]; index < count; index++) {
    if (!hasSignature(bytes, ENTRY, at)) damaged();
    const header = bytes.subarray(at);
    const [nameBytes, fieldBytes, commentBytes] = [28, 30, 32].map((offset) => unsigned(header, offset, 2));
    const fields = header.subarray(ENTRY_BYTES + nameBytes, ENTRY_BYTES + nameBytes + fieldBytes);
    const { name, isUnicode } = nameOf(header.subarray(ENTRY_BYTES, ENTRY_BYTES + nameBytes), fields);
    const extent = extentOf(header, fields);
    at += ENTRY_BYTES + nameBytes + fieldBytes + commentBytes;
    if ((total += extent[0]) > limit) throw new Error(`it unpacks to over ${formatSize(limit)}`);
    // In a valid archive the entries do not overlap.
    if ((packedTotal += extent[1]) > bytes.length) damaged();
    if (/[\\/]$/.test(name)) continue;
    try {
      entries.push({ name, isUnicode, content: contentOf(bytes, header, extent) });
    } catch (cause) {
      throw new Error(`"${name}": ${messageOf(cause)}`, { cause });
    }
  }
  return entries;
}
