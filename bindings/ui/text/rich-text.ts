import type { Color, ColorAlpha } from '../../../core/math/color.ts';
import { messageOf } from '../../../core/errors.ts';
import type { TextStyle } from '../../../core/text/text-style.ts';
import { RichElement } from '../../../core/ui/text/rich-elements.ts';
import {
  escapeMarkup,
  formatColor,
  type MarkupDefaults,
  parseColor,
  parseMarkup,
} from '../../../core/ui/text/rich-markup.ts';
import { RichText } from '../../../core/ui/text/rich-text.ts';
import { alignment, finite, byteColor } from '../../text/codecs.ts';
import { BLACK } from '../../text/shared-members.ts';
import type { Callback } from '../../tolua/callbacks.ts';
import type { Codec } from '../../tolua/codec.ts';
import { defineClass, numbered } from '../../tolua/declare.ts';
import * as t from '../../tolua/types.ts';
import { listen } from '../common.ts';

const element = t.object(RichElement);
const urlHandler = t.callback([t.string]);
const wrapMode = t.enumeration('wrap mode', [false, true]);
const hexColor = t.mapped(t.string, parseColor, formatColor);
const flag = t.optional(t.raw);

/** The keys of Cocos's `defaults` table. */
const defaultsTable = t.record('ccui.RichTextDefaults', {
  KEY_VERTICAL_SPACE: t.optional(finite),
  KEY_WRAP_MODE: t.optional(wrapMode),
  KEY_HORIZONTAL_ALIGNMENT: t.optional(alignment),
  KEY_FONT_FACE: t.optional(t.string),
  KEY_FONT_SIZE: t.optional(finite),
  KEY_FONT_COLOR_STRING: t.optional(hexColor),
  KEY_ANCHOR_FONT_COLOR_STRING: t.optional(hexColor),
  KEY_ANCHOR_TEXT_BOLD: flag,
  KEY_ANCHOR_TEXT_ITALIC: flag,
  KEY_ANCHOR_TEXT_LINE: t.optional(t.string),
  KEY_ANCHOR_TEXT_STYLE: t.optional(t.string),
  KEY_ANCHOR_TEXT_OUTLINE_COLOR: t.optional(hexColor, BLACK),
  KEY_ANCHOR_TEXT_OUTLINE_SIZE: t.optional(finite, 0),
  KEY_ANCHOR_TEXT_SHADOW_COLOR: t.optional(hexColor, BLACK),
  KEY_ANCHOR_TEXT_SHADOW_OFFSET_WIDTH: t.optional(finite, 2),
  KEY_ANCHOR_TEXT_SHADOW_OFFSET_HEIGHT: t.optional(finite, -2),
  KEY_ANCHOR_TEXT_SHADOW_BLUR_RADIUS: t.optional(finite, 0),
  KEY_ANCHOR_TEXT_GLOW_COLOR: t.optional(hexColor, BLACK),
});
type DefaultsTable = Parameters<typeof defaultsTable.write>[0];

const given = <T extends object>(fields: T): { [K in keyof T]?: NonNullable<T[K]> } =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as object;

const setDefault = (self: RichText, changes: Partial<MarkupDefaults>): unknown =>
  (self.defaults = { ...self.defaults, ...changes });
const styleLinks = (self: RichText, changes: Partial<TextStyle>): unknown =>
  setDefault(self, { linkStyle: { ...self.defaults.linkStyle, ...changes } });

/** A link has one of these effects at most. */
function setLinkEffect<K extends 'outline' | 'shadow' | 'glow'>(self: RichText, key: K, effect: TextStyle[K]): void {
  styleLinks(self, { ...(effect && { outline: undefined, shadow: undefined, glow: undefined }), [key]: effect });
}

