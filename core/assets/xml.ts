import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { parseXml as parseStrictly, XmlElement } from '@rgrove/parse-xml';
import { messageOf } from '../errors.ts';
import { checkDocumentSize, checkNesting } from './limits.ts';
import { decodeTextFile } from './text-file.ts';

export type { XmlElement };

/** The declared encoding counts only if the file is not valid UTF-8: an editor that converts a file leaves the declaration. */
function decode(bytes: Uint8Array): string {
  const text = decodeTextFile(bytes);
  const declared = /<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(text.slice(0, 200))?.[1];
  const encoding = declared && text.includes('\ufffd') && normalizeEncoding(declared);
  return encoding ? decodeTextFile(bytes, encoding) : text;
}

const MARKUP =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<\/|\/>|<(?!!)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g;

/**
 * Accepts what Cocos's parser accepts: a bare ampersand, any text in a comment, and blank lines before the declaration.
 * It also refuses deep nesting, since the parser recurses. Line numbers stay as they are.
 */
function normalize(text: string): string {
  let depth = 0;
  const normalized = text.replace(MARKUP, (markup) => {
    if (markup === '<') checkNesting(++depth);
    else if (markup === '</' || markup === '/>') depth--;
    else if (markup === '&') return '&amp;';
    else if (!markup.startsWith('<![')) return markup.replace(/[^\n]+/g, '');
    return markup;
  });
  let end = normalized.length;
  // Padding, or the end-of-file mark of DOS.
  while (end > 0 && normalized.charCodeAt(end - 1) < 32) end--;
  return normalized.slice(0, end);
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
