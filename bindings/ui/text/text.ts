import { READY } from '../../compat/initializers.ts';
import { setBmFont, setCharMap } from '../../../core/text/label-fonts.ts';
import { TextAtlas, TextBMFont } from '../../../core/ui/text/bitmap-text.ts';
import type { LabelWidget } from '../../../core/ui/text/label-widget.ts';
import { Text, type TextBase } from '../../../core/ui/text/text.ts';
import { alignment, byteColor, verticalAlignment } from '../../text/codecs.ts';
import { type LabelAccess, withEffects, withString } from '../../text/shared-members.ts';
import type { Codec } from '../../tolua/codec.ts';
import { type ClassDeclaration, defineClass } from '../../tolua/declare.ts';
import * as t from '../../tolua/types.ts';
import { imageSource } from '../common.ts';

const ITS_LABEL: LabelAccess<LabelWidget> = { read: (self) => self.label, change: (self, edit) => self.edit(edit) };

/** The font, alignment and area, which ccui.Text and ccui.TextField have alike. */
export function withFont<T extends TextBase>(declared: ClassDeclaration<T>): ClassDeclaration<T> {
  const accessors = [
    ['FontName', 'A system font, or the path of a font file.', t.string, 'fontName'],
    ['FontSize', 'The font size.', t.number, 'fontSize'],
    ['TextHorizontalAlignment', 'How lines are aligned.', alignment, 'align'],
    ['TextVerticalAlignment', 'Where the text lies in its area.', verticalAlignment, 'verticalAlign'],
  ] as const;
  for (const [name, doc, type, key] of accessors) {
    declared
      .method(`set${name}`, doc, [type], (self, value) =>
        self.edit((label) => ((label as Record<typeof key, unknown>)[key] = value)),
      )
      .query(`get${name}`, doc, [], type as Codec<unknown>, (self) => self.label[key]);
  }
  return declared.query(
    'getAutoRenderSize',
    'The size that the text would have with no area.',
    [],
    t.size,
    (self) => self.unboundedSize,
  );
}

export const textClass = defineClass('ccui.Text', Text, 'ccui.Widget', 'Text in a system font or a font file.')
  .constructs('create', 'An empty text.', [], (lua) => new Text(lua.engine))
  .constructs(
    'create',
    'From text, a font and a size.',
    [t.string, t.string, t.number],
    (lua, text, fontName, fontSize) =>
      lua.engine.pool.hold(new Text(lua.engine)).edit((label) => Object.assign(label, { fontName, fontSize, text })),
  )
  .query(
    'init',
    'Sets the text, the font and the size.',
    [t.string, t.string, t.number],
    t.boolean,
    (self, text, fontName, fontSize) =>
      Boolean(self.edit((label) => Object.assign(label, { fontName, fontSize, text }))),
  )
  .mutates()
  .query('init', READY, [], t.boolean, () => true)
  .mutates()
  .property('TextAreaSize', 'The box that the text wraps in; a side of 0 follows the text.', t.size, 'textArea')
  .property('TouchScaleChangeEnabled', 'Whether it grows while pressed.', t.boolean, 'touchScaleEnabled')
  .query('getType', 'The kind of font, as a ccui.TextType.', [], t.integer, (self) =>
    Number(self.label.fontKind === 'ttf'),
  );
withFont(textClass);
withString<Text>(textClass, ITS_LABEL);
withEffects<Text>(textClass, ITS_LABEL, 1, byteColor);

const atlasArguments = [t.string, t.string, t.integer, t.integer, t.string] as const;
const sourceOf = ({ label }: LabelWidget): { name: string; kind: 'file' } => ({
  name: label.fontKind === 'system' ? '' : label.fontName,
  kind: 'file',
});

function setAtlas(
  self: TextAtlas,
  text: string,
  file: string,
  width: number,
  height: number,
  first: string,
): TextAtlas {
  return self.edit((label) => {
    setCharMap(label, file, width, height, first.codePointAt(0) ?? 0);
    label.text = text;
  });
}

export const textAtlasClass = defineClass(
  'ccui.TextAtlas',
  TextAtlas,
  'ccui.Widget',
  'Text from an image of equal cells.',
)
  .constructs('create', 'With no image yet.', [], (lua) => new TextAtlas(lua.engine))
  .constructs(
    'create',
    'From text, an image, the size of a cell and the first character.',
    atlasArguments,
    (lua, ...atlas) => setAtlas(new TextAtlas(lua.engine), ...atlas),
  )
  .method(
    'setProperty',
    'Sets the text, the image, the size of a cell and the first character.',
    atlasArguments,
    setAtlas,
  )
  .method('adaptRenderers', 'Stretches the text to the size now.', [], (self) => self.layoutIfNeeded())
  .query('getRenderFile', 'The image.', [], imageSource, sourceOf);
withString<TextAtlas>(textAtlasClass, ITS_LABEL);

export const textBmFontClass = defineClass('ccui.TextBMFont', TextBMFont, 'ccui.Widget', 'Text in a BMFont.')
  .constructs('create', 'With no font yet.', [], (lua) => new TextBMFont(lua.engine))
  .constructs('create', 'From text and a .fnt file.', [t.string, t.string], (lua, text, file) =>
    new TextBMFont(lua.engine).edit((label) => setBmFont(Object.assign(label, { text }), file)),
  )
  .method(
    'setFntFile',
    'Changes the font.',
    [t.string],
    (self, file) => file !== '' && self.edit((label) => setBmFont(label, file)),
  )
  .method('resetRender', 'Drops the text and the font.', [], ({ label }) =>
    Object.assign(label, { text: '', fontName: 'Helvetica' }),
  )
  .query('getRenderFile', 'The .fnt file.', [], imageSource, sourceOf);
withString<TextBMFont>(textBmFontClass, ITS_LABEL);
