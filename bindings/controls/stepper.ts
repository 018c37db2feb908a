import { ControlStepper } from '../../core/controls/control-stepper.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { Label } from '../../core/text/label.ts';
import * as t from '../tolua/types.ts';
import { defineControl, partsOf, withInit } from './control.ts';

const { boolean, number } = t;
const sprite = t.object(Sprite);

function change(
  stepper: ControlStepper,
  settings: Partial<Pick<ControlStepper, 'minimum' | 'maximum' | 'wraps'>>,
): void {
  Object.assign(stepper, settings).setValue(stepper.value);
}

export const stepperClass = defineControl('cc.ControlStepper', ControlStepper, 'A minus button and a plus button.')
  .getter('Value', 'The number chosen.', number, 'value')
  .method('setValue', 'Sets it within the range, and sends VALUE_CHANGED.', [number], (self, to) => self.setValue(to))
  .method('setValueWithSendingEvent', 'The same, sending it or not.', [number, boolean], (self, to, sends) =>
    self.setValue(to, sends),
  )
  .method('setMinimumValue', 'Sets the least value; 0 at first.', [number], (self, minimum) =>
    change(self, { minimum }),
  )
  .method('setMaximumValue', 'Sets the most; 100 at first.', [number], (self, maximum) => change(self, { maximum }))
  .method('setStepValue', 'Sets how much a press changes; 1 at first.', [number], (self, step) => (self.step = step))
  .method('setWraps', 'Whether a step past one end goes to the other.', [boolean], (self, wraps) =>
    change(self, { wraps }),
  )
  .query('isContinuous', 'True: each step of a long press sends VALUE_CHANGED.', [], boolean, () => true)
  .method('updateLayoutUsingTouchLocation', 'Presses the side at a point.', [t.point], (self, at) => self.pressAt(at))
  .method('startAutorepeat', 'Steps the pressed side again and again.', [], (self) => self.startRepeating())
  .method('stopAutorepeat', 'Stops that.', [], (self) => self.stopRepeating());

withInit(
  stepperClass,
  'initWithMinusSpriteAndPlusSprite',
  'From its two buttons.',
  [sprite, sprite],
  (self, ...sides) => self.init(...sides),
);

const part = partsOf(stepperClass);
part('MinusSprite', 'The left button.', Sprite, 'minus');
part('PlusSprite', 'The right button.', Sprite, 'plus');
part('MinusLabel', 'The sign on the left button.', Label, 'minusLabel');
part('PlusLabel', 'The sign on the right button.', Label, 'plusLabel');
