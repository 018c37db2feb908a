import { parseXml as parseStrictly, XmlElement } from '@rgrove/parse-xml';
import { messageOf } from '../errors.ts';
import { hasSignature } from './bytes.ts';
import { checkDocumentSize, checkNesting } from './limits.ts';

export type { XmlElement };

/** The encodings to try, before UTF-8 with its faults replaced. A declaration often outlives a change to UTF-8. */
function encodingsOf(bytes: Uint8Array): string[] {
  if (hasSignature(bytes, '\xff\xfe') || hasSignature(bytes, '<\0')) return ['utf-16le'];
  if (hasSignature(bytes, '\xfe\xff') || hasSignature(bytes, '\0<')) return ['utf-16be'];
  const declared = /<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(String.fromCharCode(...bytes.subarray(0, 200)));
  return declared ? ['utf-8', declared[1]] : [];
}

function decode(bytes: Uint8Array): string {
  for (const encoding of encodingsOf(bytes)) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      continue;
    }
  }
  return new TextDecoder().decode(bytes);
}

const MARKUP =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<\/|\/>|<(?!!)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g;

/**
 * Forgives what Cocos's parser does: a bare ampersand, any text in a comment, and blank lines before the declaration.
 * It also refuses deep nesting, since the parser recurses. Line numbers stay as they are.
 */
function normalize(text: string): string {
  let depth = 0;
  const tidied = text.replace(MARKUP, (markup) => {
    if (markup === '<') checkNesting(++depth);
    else if (markup === '</' || markup === '/>') depth--;
    else if (markup === '&') return '&amp;';
    else if (!markup.startsWith('<![')) return markup.replace(/[^\n]+/g, '');
    return markup;
  });
  let end = tidied.length;
  // Padding, or the end-of-file mark of DOS.
  while (end > 0 && tidied.charCodeAt(end - 1) < 32) end--;
  return tidied.slice(0, end);
}

function parse(bytes: Uint8Array, includeOffsets: boolean): { root: XmlElement; text: string } {
  checkDocumentSize(bytes);
  const text = normalize(decode(bytes)).replace(/^\ufeff+/, '');
  if (text.trim() === '') throw new Error('it is empty');
  if (!/^\s*</.test(text)) throw new Error('it is not XML: it is of another format, or encrypted');
  try {
    return { root: parseStrictly(text, { includeOffsets }).root as XmlElement, text };
  } catch (cause) {
    throw new Error(`its XML is truncated or damaged: ${messageOf(cause).split('\n')[0]}`, { cause });
  }
}

/** The root element of an XML file, in any usual encoding. Throws the cause, with its line. */
export function parseXml(bytes: Uint8Array): XmlElement {
  return parse(bytes, false).root;
}

/** As `parseXml`, for a reader whose own errors name lines. */
export function parseLocatedXml(bytes: Uint8Array): { root: XmlElement; lineOf: (element: XmlElement) => number } {
  const { root, text } = parse(bytes, true);
  return { root, lineOf: ({ start }) => text.slice(0, start).split(/\r\n?|\n/).length };
}

export function childElements(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}
