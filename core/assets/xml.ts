import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { parseXml as parseStrictly, XmlElement, XmlText } from '@rgrove/parse-xml';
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

const BARE_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g;
const MARKUP = new RegExp(
  [
    /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)/,
    /<!DOCTYPE[^[>]*(?:\[[^]*?(?:\]\s*|$))?>?/,
    /<[^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*)*>?/,
    /\]\]>/,
    BARE_AMPERSAND,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** XML forbids control characters, and Cocos writes them. They pass the parser as Unicode's 32 noncharacters. */
const NONCHARACTERS = 0xfdd0;
const CONTROL = /[^\0\t\n\r -\uffff]|&#(?:0*([1-9]|[12]\d|3[01])|x0*([1-9a-f]|1[\da-f]));/gi;

function hideControl(control: string, decimal?: string, hex?: string): string {
  const code = hex ? parseInt(hex, 16) : decimal ? Number(decimal) : control.charCodeAt(0);
  return String.fromCharCode(NONCHARACTERS + code);
}

/** Java's writers give a character past U+FFFF as a reference to each of its halves, which XML forbids too. */
const HALVES = /&#(5[56]\d{3}|xd[89ab][\da-f]{2});&#(5[67]\d{3}|xd[c-f][\da-f]{2});/gi;

function joinHalves(_: string, high: string, low: string): string {
  return String.fromCharCode(Number(`0${high}`), Number(`0${low}`));
}

function restoreControls(element: XmlElement): void {
  const restore = (text: string): string =>
    text.replace(/[\ufdd0-\ufdef]/g, (hidden) => String.fromCharCode(hidden.charCodeAt(0) - NONCHARACTERS));
  for (const [name, value] of Object.entries(element.attributes)) element.attributes[name] = restore(value);
  for (const child of element.children) {
    if (child instanceof XmlElement) restoreControls(child);
    else if (child instanceof XmlText) child.text = restore(child.text);
  }
}

function normalizeAttribute(_: string, value: string, next: string | undefined): string {
  return value.replace(BARE_AMPERSAND, '&amp;').replaceAll('<', '&lt;') + (next ? ` ${next}` : '');
}

/**
 * Accepts what Cocos's parser accepts: a bare `&` or `]]>`, a `<` in an attribute, attributes with no space between,
 * any doctype or comment, blank lines before the declaration, and what is left of an older file after the root.
 * It also refuses deep nesting, since the parser recurses. Line numbers stay as they are.
 */
function normalize(text: string): string {
  let depth = 0;
  const normalized = text.replace(MARKUP, (markup) => {
    if (markup === '&') return '&amp;';
    if (markup === ']]>') return ']]&gt;';
    if (markup.startsWith('<![')) return markup;
    if (markup[1] === '!' || markup[1] === '?') return markup.replace(/[^\n]+/g, '');
    if (markup[1] !== '/') checkNesting(++depth);
    if (markup[1] === '/' || markup.endsWith('/>')) depth--;
    const tag = /[<&]|["']\w+=/.test(markup.slice(1))
      ? markup.replace(/("[^"]*"|'[^']*')(\w)?/g, normalizeAttribute)
      : markup;
    return depth === 0 ? `${tag}\0` : tag;
  });
  // A NUL ends the text, as in C. A second root is an error, and no leftover.
  const [document, rest = ''] = normalized.split('\0', 2);
  return /^\s*<\w/.test(rest) ? document + rest : document;
}

function parse(bytes: Uint8Array, includeOffsets: boolean): { root: XmlElement; text: string } {
  checkDocumentSize(bytes);
  const text = normalize(decode(bytes)).replace(/^\ufeff+/, '');
  if (text.trim() === '' && !bytes.includes(0)) throw new Error('it is empty');
  if (!/^\s*</.test(text)) throw new Error('it is not XML: it is of another format, or encrypted');
  try {
    const hidden = text.replace(HALVES, joinHalves).replace(CONTROL, hideControl);
    const root = parseStrictly(hidden, { includeOffsets }).root as XmlElement;
    if (hidden !== text) restoreControls(root);
    return { root, text: hidden };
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
