// Cocos's rich text markup. Its tags are listed in docs/text.md.

import { parseXml, type XmlElement } from '../../assets/xml.ts';
import { type Color, type ColorAlpha, WHITE } from '../../math/color.ts';
import type { TextStyle } from '../../text/text-style.ts';
import { type RichElement, RichElementImage, RichElementNewLine, RichElementText } from './rich-elements.ts';

export interface MarkupDefaults {
  readonly fontName: string;
  readonly fontSize: number;
  readonly color: Color;
  readonly linkColor: Color;
  readonly linkStyle: Partial<TextStyle>;
}

export const MARKUP_DEFAULTS: MarkupDefaults = Object.freeze({
  fontName: 'Verdana',
  fontSize: 12,
  color: WHITE,
  linkColor: { r: 0, g: 0, b: 255 },
  linkStyle: {},
});

interface Context {
  readonly fontName: string;
  readonly color: Color;
  readonly url: string;
  readonly style: Partial<TextStyle> & { readonly fontSize: number };
}

type Attributes = Readonly<Partial<Record<string, string>>>;

const BLACK: Color = { r: 0, g: 0, b: 0 };
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };
/** Markup, and what XML cannot hold at all. */
const SPECIAL = /[&<>"']|(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu;

/** Makes text safe to put in markup, between tags or in an attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(SPECIAL, (special) => ESCAPES[special] ?? '\ufffd');
}

/** Reads `#rgb`, `#rrggbb` or `#rrggbbaa`, whose alpha is ignored. Anything else is white, as in Cocos. */
export function parseColor(text: string): Color {
  const digits = /^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
  if (!digits) return WHITE;
  const [r, g, b] = [0, 1, 2].map((i) =>
    Number.parseInt(digits.length === 3 ? digits[i].repeat(2) : digits.slice(2 * i, 2 * i + 2), 16),
  );
  return { r, g, b };
}

export function formatColor({ r, g, b }: Color): string {
  return `#${[r, g, b].map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

function numberOf(text: string | undefined, fallback: number): number {
  const value = Number.parseFloat(text ?? '');
  return Math.abs(value) <= 1e6 ? value : fallback;
}

/** What a tag changes for the text inside it. An unknown tag changes nothing. */
function enter(tag: string, attributes: Attributes, outer: Context, defaults: MarkupDefaults): Context {
  const styled = (style: Partial<TextStyle>): Context => ({ ...outer, style: { ...outer.style, ...style } });
  const colorOr = (fallback: Color): ColorAlpha => ({
    ...(attributes.color ? parseColor(attributes.color) : fallback),
    a: 255,
  });
  const number = (name: string, fallback: number): number => numberOf(attributes[name], fallback);
  const { fontSize } = outer.style;
  switch (tag) {
    case 'font':
      return {
        ...styled({ fontSize: number('size', fontSize) }),
        fontName: attributes.face ?? outer.fontName,
        color: colorOr(outer.color),
      };
    case 'b':
      return styled({ bold: true });
    case 'i':
      return styled({ italic: true });
    case 'u':
      return styled({ underline: true });
    case 'del':
      return styled({ strikethrough: true });
    case 'small':
      return styled({ fontSize: fontSize * 0.8 });
    case 'big':
      return styled({ fontSize: fontSize * 1.25 });
    case 'a':
      return { ...styled(defaults.linkStyle), color: defaults.linkColor, url: attributes.href ?? '' };
    case 'outline':
      return styled({ outline: { color: colorOr(WHITE), size: Math.max(0, number('size', 1)) } });
    case 'shadow': {
      const [x, y, blur] = [number('offsetWidth', 2), number('offsetHeight', -2), Math.max(0, number('blurRadius', 0))];
      return styled({ shadow: { color: colorOr(BLACK), x, y, blur } });
    }
    case 'glow':
      return styled({ glow: colorOr(WHITE) });
    default:
      return outer;
  }
}

function imageOf({ src = '', type, width, height }: Attributes, url: string): RichElement {
  const image = { name: src, source: type === '1' ? 'frame' : 'file', url };
  return Object.assign(new RichElementImage(), image, { width: numberOf(width, -1), height: numberOf(height, -1) });
}

/** Throws the cause when the markup is not well formed. */
export function parseMarkup(markup: string, defaults: MarkupDefaults): RichElement[] {
  const elements: RichElement[] = [];
  const visit = ({ name, attributes, children }: XmlElement, outer: Context): void => {
    const context = enter(name, attributes, outer, defaults);
    const { fontName, style, color, url } = context;
    if (name === 'br') elements.push(new RichElementNewLine());
    if (name === 'img') elements.push(imageOf(attributes, url));
    for (const child of children) {
      if ('attributes' in child) visit(child, context);
      // Cocos's XML reader drops text that is all spaces.
      else if ('text' in child && /[^\t\n\r ]/.test(child.text))
        elements.push(Object.assign(new RichElementText(), { text: child.text, fontName, style, color, url }));
    }
  };
  const { fontName, fontSize, color } = defaults;
  visit(parseXml(new TextEncoder().encode(`<markup>${markup}</markup>`)), {
    fontName,
    color,
    url: '',
    style: { fontSize },
  });
  return elements;
}
