import type { Declaration } from '../tolua/declare.ts';
import { buttonClass } from './button.ts';
import { colourPickerClasses } from './colour-pickers.ts';
import { controlClass, controlConstants } from './control.ts';
import { potentiometerClass, sliderClass } from './ranges.ts';
import { stepperClass } from './stepper.ts';
import { switchClass } from './switch.ts';

export const controlBindings: readonly Declaration[] = [
  controlConstants,
  controlClass,
  buttonClass,
  sliderClass,
  potentiometerClass,
  stepperClass,
  switchClass,
  ...colourPickerClasses,
];
