/**
 * The binary form of a Cocos Studio 1 export, which has the ending `.csb` as Studio 2's different format has. After a
 * header come four tables, usually compressed: classes, their attributes, nodes, and strings. Every value is a string.
 */

import { checkLength, hasSignature, viewOf } from '../assets/bytes.ts';
import { inflate } from '../assets/inflate.ts';
import { checkDocumentSize } from '../assets/limits.ts';

const HEADER_SIZE = 88;
const CLASS_SIZE = 12;
const ATTRIBUTE_SIZE = 8;
const NODE_SIZE = 16;
/** A level of widgets takes two: the widget, and the list of its children. */
const MAX_DEPTH = 400;

export function isBinaryExport(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'Cocostudio');
}

class BinaryExport {
  private readonly view: DataView;
  private readonly strings = new Map<number, string>();
  private readonly decoder = new TextDecoder();
  /** Nodes may share children and strings may overlap, so a small file could otherwise expand to any size. */
  private nodesLeft: number;
  private stringBytesLeft: number;

  constructor(
    private readonly data: Uint8Array,
    private readonly attributesAt: number,
    private readonly nodesAt: number,
    private readonly stringsAt: number,
  ) {
    this.view = viewOf(data);
    this.nodesLeft = data.length / NODE_SIZE;
    this.stringBytesLeft = 4 * data.length;
  }

  /** The name and the value of the node at an offset in the table of nodes. */
  read(offset: number, depth: number): [string, unknown] {
    const { view } = this;
    const at = this.checkRange(this.nodesAt + offset, NODE_SIZE);
    if (--this.nodesLeft < 0) throw new Error('it is damaged: it uses the same data over and over');
    if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
    const [classIndex, attributeIndex] = [view.getInt16(at, true), view.getInt16(at + 2, true)];
    const [count, link] = [view.getUint8(at + 4), view.getUint32(at + 12, true)];
    const text = this.string(view.getUint32(at + 8, true));
    const classAt = classIndex < 0 ? undefined : this.checkRange(classIndex * CLASS_SIZE, CLASS_SIZE);

    if (attributeIndex >= 0) {
      // A value without a class keeps its type in place of a count, and its name in place of a link.
      if (classAt === undefined) return [this.string(link), scalar(count, text)];
      const first = this.attributesAt + view.getUint32(classAt + 8, true);
      const attribute = this.checkRange(first + attributeIndex * ATTRIBUTE_SIZE, ATTRIBUTE_SIZE);
      return [this.string(view.getUint32(attribute + 4, true)), scalar(view.getUint8(attribute), text)];
    }
    const children = Array.from({ length: count }, (_, i) => this.read(link + i * NODE_SIZE, depth + 1));
    if (classAt === undefined) return [text, children.map(([, value]) => value)];
    return [text || this.string(view.getUint32(classAt + 4, true)), Object.fromEntries(children)];
  }

  private string(offset: number): string {
    let text = this.strings.get(offset);
    if (text === undefined) {
      const start = this.checkRange(this.stringsAt + offset, 1);
      const end = this.data.indexOf(0, start);
      this.stringBytesLeft -= end - start;
      if (end < 0 || this.stringBytesLeft < 0) throw new Error(`it is damaged: there is no string at byte ${start}`);
      this.strings.set(offset, (text = this.decoder.decode(this.data.subarray(start, end))));
    }
    return text;
  }

  private checkRange(at: number, length: number): number {
    if (at + length <= this.data.length) return at;
    throw new Error(`it is damaged: it points to byte ${at + length} of ${this.data.length}`);
  }
}

/** One attribute has one type for all its values, so any of them may be null. */
function scalar(type: number, text: string): unknown {
  const letter = String.fromCharCode(type);
  if (text === 'null') return null;
  if (letter === 'T' || letter === 'F') return text !== '0';
  if (letter === 'S') return text;
  return text === '' ? null : Number.isFinite(Number(text)) ? Number(text) : text;
}

/** The tree that the JSON form would give. */
export function parseBinaryExport(bytes: Uint8Array): unknown {
  checkLength(bytes, HEADER_SIZE);
  const header = viewOf(bytes);
  const [size, packedSize, , attributesAt, nodesAt, stringsAt] = Array.from({ length: 6 }, (_, i) =>
    header.getUint32(64 + 4 * i, true),
  );
  checkDocumentSize({ length: size });
  checkLength(bytes, HEADER_SIZE + (packedSize || size));
  const body = bytes.subarray(HEADER_SIZE, HEADER_SIZE + (packedSize || size));
  return new BinaryExport(packedSize ? inflate(body, size) : body, attributesAt, nodesAt, stringsAt).read(0, 0)[1];
}
