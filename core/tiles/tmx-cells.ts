import { decodeBase64, viewOf } from '../assets/bytes.ts';
import { inflate } from '../assets/inflate.ts';
import type { XmlElement } from '../assets/xml.ts';
import { abbreviate, childrenNamed, choiceOf, textOf } from './tmx-elements.ts';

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

/** The numbers in a layer's `<data>`, with their flip bits, row by row from the top. */
export function readCells(data: XmlElement, count: number): Uint32Array {
  const encoding = choiceOf(data, 'encoding', ['', 'csv', 'base64'], '');
  if (encoding === '') {
    const numerals = childrenNamed(data, 'tile').map((tile) => textOf(tile, 'gid')?.trim() ?? '0');
    // Old versions of Tiled leave a layer with no tiles bare.
    return numerals.length === 0 && data.text.trim() === '' ? new Uint32Array(count) : fromNumerals(numerals, count);
  }
  if (encoding === 'csv')
    return fromNumerals(
      data.text
        .trim()
        .replace(/,$/, '')
        .trimEnd()
        .split(/,\s*|\s+,?\s*/),
      count,
    );

  const packed = decodeBase64(data.text);
  const bytes = choiceOf(data, 'compression', ['', 'zlib', 'gzip'], '') ? inflate(packed, 4 * count) : packed;
  checkCount(bytes.length / 4, count);
  const view = viewOf(bytes);
  return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true));
}
