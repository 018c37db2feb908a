import { checkLength, viewOf } from './bytes.ts';
import { checkDocumentSize, checkNesting, MAX_PLIST_VALUES } from './limits.ts';
import type { PlistValue } from './plist-values.ts';

const HEADER = 8;
const TRAILER = 32;
/** Dates count seconds from here. */
const EPOCH = Date.UTC(2001, 0, 1);

function damaged(): never {
  throw new Error('its binary plist data is truncated or damaged');
}

/**
 * Apple's `bplist00`. Values refer to one another by number, so a small file can describe a cycle or a huge tree; the
 * libraries that read the format limit neither.
 */
class BinaryPlist {
  private readonly offsetSize: number;
  private readonly referenceSize: number;
  private readonly count: number;
  private readonly table: number;
  /** Text and data, which are read once however often they are named. */
  private readonly leaves = new Map<number, PlistValue>();
  private valuesRead = 0;
  private leafBytes = 0;

  constructor(private readonly bytes: Uint8Array) {
    const trailer = bytes.length - TRAILER;
    this.offsetSize = bytes[trailer + 6];
    this.referenceSize = bytes[trailer + 7];
    this.count = this.unsigned(trailer + 8, 8);
    this.table = this.unsigned(trailer + 24, 8);
    if (![this.offsetSize, this.referenceSize].every((size) => size >= 1 && size <= 8)) damaged();
  }

  root(): PlistValue {
    return this.value(this.unsigned(this.bytes.length - TRAILER + 16, 8), 0);
  }

  private span(at: number, length: number): Uint8Array {
    return at + length <= this.bytes.length ? this.bytes.subarray(at, at + length) : damaged();
  }

  private unsigned(at: number, length: number): number {
    return this.span(at, length).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  private value(index: number, depth: number): PlistValue {
    checkNesting(depth);
    if (++this.valuesRead > MAX_PLIST_VALUES)
      throw new Error(`it has more than the limit of ${MAX_PLIST_VALUES} values`);
    if (index >= this.count) damaged();
    const at = this.unsigned(this.table + index * this.offsetSize, this.offsetSize);
    const marker = this.unsigned(at, 1);
    const [kind, detail] = [marker >> 4, marker & 15];
    if (kind <= 3) return this.scalar(marker, at + 1);
    // As the XML form spells the identifier of an archived object.
    if (kind === 8) return { CF$UID: this.unsigned(at + 1, detail + 1) };

    const lengthSize = detail === 15 ? 2 ** (this.unsigned(at + 1, 1) & 3) : 0;
    const length = lengthSize ? this.unsigned(at + 2, lengthSize) : detail;
    const start = at + 1 + (lengthSize && lengthSize + 1);
    if (kind <= 6)
      return this.leaves.get(at) ?? this.leaf(at, kind, this.span(start, kind === 6 ? 2 * length : length));

    this.span(start, length * this.referenceSize);
    const item = (i: number): PlistValue =>
      this.value(this.unsigned(start + i * this.referenceSize, this.referenceSize), depth + 1);
    if (kind === 10 || kind === 12) return Array.from({ length }, (_, i) => item(i));
    if (kind !== 13) damaged();
    const entries = Array.from({ length }, (_, i) => [item(i), item(length + i)] as const);
    return Object.fromEntries(entries.map(([key, each]) => [typeof key === 'string' ? key : damaged(), each]));
  }

  private scalar(marker: number, at: number): PlistValue {
    if (marker === 0x08 || marker === 0x09) return marker === 0x09;
    if (marker >= 0x10 && marker <= 0x12) return this.unsigned(at, 2 ** (marker & 15));
    if (marker === 0x13) return Number(viewOf(this.span(at, 8)).getBigInt64(0));
    if (marker === 0x14) return this.unsigned(at + 8, 8);
    if (marker === 0x22) return viewOf(this.span(at, 4)).getFloat32(0);
    if (marker !== 0x23 && marker !== 0x33) damaged();
    const number = viewOf(this.span(at, 8)).getFloat64(0);
    return marker === 0x23 ? number : (new Date(EPOCH + 1000 * number).toJSON() ?? damaged()).replace('.000Z', 'Z');
  }

  private leaf(at: number, kind: number, content: Uint8Array): PlistValue {
    // In a valid file they do not overlap.
    if ((this.leafBytes += content.length) > this.bytes.length) damaged();
    const leaf = kind === 4 ? content : new TextDecoder(kind === 5 ? 'utf-8' : 'utf-16be').decode(content);
    this.leaves.set(at, leaf);
    return leaf;
  }
}

export function parseBinaryPlist(bytes: Uint8Array): PlistValue {
  checkDocumentSize(bytes);
  checkLength(bytes, HEADER + TRAILER);
  return new BinaryPlist(bytes).root();
}
