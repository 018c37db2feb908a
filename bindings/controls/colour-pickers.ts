import {
  ControlColourPicker,
  ControlHuePicker,
  ControlSaturationBrightnessPicker,
} from '../../core/controls/colour-pickers.ts';
import { Node } from '../../core/scene/node.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import * as t from '../tolua/types.ts';
import { blank, defineControl, partsOf, withInit } from './control.ts';

const ORIGIN = 'The lower left corner of its background.';
const FROM_TARGET = 'From the node that gets its sprites, and their lower left corner.';
const targetAndOrigin = [t.object(Node), t.point] as const;

const ringClass = defineControl('cc.ControlHuePicker', ControlHuePicker, 'A ring of hues.')
  .getter('StartPos', ORIGIN, t.point, 'origin')
  .property('Hue', 'In degrees.', t.number, 'hue')
  .query('getHuePercentage', 'The hue, from 0 to 1.', [], t.number, (self) => self.hue / 360)
  .method('setHuePercentage', 'Sets it.', [t.number], (self, turns) => (self.hue = 360 * turns));
withInit(ringClass, 'initWithTargetAndPos', FROM_TARGET, targetAndOrigin, (self, ...args) => self.init(...args));

const ringPart = partsOf(ringClass);
ringPart('Background', 'The ring.', Sprite, 'background');
ringPart('Slider', 'The dragger.', Sprite, 'slider');

const discClass = defineControl(
  'cc.ControlSaturationBrightnessPicker',
  ControlSaturationBrightnessPicker,
  'A disc of the shades of one hue.',
)
  .getter('StartPos', ORIGIN, t.point, 'origin')
  .getter('Saturation', 'From 0 to 1.', t.number, 'saturation')
  .getter('Brightness', 'From 0 to 1.', t.number, 'brightness');
withInit(discClass, 'initWithTargetAndPos', FROM_TARGET, targetAndOrigin, (self, ...args) => self.init(...args));

const discPart = partsOf(discClass);
discPart('Background', 'The disc, in the hue.', Sprite, 'background');
discPart('Overlay', 'The shades over it.', Sprite, 'overlay');
discPart('Shadow', 'Its rim.', Sprite, 'shadow');
discPart('Slider', 'The dragger.', Sprite, 'slider');

const pickerClass = defineControl('cc.ControlColourPicker', ControlColourPicker, 'Lets a finger choose its colour.')
  .constructs('create', 'From extensions/CCControlColourPickerSpriteSheet.plist.', [], ({ engine }) =>
    blank(ControlColourPicker, engine).init(),
  )
  .query('init', 'Gives one from new its parts.', [], t.boolean, (self) => Boolean(self.parts.ring ?? self.init()))
  .mutates()
  .method('hueSliderValueChanged', "Takes a ring's hue.", [t.object(ControlHuePicker), t.integer], (self, { hue }) =>
    self.choose({ hue }),
  )
  .method(
    'colourSliderValueChanged',
    "Takes a disc's shade.",
    [t.object(ControlSaturationBrightnessPicker), t.integer],
    (self, { saturation, brightness }) => self.choose({ saturation, brightness }),
  );

const part = partsOf(pickerClass);
part('Background', 'The panel.', Sprite, 'background');
part('HuePicker', 'The ring.', ControlHuePicker, 'ring');
part('colourPicker', 'The disc.', ControlSaturationBrightnessPicker, 'disc');

export const colourPickerClasses = [ringClass, discClass, pickerClass];
