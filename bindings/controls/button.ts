import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { ControlButton } from '../../core/controls/control-button.ts';
import { WHITE } from '../../core/math/color.ts';
import { Node } from '../../core/scene/node.ts';
import { setBmFont } from '../../core/text/label-fonts.ts';
import { Label } from '../../core/text/label.ts';
import { Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import * as t from '../tolua/types.ts';
import { blank, defineControl, partsOf, withInit } from './control.ts';

const { boolean, integer: state, number, string } = t;
const node = t.object(Node);
const background = t.object(Scale9Sprite);

function textOf(button: ControlButton, inState: number): Label | undefined {
  const label = button.labels.for(inState);
  return label instanceof Label ? label : undefined;
}

function fontOf(button: ControlButton, inState: number, isBitmap: boolean): string {
  const label = textOf(button, inState);
  return label && (label.fontKind === 'bmfont') === isBitmap ? label.fontName : '';
}

function setTitleBmFont(button: ControlButton, file: string, inState: number): void {
  const label = button.engine.pool.hold(new Label(button.engine, button.titles.for(inState)));
  if (setBmFont(label, file)) button.setLabel(label, inState);
}

export const buttonClass = defineControl('cc.ControlButton', ControlButton, 'A title on a background, by state.')
  .constructs('create', 'One with no title or image.', [], ({ engine }) =>
    blank(ControlButton, engine).initWithTitle('', 'Helvetica', 12),
  )
  .getter('Pushed', 'Whether a finger that came down on it is still down.', boolean, 'pushed')
  .getter('CurrentTitle', 'The title of the state that it is in.', string, 'title')
  .getter('CurrentTitleColor', 'The colour of that title.', t.color3, 'titleColor')
  .query('getTitleForState', "A state's title.", [state], string, (self, of) => self.titles.for(of) ?? '')
  .method('setTitleForState', 'Sets it.', [string, state], (self, title, of) => self.setTitle(title, of))
  .query('getTitleColorForState', 'Its colour.', [state], t.color3, (self, of) => self.titleColors.for(of) ?? WHITE)
  .method('setTitleColorForState', 'Sets it.', [t.color3, state], (self, color, of) => self.setTitleColor(color, of))
  .query('getTitleLabelForState', 'Its label.', [state], t.optional(node), (self, of) => self.labels.for(of))
  .method('setTitleLabelForState', 'Sets it.', [node, state], (self, label, of) => self.setLabel(label, of))
  .query('getTitleTTFForState', 'Its font.', [state], string, (self, of) => fontOf(self, of, false))
  .method('setTitleTTFForState', 'Gives a state a new label in a font.', [string, state], (self, font, of) =>
    self.setTitleFont(font, of),
  )
  .query('getTitleTTFSizeForState', 'Its font size.', [state], number, (self, of) => textOf(self, of)?.fontSize ?? 0)
  .method('setTitleTTFSizeForState', 'Sets it.', [number, state], (self, size, of) => self.setTitleSize(size, of))
  .query('getTitleBMFontForState', 'Its BMFont file.', [state], string, (self, of) => fontOf(self, of, true))
  .method('setTitleBMFontForState', 'Gives a state a new label in a BMFont.', [string, state], setTitleBmFont)
  .query('getBackgroundSpriteForState', "A state's background.", [state], t.optional(background), (self, of) =>
    self.backgrounds.for(of),
  )
  .method('setBackgroundSpriteForState', 'Sets it.', [background, state], (self, sprite, of) =>
    self.setBackground(sprite, of),
  )
  .method(
    'setBackgroundSpriteFrameForState',
    'Makes it of a frame.',
    [t.object(SpriteFrame), state],
    (self, frame, of) => self.setBackgroundFrame(frame, of),
  )
  .getter('PreferredSize', 'The size of its backgrounds; 0 by 0 fits the title.', t.size, 'preferredSize')
  .method('setPreferredSize', 'Sets it.', [t.size], (self, size) => self.setPreferredSize(size))
  .query(
    'doesAdjustBackgroundImage',
    'Whether the background fits the title.',
    [],
    boolean,
    (self) => self.fitsBackground,
  )
  .method('setAdjustBackgroundImage', 'Sets that.', [boolean], (self, fitsBackground) =>
    Object.assign(self, { fitsBackground }).layOut(),
  )
  .method(
    'setMargins',
    'Sets the room beside the title, and above and below it.',
    [t.integer, t.integer],
    (self, x, y) => Object.assign(self, { margins: { x, y } }).layOut(),
  )
  .query('getHorizontalOrigin', 'The room on each side of the title.', [], t.integer, (self) => self.margins.x)
  .query('getVerticalMargin', 'The room above it, and below.', [], t.integer, (self) => self.margins.y)
  .property('LabelAnchorPoint', "The point of the title that is at the button's middle.", t.point, 'labelAnchor')
  .property('ScaleRatio', 'Its scale while it is pressed.', number, 'zoomScale')
  .query('getZoomOnTouchDown', 'Whether a press scales it.', [], boolean, (self) => self.zoomsOnTouch)
  .method('setZoomOnTouchDown', 'Sets that.', [boolean], (self, on) => (self.zoomsOnTouch = on));

withInit(buttonClass, 'initWithBackgroundSprite', 'From a background, at its size.', [background], (self, sprite) =>
  self.initWithTitle('', 'Arial', 30, sprite),
);
withInit(
  buttonClass,
  'initWithLabelAndBackgroundSprite',
  'From a label and a background, which fits the label unless false follows.',
  [node, background, t.optional(boolean, true)],
  (self, label, sprite, fits) => self.init(label, sprite, fits),
);
withInit(
  buttonClass,
  'initWithTitleAndFontNameAndFontSize',
  'From a title, a font and its size.',
  [string, string, number],
  (self, title, font, size) => self.initWithTitle(title, font, size),
);

const part = partsOf(buttonClass);
part('TitleLabel', 'The label that it shows now.', Node, 'label');
part('BackgroundSprite', 'The background that it shows now.', Scale9Sprite, 'background');
