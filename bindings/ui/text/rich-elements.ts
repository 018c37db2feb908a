import { Node } from '../../../core/scene/node.ts';
import {
  RICH_ELEMENT_KINDS,
  RichElement,
  RichElementCustomNode,
  RichElementImage,
  RichElementNewLine,
  RichElementText,
} from '../../../core/ui/text/rich-elements.ts';
import { BLACK } from '../../text/shared-members.ts';
import { finite, byteColor } from '../../text/codecs.ts';
import type { Codecs, Values } from '../../tolua/codec.ts';
import { type ClassDeclaration, defineClass } from '../../tolua/declare.ts';
import * as t from '../../tolua/types.ts';
import { imageKind } from '../common.ts';

const FLAGS = {
  ITALICS_FLAG: 1,
  BOLD_FLAG: 2,
  UNDERLINE_FLAG: 4,
  STRIKETHROUGH_FLAG: 8,
  URL_FLAG: 16,
  OUTLINE_FLAG: 32,
  SHADOW_FLAG: 64,
  GLOW_FLAG: 128,
};
const OPAQUE_WHITE = { r: 255, g: 255, b: 255, a: 255 };

/** The first arguments of every constructor: a tag, a colour and an opacity. */
const common = [t.integer, t.color3, t.integer] as const;
const link = t.optional(t.string, '');

/** Declares `create`, and the two steps that it stands for: `new`, and `init` with the same arguments. */
function elementClass<T extends RichElement, const A extends Codecs>(
  name: string,
  type: new () => T,
  doc: string,
  from: string,
  args: A,
  fieldsOf: (...values: Values<A>) => Partial<T>,
): ClassDeclaration<T> {
  const fill = (element: T, values: unknown[]): T => {
    const [tag, color, opacity, ...own] = values;
    return Object.assign(element, { tag, color, opacity }, fieldsOf(...(own as Values<A>)));
  };
  const all: Codecs = [...common, ...args];
  return defineClass(`ccui.RichElement${name}`, type, 'ccui.RichElement', doc)
    .constructs('create', from, all, (_, ...values) => fill(new type(), values))
    .constructs('new', 'An empty one, for init.', [], () => new type())
    .query('init', 'Sets it up as create does, from the next layout on.', all, t.boolean, (self, ...values) =>
      Boolean(fill(self, values)),
    )
    .mutates();
}

export const richElementClasses = [
  defineClass('ccui.RichElement', RichElement, 'cc.Ref', 'One piece of a ccui.RichText.')
    .query('init', 'Sets the tag, colour and opacity.', common, t.boolean, (self, tag, color, opacity) =>
      Boolean(Object.assign(self, { tag, color, opacity })),
    )
    .mutates()
    .method('setColor', 'The colour, from the next layout on.', [t.color3], (self, color) => (self.color = color))
    .query(
      'equalType',
      'Whether it is of this kind.',
      [t.enumeration('element type', RICH_ELEMENT_KINDS)],
      t.boolean,
      (self, kind) => self.kind === kind,
    )
    .pure(),

  elementClass(
    'Text',
    RichElementText,
    'Text of one style, which is never read as markup.',
    'From a tag, colour, opacity, text, font and size; then flags, a URL, and the outline, shadow and glow.',
    [
      t.string,
      t.string,
      finite,
      t.optional(t.integer, 0),
      link,
      t.optional(byteColor, OPAQUE_WHITE),
      t.optional(finite, -1),
      t.optional(byteColor, BLACK),
      t.optional(t.size, { width: 2, height: -2 }),
      t.optional(finite, 0),
      t.optional(byteColor, OPAQUE_WHITE),
    ],
    (text, fontName, fontSize, flags, url, edge, size, shade, offset, blur, glow) => {
      const has = (flag: number): boolean => (flags & flag) !== 0;
      const style = {
        fontSize,
        italic: has(FLAGS.ITALICS_FLAG),
        bold: has(FLAGS.BOLD_FLAG),
        underline: has(FLAGS.UNDERLINE_FLAG),
        strikethrough: has(FLAGS.STRIKETHROUGH_FLAG),
        outline: has(FLAGS.OUTLINE_FLAG) && size > 0 ? { color: edge, size } : undefined,
        shadow: has(FLAGS.SHADOW_FLAG)
          ? { color: shade, x: offset.width, y: offset.height, blur: Math.max(0, blur) }
          : undefined,
        glow: has(FLAGS.GLOW_FLAG) ? glow : undefined,
      };
      return { text, fontName, style, url: has(FLAGS.URL_FLAG) ? url : '' };
    },
  ).constants(FLAGS),

  elementClass(
    'Image',
    RichElementImage,
    'An image in a line of text.',
    'From a tag, colour, opacity, image and URL.',
    [t.string, link, imageKind],
    (name, url, source) => ({ name, url, source, width: -1, height: -1 }),
  )
    .method('setWidth', 'Stretches it to a width.', [finite], (self, width) => (self.width = width))
    .method('setHeight', 'Stretches it to a height.', [finite], (self, height) => (self.height = height))
    .method('setUrl', 'What a tap on it opens.', [t.string], (self, url) => (self.url = url)),

  elementClass(
    'CustomNode',
    RichElementCustomNode,
    'Any node in a line of text.',
    'From a tag, colour, opacity and node. The node keeps its own colour.',
    [t.object(Node)],
    (node) => ({ node }),
  ),

  elementClass('NewLine', RichElementNewLine, 'The end of a line.', 'From a tag, colour and opacity.', [], () => ({})),
];
