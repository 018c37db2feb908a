import type { Color } from '../../../core/math/color.ts';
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
import { finite, ink } from '../../text/codecs.ts';
import { defineClass } from '../../tolua/declare.ts';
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

const marked = <T extends RichElement>(element: T, tag: number, color: Color, opacity: number, url = ''): T =>
  Object.assign(element, { tag, color, opacity, url });

export const richElementClasses = [
  defineClass('ccui.RichElement', RichElement, 'cc.Ref', 'One piece of a ccui.RichText.')
    .method('setColor', 'The colour, from the next layout on.', [t.color3], (self, color) => (self.color = color))
    .query(
      'equalType',
      'Whether it is of this kind.',
      [t.enumeration('element type', RICH_ELEMENT_KINDS)],
      t.boolean,
      (self, kind) => self.kind === kind,
    ),

  defineClass(
    'ccui.RichElementText',
    RichElementText,
    'ccui.RichElement',
    'Text of one style, which is never read as markup.',
  )
    .constants(FLAGS)
    .constructs(
      'create',
      'From a tag, colour, opacity, text, font and size; then flags, a URL, and the outline, shadow and glow.',
      [
        ...common,
        t.string,
        t.string,
        finite,
        t.optional(t.integer, 0),
        link,
        t.optional(ink, OPAQUE_WHITE),
        t.optional(finite, -1),
        t.optional(ink, BLACK),
        t.optional(t.size, { width: 2, height: -2 }),
        t.optional(finite, 0),
        t.optional(ink, OPAQUE_WHITE),
      ],
      (_, tag, color, opacity, text, font, fontSize, flags, url, edge, size, shade, offset, blur, glow) => {
        const has = (flag: number): boolean => (flags & flag) !== 0;
        const element = new RichElementText(text, font, {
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
        });
        return marked(element, tag, color, opacity, has(FLAGS.URL_FLAG) ? url : '');
      },
    ),

  defineClass('ccui.RichElementImage', RichElementImage, 'ccui.RichElement', 'An image in a line of text.')
    .constructs(
      'create',
      'From a tag, colour, opacity, image and URL.',
      [...common, t.string, link, imageKind],
      (_, tag, color, opacity, name, url, kind) => marked(new RichElementImage(name, kind), tag, color, opacity, url),
    )
    .method('setWidth', 'Stretches it to a width.', [finite], (self, width) => (self.width = width))
    .method('setHeight', 'Stretches it to a height.', [finite], (self, height) => (self.height = height))
    .method('setUrl', 'What a tap on it opens.', [t.string], (self, url) => (self.url = url)),

  defineClass(
    'ccui.RichElementCustomNode',
    RichElementCustomNode,
    'ccui.RichElement',
    'Any node in a line of text.',
  ).constructs(
    'create',
    'From a tag, colour, opacity and node. The node keeps its own colour.',
    [...common, t.object(Node)],
    (_, tag, color, opacity, node) => marked(new RichElementCustomNode(node), tag, color, opacity),
  ),

  defineClass('ccui.RichElementNewLine', RichElementNewLine, 'ccui.RichElement', 'The end of a line.').constructs(
    'create',
    'From a tag, colour and opacity.',
    common,
    (_, tag, color, opacity) => marked(new RichElementNewLine(), tag, color, opacity),
  ),
];