function setDefaults(self: RichText, table: DefaultsTable): void {
  const { KEY_VERTICAL_SPACE: lineSpacing, KEY_WRAP_MODE: breaksWords, KEY_HORIZONTAL_ALIGNMENT: align } = table;
  self.reformat(given({ lineSpacing, breaksWords, align }));
  const { KEY_FONT_FACE: fontName, KEY_FONT_SIZE: fontSize, KEY_FONT_COLOR_STRING: color } = table;
  setDefault(self, given({ fontName, fontSize, color, linkColor: table.KEY_ANCHOR_FONT_COLOR_STRING }));
  const { KEY_ANCHOR_TEXT_BOLD: bold, KEY_ANCHOR_TEXT_ITALIC: italic, KEY_ANCHOR_TEXT_LINE: line } = table;
  if (bold !== undefined) styleLinks(self, { bold: bold !== false });
  if (italic !== undefined) styleLinks(self, { italic: italic !== false });
  if (line !== undefined)
    styleLinks(self, { underline: line === 'VALUE_TEXT_LINE_UNDER', strikethrough: line === 'VALUE_TEXT_LINE_DEL' });
  const { KEY_ANCHOR_TEXT_STYLE: effect, KEY_ANCHOR_TEXT_OUTLINE_SIZE: size } = table;
  if (effect === undefined) return;
  const opaque = (rgb: Color): ColorAlpha => ({ ...rgb, a: 255 });
  const { KEY_ANCHOR_TEXT_SHADOW_OFFSET_WIDTH: x, KEY_ANCHOR_TEXT_SHADOW_OFFSET_HEIGHT: y } = table;
  const shadow = {
    color: opaque(table.KEY_ANCHOR_TEXT_SHADOW_COLOR),
    x,
    y,
    blur: Math.max(0, table.KEY_ANCHOR_TEXT_SHADOW_BLUR_RADIUS),
  };
  styleLinks(self, {
    outline:
      effect === 'VALUE_TEXT_STYLE_OUTLINE' && size > 0
        ? { color: opaque(table.KEY_ANCHOR_TEXT_OUTLINE_COLOR), size }
        : undefined,
    shadow: effect === 'VALUE_TEXT_STYLE_SHADOW' ? shadow : undefined,
    glow: effect === 'VALUE_TEXT_STYLE_GLOW' ? opaque(table.KEY_ANCHOR_TEXT_GLOW_COLOR) : undefined,
  });
}

const markupArguments = [t.string, t.optional(defaultsTable), t.optional(urlHandler)] as const;

function addMarkup(
  self: RichText,
  markup: string,
  table?: DefaultsTable,
  onUrl?: Callback<[string], undefined>,
): boolean {
  if (table) setDefaults(self, table);
  if (onUrl) listen(self, 'onOpenUrl', onUrl);
  try {
    for (const each of parseMarkup(markup, self.defaults)) self.insert(each);
    return true;
  } catch (error) {
    self.engine.warn(`cannot read the rich text ${JSON.stringify(markup.slice(0, 60))}: ${messageOf(error)}`);
    return false;
  }
}

