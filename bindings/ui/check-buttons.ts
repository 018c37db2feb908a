import { READY } from '../compat/initializers.ts';
import type { Engine } from '../../core/engine.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { CheckBox, AbstractCheckButton } from '../../core/ui/check-box.ts';
import type { ImageKind } from '../../core/ui/widget-image.ts';
import { RadioButton, RadioButtonGroup } from '../../core/ui/radio-button.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageKind, imageName, imageSource, listen } from './common.ts';

/** Each image's field, and Cocos's three names for it, in the order that `loadTextures` takes them. */
const IMAGES = [
  ['normal', 'BackGround', 'Background', 'BackNormal', 'box'],
  ['pressed', 'BackGroundSelected', 'BackgroundSelected', 'BackPressed', 'pressed box'],
  ['mark', 'FrontCross', 'FrontCross', 'CrossNormal', 'mark'],
  ['disabled', 'BackGroundDisabled', 'BackgroundDisabled', 'BackDisabled', 'disabled box'],
  ['disabledMark', 'FrontCrossDisabled', 'FrontCrossDisabled', 'CrossDisabled', 'disabled mark'],
] as const;

export const fiveImages = [t.string, t.string, t.string, t.string, t.string, imageKind] as const;

export function loadAll<T extends AbstractCheckButton>(button: T, names: readonly string[], kind: ImageKind): T {
  names.forEach((name, i) => button.load(button[IMAGES[i][0]], name, kind));
  return button;
}

const baseClass = defineClass(
  'ccui.AbstractCheckButton',
  AbstractCheckButton,
  'ccui.Widget',
  'A box that can have a mark in it.',
)
  .property('Selected', 'Whether the mark shows. Setting it does not call back.', t.boolean, 'selected')
  .property('ZoomScale', 'How much it scales up when it has no pressed image.', t.number, 'zoomScale')
  .method(
    'loadTextures',
    'Sets the images of the box, the pressed box, the mark, the disabled box and the disabled mark.',
    fiveImages,
    (self, a, b, c, d, e, kind) => loadAll(self, [a, b, c, d, e], kind),
  )
  .method(
    'addEventListener',
    'Calls back with the button, and 0 for selected or 1 for unselected.',
    [t.callback([t.object(AbstractCheckButton), t.enumeration('ccui.CheckBoxEventType', [true, false])])],
    (self, handler) => listen(self, 'onChange', handler),
  );

baseClass
  .query('init', 'As loadTextures.', fiveImages, t.boolean, (self, a, b, c, d, e, kind) =>
    Boolean(loadAll(self, [a, b, c, d, e], kind)),
  )
  .mutates()
  .query('init', READY, [], t.boolean, () => true)
  .mutates();

for (const [key, texture, renderer, file, what] of IMAGES) {
  baseClass
    .method(`loadTexture${texture}`, `Sets the image of the ${what}.`, [imageName, imageKind], (self, name, kind) =>
      self.load(self[key], name, kind),
    )
    .getter(`Renderer${renderer}`, `The sprite of the ${what}.`, t.object(Sprite), key)
    .query(`get${file}File`, 'Where its image came from.', [], imageSource, (self) => self[key].source);
}

function checkClass<T extends AbstractCheckButton>(
  name: string,
  type: new (engine: Engine) => T,
  doc: string,
): ClassDeclaration<T> {
  return defineClass(name, type, 'ccui.AbstractCheckButton', doc)
    .constructs(
      'create',
      'From images of the box and the mark.',
      [imageName, imageName, imageKind],
      (lua, box, mark, kind) => loadAll(new type(lua.engine), [box, '', mark], kind),
    )
    .constructs('create', 'From the five images of loadTextures.', fiveImages, (lua, a, b, c, d, e, kind) =>
      loadAll(new type(lua.engine), [a, b, c, d, e], kind),
    );
}

const radio = t.object(RadioButton);
const maybeRadio = t.optional(radio);

function buttonAt({ buttons }: RadioButtonGroup, index: number): RadioButton {
  if (!buttons[index]) throw new RangeError(`the group has ${buttons.length} buttons, and none at ${index}`);
  return buttons[index];
}

const groupClass = defineClass(
  'ccui.RadioButtonGroup',
  RadioButtonGroup,
  'ccui.Widget',
  'Keeps one radio button selected.',
)
  .constructs(
    'create',
    'An empty group. Add it to the scene, or retain it.',
    [],
    (lua) => new RadioButtonGroup(lua.engine),
  )
  .method('addRadioButton', 'Adds a button to the group; it still needs a parent.', [radio], (self, button) =>
    self.add(button),
  )
  .method('removeRadioButton', 'Removes a button from the group.', [radio], (self, button) => self.remove(button))
  .method('removeAllRadioButtons', 'Removes every button.', [], (self) =>
    self.buttons.toReversed().forEach((each) => self.remove(each)),
  )
  .query('getNumberOfRadioButtons', 'How many there are.', [], t.integer, (self) => self.buttons.length)
  .query('getRadioButtonByIndex', 'A button, from 0.', [t.integer], maybeRadio, (self, index) => self.buttons[index])
  .getter('SelectedButtonIndex', 'The selected one, from 0; -1 for none.', t.integer, 'selectedIndex')
  .property('AllowedNoSelection', 'Whether none may be selected.', t.boolean, 'allowsNone')
  .method(
    'addEventListener',
    'Calls back with the selected button, its index, and 0.',
    [t.callback([maybeRadio, t.integer, t.integer])],
    (self, handler) => {
      const call = handler.ownedBy(self, 'onChoose');
      self.onChoose = (button, index) => call(button, index, 0);
    },
  );

for (const [name, verb, doc] of [
  ['setSelectedButton', 'choose', 'Selects a button, and calls back.'],
  ['setSelectedButtonWithoutEvent', 'select', 'Selects a button.'],
] as const) {
  groupClass
    .method(name, doc, [maybeRadio], (self, button) => self[verb](button))
    .method(name, 'The same, by index.', [t.integer], (self, index) => self[verb](buttonAt(self, index)));
}

export const checkButtonClasses = [
  baseClass,
  checkClass('ccui.CheckBox', CheckBox, 'A box that a click marks and unmarks.'),
  checkClass('ccui.RadioButton', RadioButton, 'A box that a click marks.'),
  groupClass,
];
