// AngelCode's BMFont descriptions. Lengths are in pixels of the page images.

import { checkDocumentSize } from '../assets/limits.ts';
import { decodeTextFile } from '../assets/text-file.ts';
import { childElements, parseXml, type XmlElement } from '../assets/xml.ts';

export interface FntChar {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly xoffset: number;
  /** From the top of the line down to the top of the glyph. */
  readonly yoffset: number;
  readonly xadvance: number;
  readonly page: number;
}

export interface Fnt {
  size: number;
  lineHeight: number;
  /** From the top of the line down to the baseline. */
  base: number;
  /** Image files by page number. */
  readonly pages: Map<number, string>;
  /** By code point. */
  readonly chars: Map<number, FntChar>;
  /** By `pairKey`. */
  readonly kernings: Map<number, number>;
}

export const pairKey = (first: number, second: number): number => first * 0x110000 + second;

const MAX_PAGES = 256;
const CHAR_BYTES = 20;
const KERNING_BYTES = 10;
/**
 * A quoted value ends at a quote that a space follows, as exporters write `letter="""`. A number that fills its column
 * runs into the next name, as in `id=128640x=12`.
 */
const FIELD = /(?<![A-Za-z])([A-Za-z]+)[ \t]*=[ \t]*(?:"(.*?)"(?=\s|$)|(-?\d+(?=[a-z]+=)|\S*))/g;
const PACKED = 'its characters are packed into colour channels; export it without that option';
/** The values of `chnl` that name one channel alone. */
const SINGLE_CHANNELS = [1, 2, 4, 8];
const MAX_LINE_LENGTH = 4096;

/** Reads the text form, the XML form or binary version 3. Throws the cause of a refusal. */
export function parseFnt(bytes: Uint8Array): Fnt {
  const font: Fnt = { size: 0, lineHeight: 0, base: 0, pages: new Map(), chars: new Map(), kernings: new Map() };
  checkDocumentSize(bytes);
  if (bytes.length === 0) throw new Error('it is empty');
  if (String.fromCharCode(...bytes.subarray(0, 3)) === 'BMF') readBinary(bytes, font);
  else if (/^\s*</.test(decodeTextFile(bytes.subarray(0, 100)))) readXml(parseXml(bytes), new RecordReader(font));
  else readText(decodeTextFile(bytes), font);

  if (!(font.lineHeight > 0)) throw new Error('it gives no line height');
  if (font.chars.size === 0) throw new Error('it has no characters');
  if (font.pages.size > MAX_PAGES) throw new Error(`it has ${font.pages.size} pages, and the limit is ${MAX_PAGES}`);
  const [firstPage] = font.pages.keys();
  for (const [id, char] of font.chars) {
    const { page, width, height } = char;
    // Cocos knows one page, and ignores the numbers.
    if (font.pages.size === 1) font.chars.set(id, { ...char, page: firstPage });
    else if (!font.pages.has(page)) throw new Error(`character ${id} is on page ${page}, which it does not name`);
    if (width < 0 || height < 0) throw new Error(`character ${id} has a negative size`);
  }
  // A negative size means that it was matched to the height of the characters.
  font.size = Math.abs(font.size) || font.lineHeight;
  return font;
}

/** Fills a font from the records that the text and XML forms share. */
class RecordReader {
  declared = 0;
  listed = 0;
  private packed = false;

  constructor(private readonly font: Fnt) {}

