import type { Size } from '../../core/math/geometry.ts';
import { Texture } from '../../core/render/texture.ts';
import { setBmFont, setCharMap, setCharMapFile } from '../../core/text/label-fonts.ts';
import { Label } from '../../core/text/label.ts';
import type { Alignment, TextStyle, VerticalAlignment } from '../../core/text/text-style.ts';
import { delegateProperties } from '../members.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Codec } from '../tolua/codec.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { alignment, boxArguments, overflow, type TtfConfig, ttfConfig, verticalAlignment } from './codecs.ts';
import { BLACK, ITSELF, withEffects, withString } from './shared-members.ts';

type Box = [dimensions: Size, align: Alignment, verticalAlign: VerticalAlignment];

/** A new label with `text`, or nil when `setUp` says that its font cannot be read. */
export function createLabel({ engine }: Binder, text: string, setUp: (label: Label) => boolean): Label | undefined {
  const label = engine.pool.hold(new Label(engine, text));
  return setUp(label) ? label : undefined;
}

function setBox(label: Label, fontSize: number, [{ width, height }, align, verticalAlign]: Box): true {
  label.restyle({ fontSize, boxWidth: width, boxHeight: height, align, verticalAlign });
  return true;
}

/** From a system font or a font file. */
export function createWithFont(lua: Binder, text: string, font: string, size: number, ...box: Box): Label | undefined {
  return createLabel(lua, text, (label) => {
    label.fontName = font;
    return setBox(label, size, box);
  });
}

function setTtfConfig(label: Label, config: TtfConfig): boolean {
  const { fontFilePath, fontSize, outlineSize: size, bold, italics: italic, underline, strikethrough } = config;
  if (!label.useFontFile(fontFilePath)) return false;
  const outline = size > 0 ? { color: label.style.outline?.color ?? BLACK, size } : undefined;
  label.restyle({ fontSize, outline });
  for (const [key, on] of Object.entries({ bold, italic, underline, strikethrough }))
    if (on) label.restyle({ [key]: on });
  return true;
}

function getTtfConfig({ fontName, fontKind, style }: Label): TtfConfig {
  const { fontSize, outline, bold, italic: italics, underline, strikethrough } = style;
  const fontFilePath = fontKind === 'ttf' ? fontName : '';
  return { fontFilePath, fontSize, outlineSize: outline?.size ?? 0, bold, italics, underline, strikethrough };
}

export const bmFontArguments = [t.optional(alignment, 'left'), t.optional(t.number, 0), t.optional(t.point)] as const;

/** The width and height of a cell, and the code of the first character. */
export const cellArguments = [t.integer, t.integer, t.integer] as const;

const labelType = t.enumeration('label type', ['ttf', 'bmfont', 'charmap', 'system']);

