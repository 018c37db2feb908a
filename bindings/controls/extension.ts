import { effects } from '../effects/extension.ts';
import { type Extension, prefixed } from '../extension.ts';
import { ui } from '../ui/extension.ts';

export const controls: Extension = {
  name: 'controls',
  title: 'the cc.Control classes',
  // A button's background is a nine-slice sprite, and a knob has a progress timer.
  needs: [ui, effects],
  classes: prefixed(
    'cc.',
    `Control ControlButton ControlColourPicker ControlHuePicker ControlPotentiometer ControlSaturationBrightnessPicker
    ControlSlider ControlStepper ControlSwitch`,
  ),
  names: ['CCControl*', 'cc.CONTROL_*'],
  load: async () => ({ globals: (await import('./index.ts')).controlBindings }),
};
