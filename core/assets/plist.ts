import { parseBinaryPlist } from './binary-plist.ts';
import { decodeBase64, hasSignature } from './bytes.ts';
import { checkNesting } from './limits.ts';
import { asNumber, isDict, type PlistDict, type PlistValue } from './plist-values.ts';
import { childElements, parseXml, type XmlElement } from './xml.ts';

export * from './plist-values.ts';

/** A key with no value is dropped, as Cocos drops it. */
function readDict(element: XmlElement): PlistDict {
  const entries: [string, PlistValue][] = [];
  let key: string | undefined;
  for (const child of childElements(element)) {
    if (child.name === 'key') key = child.text;
    else if (key === undefined) throw new Error(`a <${child.name}> in a <dict> has no <key> before it`);
    else entries.push([key, readValue(child)]);
  }
  return Object.fromEntries(entries);
}

/** Apple's tools also write an integer in hexadecimal, and spell out what is not finite. */
function readNumber(text: string): number {
  const [, sign, hex, infinite, nan] = /^\s*([-+]?)(?:(0x[\da-f]+)|(inf)|(nan))/i.exec(text) ?? [];
  const size = hex ? Number(hex) : infinite ? Infinity : nan ? NaN : asNumber(text);
  return sign === '-' ? -size : size;
}

function readValue(element: XmlElement): PlistValue {
  switch (element.name) {
    case 'dict':
      return readDict(element);
    case 'array':
      return childElements(element).map(readValue);
    case 'string':
    case 'date':
      return element.text;
    case 'integer':
    case 'real':
      return readNumber(element.text);
    case 'true':
    case 'false':
      return element.name === 'true';
    case 'data':
      return decodeBase64(element.text);
    default:
      throw new Error(`it is not a plist: it has a <${element.name}> element`);
  }
}

/** Reads an XML or binary property list. Throws when it cannot. */
export function parsePlist(bytes: Uint8Array): PlistValue {
  if (hasSignature(bytes, 'bplist')) return parseBinaryPlist(bytes);
  const root = parseXml(bytes);
  const top = root.name === 'plist' ? childElements(root).at(0) : root;
  return top ? readValue(top) : {};
}

/** As `parsePlist`, for a file that must hold a dictionary. */
export function parsePlistDict(bytes: Uint8Array): PlistDict {
  const value = parsePlist(bytes);
  if (!isDict(value)) throw new Error('it does not hold a dictionary');
  return value;
}

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };
const NOT_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

function escapeText(text: string): string {
  if (NOT_IN_XML.test(text)) throw new Error('a plist cannot hold control characters, or text that is not UTF-8');
  return text.replace(/[&<>\r]/g, (character) => ESCAPES[character]);
}

function formatValue(value: unknown, depth: number): string {
  checkNesting(depth + 1);
  const line = (text: string, extra = 0): string => `${'  '.repeat(depth + extra)}${text}\n`;
  if (typeof value === 'string') return line(`<string>${escapeText(value)}</string>`);
  if (typeof value === 'boolean') return line(`<${value}/>`);
  if (typeof value === 'number' && Number.isFinite(value)) {
    return line(Number.isSafeInteger(value) ? `<integer>${value}</integer>` : `<real>${value}</real>`);
  }
  if (Array.isArray(value)) {
    return line('<array>') + value.map((item) => formatValue(item, depth + 1)).join('') + line('</array>');
  }
  if (!isDict(value)) throw new Error('a plist holds only strings, finite numbers, booleans and tables of them');
  const entries = Object.entries(value).map(
    ([key, item]) => line(`<key>${escapeText(key)}</key>`, 1) + formatValue(item, depth + 1),
  );
  return line('<dict>') + entries.join('') + line('</dict>');
}

/** Writes an XML property list. Throws for a value that would not read back the same. */
export function formatPlist(value: unknown): Uint8Array {
  return new TextEncoder().encode(
    '<?xml version="1.0" encoding="UTF-8"?>\n' +
      '<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">\n' +
      `<plist version="1.0">\n${formatValue(value, 1)}</plist>\n`,
  );
}