export const labelClass = defineClass(
  'cc.Label',
  Label,
  'cc.Node',
  'Text in a system font, a font file, a BMFont or a char map.',
)
  .constructs('create', 'An empty label in the system font.', [], (lua) => new Label(lua.engine))
  .constructs(
    'create',
    'From text, a system font or font file, and a size.',
    [t.string, t.string, t.number, ...boxArguments],
    createWithFont,
  )
  .constructs(
    'createWithSystemFont',
    "From text, a font of the player's device, and a size.",
    [t.string, t.string, t.number, ...boxArguments],
    createWithFont,
  )
  .constructs(
    'createWithTTF',
    'From text, a font file and a size; nil when the file cannot be read.',
    [t.string, t.string, t.number, ...boxArguments],
    (lua, text, file, size, ...box) =>
      createLabel(lua, text, (label) => label.useFontFile(file) && setBox(label, size, box)),
  )
  .constructs(
    'createWithTTF',
    'From a TTF configuration, text, an alignment and the width to wrap at.',
    [ttfConfig, t.string, t.optional(alignment, 'left'), t.optional(t.number, 0)],
    (lua, config, text, align, maxLineWidth) =>
      createLabel(lua, text, (label) => {
        label.restyle({ align, maxLineWidth });
        return setTtfConfig(label, config);
      }),
  )
  .constructs(
    'createWithBMFont',
    'From a .fnt file, text, an alignment, the width to wrap at and an offset in the image; nil for a bad file.',
    [t.string, t.string, ...bmFontArguments],
    (lua, file, text, align, maxLineWidth, offset) =>
      createLabel(lua, text, (label) => {
        label.restyle({ align, maxLineWidth });
        return setBmFont(label, file, offset);
      }),
  )
  .query(
    'initWithTTF',
    'Sets the text, font file and size, and returns whether it could.',
    [t.string, t.string, t.number, ...boxArguments],
    t.boolean,
    (self, text, file, size, dimensions, align, verticalAlign) => {
      self.text = text;
      return self.useFontFile(file) && setBox(self, size, [dimensions, align, verticalAlign]);
    },
  )
  .mutates()
  .constructs('createWithCharMap', 'From the plist of a char map; nil for a bad file.', [t.string], (lua, plist) =>
    createLabel(lua, '', (label) => setCharMapFile(label, plist)),
  )
  .query(
    'setCharMap',
    'Changes to the plist of a char map, and returns whether it could.',
    [t.string],
    t.boolean,
    setCharMapFile,
  )
  .mutates()
  .query('setTTFConfig', 'Changes to a font file, and returns whether it could.', [ttfConfig], t.boolean, setTtfConfig)
  .mutates()
  .query('getTTFConfig', 'The font file, size and outline.', [], ttfConfig, getTtfConfig)
  .query(
    'setBMFontFilePath',
    'Changes to a .fnt file, and returns whether it could.',
    [t.string, t.optional(t.point), t.optional(t.number, 0)],
    t.boolean,
    setBmFont,
  )
  .mutates()
  .query('getBMFontFilePath', 'The .fnt file, or "".', [], t.string, (self) =>
    self.fontKind === 'bmfont' ? self.fontName : '',
  )
  .method(
    'setBMFontSize',
    'Scales a BMFont to a size.',
    [t.number],
    (self, size) => self.fontKind === 'bmfont' && (self.fontSize = size),
  )
  .query('getBMFontSize', 'The size that a BMFont is shown at; -1 for another font.', [], t.number, (self) =>
    self.fontKind === 'bmfont' ? self.layout.fontSize : -1,
  )
  .property('SystemFontName', "A font of the player's device, or a font file.", t.string, 'fontName')
  .property('SystemFontSize', 'The font size.', t.number, 'fontSize')
  .query(
    'getDescription',
    'Its tag and its text.',
    [],
    t.string,
    (self) => `<Label | Tag = ${self.tag}, Label = >${self.text}`,
  )
  .getter('LabelType', 'The kind of font, as a cc.LabelType.', labelType, 'fontKind')
  .query('getRenderingFontSize', 'The font size after shrinking.', [], t.number, (self) =>
    self.fontKind === 'charmap' ? self.layout.lineHeight : self.layout.fontSize,
  )
  .method(
    'setDimensions',
    'The box that the text is laid out in; a side of 0 follows the text.',
    [t.number, t.number],
    (self, width, height) => (self.dimensions = { width, height }),
  )
  .method('setDimensions', 'The same, from a size.', [t.size], (self, size) => (self.dimensions = size))
  .getter('Dimensions', 'The box that the text is laid out in.', t.size, 'dimensions')
  .method(
    'setAlignment',
    'Aligns the lines, and with a second argument the whole text.',
    [alignment, t.optional(verticalAlignment)],
    (self, align, verticalAlign) => self.restyle({ align, verticalAlign: verticalAlign ?? self.verticalAlign }),
  )
  .getter('TextAlignment', 'How lines are aligned.', alignment, 'align')
  .method('setOverflow', 'What happens to text that does not fit the dimensions.', [overflow], (self, mode) =>
    self.restyle({ overflow: mode }),
  )
  .query('getOverflow', 'What happens to text that does not fit.', [], overflow, (self) => self.style.overflow)
  .method('enableWrap', 'Whether long lines wrap.', [t.boolean], (self, wraps) => self.restyle({ wraps }))
  .query('isWrapEnabled', 'Whether long lines wrap.', [], t.boolean, (self) => self.style.wraps)
  .method('setLineBreakWithoutSpace', 'Whether lines may break inside words.', [t.boolean], (self, breaksWords) =>
    self.restyle({ breaksWords }),
  )
  .method('setMaxLineWidth', 'Where lines wrap when there are no dimensions.', [t.number], (self, maxLineWidth) =>
    self.restyle({ maxLineWidth }),
  )
  .query('getMaxLineWidth', 'Where lines wrap.', [], t.number, ({ style }) => style.maxLineWidth)
  .method('setLineHeight', 'The height of each line.', [t.number], (self, lineHeight) => self.restyle({ lineHeight }))
  .query('getLineHeight', 'The height of each line.', [], t.number, (self) => self.layout.lineHeight)
  .query('getStringNumLines', 'The number of lines after wrapping.', [], t.integer, (self) =>
    self.text === '' ? 0 : self.layout.lines.length,
  )
  .method('enableBold', 'Makes the text bold.', [], (self) => self.restyle({ bold: true }))
  .method('enableItalics', 'Makes the text lean.', [], (self) => self.restyle({ italic: true }))
  .method('enableUnderline', 'Draws a line under the text.', [], (self) => self.restyle({ underline: true }))
  .method('enableStrikethrough', 'Draws a line through the text.', [], (self) => self.restyle({ strikethrough: true }))
  .method('updateContent', 'Lays the text out now, which asking for its size also does.', [], (self) =>
    self.layoutIfNeeded(),
  )
  .inert('requestSystemFontRefresh', 'A label follows its font without being asked.')
  .property('ClipMarginEnabled', 'It has no effect, as in Cocos.', t.boolean, 'clipsMargin');

for (const image of [t.string, t.object(Texture)] as Codec<string | Texture>[]) {
  labelClass
    .constructs(
      'createWithCharMap',
      'From an image of equal cells; nil for a bad image.',
      [image, ...cellArguments],
      (lua, ...map) => createLabel(lua, '', (label) => setCharMap(label, ...map)),
    )
    .query(
      'setCharMap',
      'Changes to an image of equal cells, and returns whether it could.',
      [image, ...cellArguments],
      t.boolean,
      setCharMap,
    )
    .mutates();
}

const styleProperty = delegateProperties(
  labelClass,
  (self): TextStyle => self.style,
  (self, change) => self.restyle(change),
);

styleProperty('Width', 'The width of the dimensions.', t.number, 'boxWidth');
styleProperty('Height', 'The height of the dimensions.', t.number, 'boxHeight');
styleProperty('HorizontalAlignment', 'How lines are aligned.', alignment, 'align');
styleProperty('VerticalAlignment', 'Where the text lies in the dimensions.', verticalAlignment, 'verticalAlign');
styleProperty('LineSpacing', 'Extra space between lines.', t.number, 'lineSpacing');
styleProperty('AdditionalKerning', 'Extra space between letters.', t.number, 'letterSpacing');
withString(labelClass, ITSELF);
withEffects(labelClass, ITSELF, -1, t.color4f);
