import { Decompress } from 'fzstd';
import { decodeBase64, joinBytes, viewOf } from '../assets/bytes.ts';
import { inflate } from '../assets/inflate.ts';
import type { XmlElement } from '../assets/xml.ts';
import { messageOf } from '../errors.ts';
import type { Rect } from '../math/geometry.ts';
import { abbreviate, childrenNamed, choiceOf, integerOf, textOf, withContext } from './tmx-elements.ts';

/** What the format advises every decoder to allow. */
const USUAL_WINDOW = 2 ** 23;

function checkCount(found: number, count: number): void {
  if (found !== count) throw new Error(`it has ${found} cells, where its size needs ${count}`);
}

function fromNumerals(numerals: readonly string[], count: number): Uint32Array {
  checkCount(numerals.length, count);
  return Uint32Array.from(numerals, (numeral, i) => {
    // Some tools write a flipped tile as a signed number.
    if (/^-?\d+$/.test(numeral) && Number(numeral) < 2 ** 32 && Number(numeral) >= -(2 ** 31)) return Number(numeral);
    throw new Error(`cell ${i + 1} is "${abbreviate(numeral)}", not a tile's number`);
  });
}

function unpackZstd(packed: Uint8Array, limit: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    if (windowOf(packed) > Math.max(limit, USUAL_WINDOW)) throw new Error('its window is too large');
    new Decompress((part) => {
      if ((length += part.length) > limit) throw new Error(`it unpacks to over ${limit} bytes`);
      parts.push(part);
    }).push(packed, true);
  } catch (cause) {
    throw new Error(`its compressed data is truncated or damaged (${messageOf(cause)})`, { cause });
  }
  return joinBytes(parts);
}

/** The memory that a Zstandard frame asks for: its stated window, or else the size of its content. */
function windowOf(frame: Uint8Array): number {
  const flags = frame[4];
  if (!(flags & 0x20)) return 2 ** (10 + (frame[5] >> 3));
  const start = 5 + [0, 1, 2, 4][flags & 3];
  return frame.subarray(start, start + 2 ** (flags >> 6)).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

/** @param holder The `<data>` itself, or one of its chunks. */
function decode(data: XmlElement, holder: XmlElement, count: number): Uint32Array {
  const encoding = choiceOf(data, 'encoding', ['', 'csv', 'base64'], '');
  const text = holder.text.trim();
  if (encoding === '') {
    const numerals = childrenNamed(holder, 'tile').map((tile) => textOf(tile, 'gid')?.trim() ?? '0');
    // Old versions of Tiled leave a layer with no tiles bare.
    return numerals.length === 0 && text === '' ? new Uint32Array(count) : fromNumerals(numerals, count);
  }
  if (encoding === 'csv')
    return fromNumerals(
      text
        .replace(/,$/, '')
        .trimEnd()
        .split(/,\s*|\s+,?\s*/),
      count,
    );

  const compression = choiceOf(data, 'compression', ['', 'zlib', 'gzip', 'zstd'], '');
  const packed = decodeBase64(text);
  const bytes = compression ? (compression === 'zstd' ? unpackZstd : inflate)(packed, 4 * count) : packed;
  checkCount(bytes.length / 4, count);
  const view = viewOf(bytes);
  return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true));
}

/** The numbers in a layer's `<data>`, with their flip bits, row by row from the top. */
export function readCells(data: XmlElement, count: number): Uint32Array {
  return decode(data, data, count);
}

/** In cells, with y down. */
export function boundsOfChunk(chunk: XmlElement): Rect {
  const [x, y] = ['x', 'y'].map((name) => integerOf(chunk, name, -(2 ** 31), 0));
  return { x, y, width: integerOf(chunk, 'width', 1), height: integerOf(chunk, 'height', 1) };
}

/** As `readCells`, for a layer of an infinite map. Its chunks lie within `bounds`. */
export function readChunks(data: XmlElement, bounds: Rect): Uint32Array {
  const cells = new Uint32Array(bounds.width * bounds.height);
  let total = 0;
  for (const chunk of childrenNamed(data, 'chunk')) {
    const { x, y, width, height } = boundsOfChunk(chunk);
    if ((total += width * height) > cells.length) throw new Error('its chunks overlap');
    const part = withContext(`the chunk at ${x}, ${y}`, () => decode(data, chunk, width * height));
    for (let row = 0; row < height; row++) {
      cells.set(part.subarray(row * width, (row + 1) * width), (y - bounds.y + row) * bounds.width + x - bounds.x);
    }
  }
  return cells;
}