  /** @param place What errors call the record. */
  read(keyword: string, fields: ReadonlyMap<string, string>, place: string): void {
    const { font } = this;
    const number = (name: string, fallback?: number): number => {
      const value = fields.has(name) ? Number.parseFloat(fields.get(name)!) : fallback;
      if (value !== undefined && Math.abs(value) < 2 ** 32) return value;
      throw new Error(`${place} has no number for "${name}"`);
    };
    if (keyword === 'info') font.size = number('size', 0);
    else if (keyword === 'page') font.pages.set(number('id', 0), fields.get('file') ?? '');
    else if (keyword === 'chars') this.declared = number('count', 0);
    else if (keyword === 'kerning') font.kernings.set(pairKey(number('first'), number('second')), number('amount'));
    else if (keyword === 'common') {
      font.base = number('base', (font.lineHeight = number('lineHeight')));
      this.packed = fields.get('packed') === '1';
    } else if (keyword === 'char') {
      if (this.packed && SINGLE_CHANNELS.includes(number('chnl', 0))) throw new Error(PACKED);
      const [id, x, y, width, height] = ['id', 'x', 'y', 'width', 'height'].map((name) => number(name));
      const [xoffset, yoffset, xadvance] = ['xoffset', 'yoffset', 'xadvance'].map((name) => number(name));
      font.chars.set(id, { x, y, width, height, xoffset, yoffset, xadvance, page: number('page', 0) });
      this.listed++;
    }
  }
}

function readXml(parent: XmlElement, records: RecordReader): void {
  for (const [index, element] of childElements(parent).entries()) {
    records.read(element.name, new Map(Object.entries(element.attributes)), `its <${element.name}> ${index + 1}`);
    readXml(element, records);
  }
}

function readText(text: string, font: Fnt): void {
  if (!/^[ \t]*(info|common)[ \t]/m.test(text)) throw new Error('it is not a BMFont description, or it is encrypted');
  const records = new RecordReader(font);
  for (const [index, whole] of text.split(/\r\n?|\n/).entries()) {
    const line = whole.slice(0, MAX_LINE_LENGTH).trim();
    const fields = new Map(Array.from(line.matchAll(FIELD), ([, name, quoted, bare]) => [name, quoted ?? bare]));
    records.read(line.split(/\s/, 1)[0], fields, `line ${index + 1}`);
  }
  const { listed, declared } = records;
  // People delete characters by hand and leave the count, so only a file that also stops in mid-line is refused.
  if (listed < declared && !/(chnl=\s*\d+|["\r\n])[ \t]*$/.test(text.slice(-100)) && font.kernings.size === 0) {
    throw new Error(`it is truncated: it ends after ${listed} of its ${declared} characters`);
  }
}

function readBinary(bytes: Uint8Array, font: Fnt): void {
  if (bytes.length < 4) throw new Error('it is truncated in its header');
  if (bytes[3] !== 3) throw new Error(`it is binary version ${bytes[3]}, and only version 3 can be read`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const i16 = (at: number): number => view.getInt16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  let packed = false;

  for (let block = 4; block < bytes.length;) {
    const [type, start] = [bytes[block], block + 5];
    const end = start > bytes.length ? Infinity : start + u32(block + 1);
    if (end > bytes.length) throw new Error(`it is truncated in block ${type}`);
    if ((type === 1 || type === 2) && end - start < 4) throw new Error(`block ${type} is too short`);
    if (type === 1) font.size = i16(start);
    else if (type === 2) {
      [font.lineHeight, font.base] = [u16(start), u16(start + 2)];
      packed = end - start > 10 && bytes[start + 10] !== 0;
    } else if (type === 3) {
      const names = decodeTextFile(bytes.subarray(start, end)).split('\0').filter(Boolean);
      names.forEach((name, page) => font.pages.set(page, name));
    } else if (type === 4) {
      for (let at = start; at + CHAR_BYTES <= end; at += CHAR_BYTES) {
        if (packed && SINGLE_CHANNELS.includes(bytes[at + 19])) throw new Error(PACKED);
        const [x, y, width, height] = [4, 6, 8, 10].map((offset) => u16(at + offset));
        const [xoffset, yoffset, xadvance] = [12, 14, 16].map((offset) => i16(at + offset));
        font.chars.set(u32(at), { x, y, width, height, xoffset, yoffset, xadvance, page: bytes[at + 18] });
      }
    } else if (type === 5) {
      for (let at = start; at + KERNING_BYTES <= end; at += KERNING_BYTES) {
        font.kernings.set(pairKey(u32(at), u32(at + 4)), i16(at + 8));
      }
    }
    block = end;
  }
}
