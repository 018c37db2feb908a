// The names that labels had before Cocos2d-x 3. Each is a cc.Label with the older constructors and methods.

import { labelAtlasClasses } from './label-atlas.ts';
import { Node } from '../../core/scene/node.ts';
import { definitionOf, fontDefinition, setDefinition } from './font-definition.ts';
import { toChannel } from '../../core/math/color.ts';
import { setBmFont } from '../../core/text/label-fonts.ts';
import { Label } from '../../core/text/label.ts';
import { alignment, boxArguments, byteColor } from '../text/codecs.ts';
import { bmFontArguments, createLabel, createWithFont } from '../text/label.ts';
import { enableOutline } from '../text/shared-members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** Unlike a `cc.Label`, it passes its colour and opacity on to its children. */
function cascading<T extends Label | undefined>(label: T): T {
  return label && Object.assign(label, { cascadesColor: true, cascadesOpacity: true });
}

const labelTtfClass = defineClass('cc.LabelTTF', Label, 'cc.Label', 'The older label of a system font or a font file.')
  .constructs('create', 'An empty label.', [], (lua) => cascading(new Label(lua.engine)))
  .constructs(
    'create',
    'From text, a font and a size.',
    [t.string, t.string, t.number, boxArguments[0], t.optional(alignment, 'center'), boxArguments[2]],
    (...given) => cascading(createWithFont(...given)),
  )
  .constructs(
    'createWithFontDefinition',
    'From text and a table that describes the font.',
    [t.string, fontDefinition],
    (lua, text, definition) => cascading(createLabel(lua, text, (label) => setDefinition(label, definition))),
  )
  .query(
    'initWithString',
    'Sets the text, the font and the size.',
    [t.string, t.string, t.number, ...boxArguments],
    t.boolean,
    (self, text, fontName, fontSize, dimensions, align, verticalAlign) =>
      Boolean(Object.assign(self, { text, fontName, fontSize, dimensions, align, verticalAlign })),
  )
  .mutates()
  .query(
    'initWithStringAndTextDefinition',
    'Sets the text, and the font from a table.',
    [t.string, fontDefinition],
    t.boolean,
    (self, text, definition) => setDefinition(Object.assign(self, { text }), definition),
  )
  .mutates()
  .method('setTextDefinition', 'Sets the font from a table.', [fontDefinition], setDefinition)
  .query('getTextDefinition', 'The font as a table.', [], fontDefinition, definitionOf)
  .property('FontName', 'A system font, or the path of a font file.', t.string, 'fontName')
  .property('FontSize', 'The font size.', t.number, 'fontSize')
  .method('setFontFillColor', 'The colour of the letters.', [byteColor], (self, color) => (self.textColor = color))
  .method('enableStroke', 'Draws an edge round the letters.', [byteColor, t.number], enableOutline)
  .method('disableStroke', 'Removes the edge.', [], (self) => self.restyle({ outline: undefined }))
  .method(
    'enableShadow',
    'Draws a shadow, from an offset, an opacity from 0 to 1 and a blur.',
    [t.size, t.number, t.number],
    (self, offset, opacity, blur) => {
      const color = { r: 0, g: 0, b: 0, a: toChannel(255 * opacity) };
      self.restyle({ shadow: { color, x: offset.width, y: offset.height, blur: blur > 0 ? blur : 0 } });
    },
  )
  .method('disableShadow', 'Removes the shadow.', [], (self) => self.restyle({ shadow: undefined }))
  .method(
    'setFlippedX',
    'Mirrors it left to right.',
    [t.boolean],
    (self, on) => (self.scaleX = Math.abs(self.scaleX) * (on ? -1 : 1)),
  )
  .method(
    'setFlippedY',
    'Mirrors it top to bottom.',
    [t.boolean],
    (self, on) => (self.scaleY = Math.abs(self.scaleY) * (on ? -1 : 1)),
  );

const [align, width, offset] = bmFontArguments;

const labelBmFontClass = defineClass('cc.LabelBMFont', Label, 'cc.Label', 'The older label of a BMFont.')
  .constructs('create', 'With no font yet.', [], (lua) => new Label(lua.engine))
  .constructs(
    'create',
    'From text, a .fnt file, the width to wrap at, an alignment and an offset in the image; nil for a bad file.',
    [t.string, t.string, width, align, offset],
    (lua, text, file, maxLineWidth, lineAlign, imageOffset) =>
      createLabel(lua, text, (label) => {
        label.restyle({ maxLineWidth, align: lineAlign });
        return setBmFont(label, file, imageOffset);
      }),
  )
  .query(
    'initWithString',
    'Sets the text and the .fnt file, and returns whether it could.',
    [t.string, t.string, width, align, offset],
    t.boolean,
    (self, text, file, maxLineWidth, lineAlign, imageOffset) => {
      Object.assign(self, { text }).restyle({ maxLineWidth, align: lineAlign });
      return setBmFont(self, file, imageOffset);
    },
  )
  .mutates()
  .query(
    'getChildByTag',
    'The letter at an index, or else a child with that tag.',
    [t.integer],
    t.optional(t.object(Node)),
    (self, tag) => self.letter(tag) ?? self.findChild((child) => child.tag === tag),
  )
  .method('setFntFile', 'Changes the font.', [t.string, offset], (self, file, imageOffset) =>
    setBmFont(self, file, imageOffset),
  )
  .getter('FntFile', 'The .fnt file.', t.string, 'fontName')
  .method('setWidth', 'Where lines wrap.', [t.number], (self, maxLineWidth) => self.restyle({ maxLineWidth }));

export const labelClasses = [labelTtfClass, labelBmFontClass, ...labelAtlasClasses];
