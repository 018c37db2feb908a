// The names that labels had before Cocos2d-x 3. Each is a cc.Label with the older constructors and methods.

import { toChannel } from '../../core/math/color.ts';
import { setBmFont, setCharMap, setCharMapFile } from '../../core/text/label-fonts.ts';
import { Label } from '../../core/text/label.ts';
import { alignment, boxArguments, byteColor } from '../text/codecs.ts';
import { bmFontArguments, cellArguments, createLabel, createWithFont } from '../text/label.ts';
import { enableOutline } from '../text/shared-members.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const labelTtfClass = defineClass('cc.LabelTTF', Label, 'cc.Label', 'The older label of a system font or a font file.')
  .constructs('create', 'An empty label.', [], (lua) => new Label(lua.engine))
  .constructs(
    'create',
    'From text, a font and a size.',
    [t.string, t.string, t.number, boxArguments[0], t.optional(alignment, 'center'), boxArguments[2]],
    createWithFont,
  )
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
  .method('setFntFile', 'Changes the font.', [t.string, offset], (self, file, imageOffset) =>
    setBmFont(self, file, imageOffset),
  )
  .getter('FntFile', 'The .fnt file.', t.string, 'fontName')
  .method('setWidth', 'Where lines wrap.', [t.number], (self, maxLineWidth) => self.restyle({ maxLineWidth }));

function cornered(label: Label | undefined): Label | undefined {
  label?.setAnchor(0, 0);
  return label;
}

const labelAtlasClass = defineClass(
  'cc.LabelAtlas',
  Label,
  'cc.Label',
  'The older label of a char map, anchored at its lower left.',
);
for (const name of ['create', '_create']) {
  labelAtlasClass
    .constructs(name, 'With no image yet.', [], (lua) => cornered(new Label(lua.engine)))
    .constructs(
      name,
      'From text and the plist of a char map; nil for a bad file.',
      [t.string, t.string],
      (lua, text, file) => cornered(createLabel(lua, text, (label) => setCharMapFile(label, file))),
    )
    .constructs(
      name,
      'From text, an image, the size of a cell in points and the code of the first character; nil for a bad image.',
      [t.string, t.string, ...cellArguments],
      (lua, text, file, across, down, first) => {
        const { contentScale } = lua.engine.view;
        return cornered(
          createLabel(lua, text, (label) => setCharMap(label, file, across * contentScale, down * contentScale, first)),
        );
      },
    );
}

export const labelClasses = [labelTtfClass, labelBmFontClass, labelAtlasClass];
