import { setFontByName } from '../../core/text/label-fonts.ts';
import { WHITE } from '../../core/math/color.ts';
import { Label } from '../../core/text/label.ts';
import { Button } from '../../core/ui/button.ts';
import type { ImageKind } from '../../core/ui/widget-image.ts';
import { Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import { alignment, verticalAlignment } from '../text/codecs.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageKind, imageName, imageSource, STATE_NAMES } from './common.ts';

const images = [imageName, imageName, imageName, imageKind] as const;
const maybeLabel = t.optional(t.object(Label));

function loadAll(button: Button, normal: string, pressed: string, disabled: string, kind: ImageKind): Button {
  button.loadState('normal', normal, kind);
  button.loadState('pressed', pressed, kind);
  button.loadState('disabled', disabled, kind);
  return button;
}

export const buttonClass = defineClass('ccui.Button', Button, 'ccui.Widget', 'A widget to press, with a title.')
  .constructs(
    'create',
    'From normal, pressed and disabled images, each optional.',
    images,
    (lua, normal, pressed, disabled, kind) => loadAll(new Button(lua.engine), normal, pressed, disabled, kind),
  )
  .query('init', 'As loadTextures.', images, t.boolean, (self, ...names) =>
    Boolean(loadAll(self, names[0], names[1], names[2], names[3])),
  )
  .mutates()
  .method('loadTextures', 'Sets the normal, pressed and disabled images.', images, loadAll)
  .property('Scale9Enabled', 'Whether the images are nine-sliced to the size that is set.', t.boolean, 'sliced')
  .method('setCapInsets', 'Sets the part of each image that stretches.', [t.rect], (self, to) => (self.capInsets = to))
  .property('ZoomScale', 'How much it scales up when pressed.', t.number, 'zoomScale')
  .method('setPressedActionEnabled', 'Makes it scale up although it has a pressed image.', [t.boolean], (self, on) => {
    self.pressedActionEnabled = on;
  })
  .query('getNormalTextureSize', 'The size of the normal image.', [], t.size, (self) => self.normal.originalSize)
  .method(
    'setTitleText',
    'Sets the title.',
    [t.string],
    (self, text) => text === (self.title?.text ?? '') || self.editTitle((label) => (label.text = text)),
  )
  .query('getTitleText', 'The title.', [], t.string, (self) => self.title?.text ?? '')
  .method('setTitleColor', "Sets the title's colour.", [t.color3], (self, color) =>
    self.editTitle((label) => (label.textColor = { ...color, a: 255 })),
  )
  .query('getTitleColor', "The title's colour.", [], t.color3, (self) => self.title?.textColor ?? WHITE)
  .method('setTitleFontSize', "Sets the title's font size.", [t.number], (self, size) =>
    self.editTitle((label) => label.fontKind === 'bmfont' || (label.fontSize = size)),
  )
  .query(
    'getTitleFontSize',
    "The title's font size; -1 without one.",
    [],
    t.number,
    (self) => self.title?.fontSize ?? -1,
  )
  .method(
    'setTitleFontName',
    "Sets the title's font: a font file, a .fnt file or a system font.",
    [t.string],
    (self, name) => self.editTitle((label) => setFontByName(label, name)),
  )
  .query('getTitleFontName', "The title's font.", [], t.string, (self) => self.title?.fontName ?? '')
  .method(
    'setTitleAlignment',
    "Aligns the title's lines.",
    [alignment, t.optional(verticalAlignment)],
    (self, align, vertical) =>
      self.editTitle((label) => label.restyle({ align, verticalAlign: vertical ?? label.verticalAlign })),
  )
  .method('setTitleLabel', 'Uses a label as the title.', [t.object(Label)], (self, label) => self.setTitle(label))
  .getter('TitleLabel', "The title's label, once there is a title.", maybeLabel, 'title')
  .getter('TitleRenderer', 'As getTitleLabel.', maybeLabel, 'title');

for (const [name, state] of STATE_NAMES) {
  buttonClass
    .method(`loadTexture${name}`, `Sets the ${state} image.`, [imageName, imageKind], (self, image, kind) =>
      self.loadState(state, image, kind),
    )
    .method(`reset${name}Render`, `Drops the ${state} image.`, [], (self) => self.clear(self[state]))
    .query(`get${name}File`, `Where the ${state} image came from.`, [], imageSource, (self) => self[state].source)
    .method(
      `setCapInsets${name}Renderer`,
      `Sets the part of the ${state} image that stretches.`,
      [t.rect],
      (self, to) => self[state].giveInsets(to),
    )
    .query(`getCapInsets${name}Renderer`, 'That part.', [], t.rect, (self) => self[state].givenInsets)
    .getter(`Renderer${state === 'pressed' ? 'Clicked' : name}`, `The ${state} sprite.`, t.object(Scale9Sprite), state);
}