export const richTextClass = defineClass(
  'ccui.RichText',
  RichText,
  'ccui.Widget',
  'Text of many styles, images and nodes, laid out in lines.',
)
  .constants(numbered('WORD CHAR', 'WRAP_PER_'))
  .constructs('create', 'With no elements.', [], (lua) => new RichText(lua.engine))
  .constructs(
    'createWithXML',
    'From markup, defaults and a handler for links; nil for bad markup.',
    markupArguments,
    ({ engine }, ...markup) => {
      const text = engine.pool.hold(new RichText(engine));
      return addMarkup(text, ...markup) ? text : undefined;
    },
  )
  .query('initWithXML', 'Adds markup, and returns whether it could.', markupArguments, t.boolean, addMarkup)
  .mutates()
  .static(
    'escape',
    "Makes a player's text safe to put in markup. Cocos has no such function.",
    [t.string],
    t.string,
    (_, text) => escapeMarkup(text),
  )
  .pure()
  .method('pushBackElement', 'Adds an element at the end.', [element], (self, added) => self.insert(added))
  .method('insertElement', 'Adds an element at an index from 0.', [element, t.integer], (self, added, index) =>
    self.insert(added, index),
  )
  .method('removeElement', 'Removes an element.', [element], (self, removed) => self.remove(removed))
  .method('removeElement', 'Removes the element at an index from 0.', [t.integer], (self, index) => self.remove(index))
  .method('formatText', 'Lays it out now, taking in any change to its elements and their nodes.', [], (self) => {
    self.reformat();
    self.layoutIfNeeded();
  })
  .method('setVerticalSpace', 'Extra space between lines.', [finite], (self, lineSpacing) =>
    self.reformat({ lineSpacing }),
  )
  .method('setWrapMode', 'Whether lines break between words (0) or anywhere (1).', [wrapMode], (self, breaksWords) =>
    self.reformat({ breaksWords }),
  )
  .query(
    'getWrapMode',
    'Whether lines break between words (0) or anywhere (1).',
    [],
    wrapMode,
    (self) => self.paragraph.breaksWords,
  )
  .method('setHorizontalAlignment', 'How lines are aligned.', [alignment], (self, align) => self.reformat({ align }))
  .query('getHorizontalAlignment', 'How lines are aligned.', [], alignment, (self) => self.paragraph.align)
  .method(
    'setOpenUrlHandler',
    'Calls back when a link is tapped, instead of opening it.',
    [urlHandler],
    (self, callback) => listen(self, 'onOpenUrl', callback),
  )
  .method('openUrl', 'Does what a tap on a link does.', [t.string], (self, url) => self.openUrl(url))
  .external()
  .method('setDefaults', 'How markup added from now on looks.', [defaultsTable], setDefaults)
  .method(
    'setAnchorTextOutline',
    'The outline of links.',
    [t.boolean, t.optional(byteColor, BLACK), t.optional(finite, 1)],
    (self, on, color, size) => setLinkEffect(self, 'outline', on && size > 0 ? { color, size } : undefined),
  )
  .method(
    'setAnchorTextShadow',
    'The shadow of links.',
    [t.boolean, t.optional(byteColor, BLACK), t.optional(t.size, { width: 2, height: -2 }), t.optional(finite, 0)],
    (self, on, color, { width: x, height: y }, blur) =>
      setLinkEffect(self, 'shadow', on ? { color, x, y, blur: Math.max(0, blur) } : undefined),
  )
  .method('setAnchorTextGlow', 'The glow of links.', [t.boolean, t.optional(byteColor, BLACK)], (self, on, color) =>
    setLinkEffect(self, 'glow', on ? color : undefined),
  )
  .query(
    'getAnchorTextOutlineSize',
    'The width of that outline, or -1.',
    [],
    t.number,
    (self) => self.defaults.linkStyle.outline?.size ?? -1,
  )
  .query('getAnchorTextShadowOffset', 'Where that shadow falls.', [], t.size, ({ defaults: { linkStyle } }) => ({
    width: linkStyle.shadow?.x ?? 2,
    height: linkStyle.shadow?.y ?? -2,
  }))
  .query(
    'getAnchorTextShadowBlurRadius',
    'How soft it is.',
    [],
    t.number,
    (self) => self.defaults.linkStyle.shadow?.blur ?? 0,
  )
  .query('getFontColor3B', 'The colour of markup.', [], t.color3, (self) => self.defaults.color)
  .query('getAnchorFontColor3B', 'The colour of links.', [], t.color3, (self) => self.defaults.linkColor)
  .query('getDefaults', 'An empty table, as in Cocos.', [], t.list(t.string), () => [])
  .query('color3BWithString', 'Reads "#rgb" or "#rrggbb".', [t.string], t.color3, (_, text) => parseColor(text))
  .pure()
  .query('stringWithColor3B', 'A colour as "#rrggbb".', [t.color3], t.string, (_, color) => formatColor(color))
  .pure()
  .query(
    'stringWithColor4B',
    'A colour as "#rrggbbaa".',
    [byteColor],
    t.string,
    (_, color) => formatColor(color) + color.a.toString(16).padStart(2, '0'),
  )
  .pure();

for (const [name, key] of Object.entries({ Outline: 'outline', Shadow: 'shadow', Glow: 'glow' } as const)) {
  richTextClass
    .query(
      `isAnchorText${name}Enabled`,
      `Whether links have the ${key}.`,
      [],
      t.boolean,
      (self) => self.defaults.linkStyle[key] !== undefined,
    )
    .query(`getAnchorText${name}Color3B`, 'Its colour.', [], t.color3, (self) => {
      const effect = self.defaults.linkStyle[key] ?? BLACK;
      return 'color' in effect ? effect.color : effect;
    });
}

function defaultProperty<K extends keyof MarkupDefaults>(
  name: string,
  doc: string,
  type: Codec<MarkupDefaults[K]>,
  key: K,
): void {
  richTextClass
    .method(`set${name}`, doc, [type], (self, value) => setDefault(self, { [key]: value }))
    .query(`get${name}`, doc, [], type, (self) => self.defaults[key]);
}

defaultProperty('FontFace', 'The font of markup added from now on.', t.string, 'fontName');
defaultProperty('FontSize', 'The size of markup added from now on.', finite, 'fontSize');
defaultProperty('FontColor', 'The colour of markup added from now on, as "#rrggbb".', hexColor, 'color');
defaultProperty('AnchorFontColor', 'The colour of links added from now on, as "#rrggbb".', hexColor, 'linkColor');

for (const [name, key] of [
  ['Bold', 'bold'],
  ['Italic', 'italic'],
  ['Underline', 'underline'],
  ['Del', 'strikethrough'],
] as const) {
  const doc = `Whether links added from now on have the style ${key}.`;
  richTextClass
    .method(`setAnchorText${name}`, doc, [t.boolean], (self, on) => styleLinks(self, { [key]: on }))
    .query(`isAnchorText${name}Enabled`, doc, [], t.boolean, (self) => self.defaults.linkStyle[key] ?? false);
}
