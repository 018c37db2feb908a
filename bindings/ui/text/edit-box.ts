import type { Size } from '../../../core/math/geometry.ts';
import { Dirty } from '../../../core/scene/dirty.ts';
import type { ImageKind } from '../../../core/ui/widget-image.ts';
import { Scale9Sprite } from '../../../core/ui/scale9-sprite.ts';
import { EditBox, type EditBoxEvent } from '../../../core/ui/text/edit-box.ts';
import { INPUT_FLAGS, INPUT_MODES, type InputRules, RETURN_KEYS } from '../../../core/ui/text/input-rules.ts';
import type { WidgetState } from '../../../core/ui/widget.ts';
import { delegateProperties } from '../../members.ts';
import { alignment, byteColor } from '../../text/codecs.ts';
import type { Binder } from '../../tolua/binder.ts';
import type { Codec } from '../../tolua/codec.ts';
import { defineClass, defineNamespace, numbered } from '../../tolua/declare.ts';
import * as t from '../../tolua/types.ts';
import { imageKind, imageName, listen, STATE_NAMES } from '../common.ts';

const sprite = t.object(Scale9Sprite);
const images = [t.string, imageName, imageName, imageKind] as const;
const event = t.string as Codec<EditBoxEvent>;
const handler = t.callback([event, t.object(EditBox), t.boolean]);

const sized = ({ engine }: Binder, size: Size): EditBox => Object.assign(new EditBox(engine), { size });

/** The box lays its parts out again before it is next drawn. */
function change(box: EditBox, changes: Partial<EditBox>): EditBox {
  box.invalidate(Dirty.Layout);
  return Object.assign(box, changes);
}

function load(box: EditBox, state: WidgetState, name: string, kind: ImageKind): EditBox {
  box.backgrounds[state].load(name, kind);
  return change(box, {});
}

function loadAll(box: EditBox, normal: string, pressed: string, disabled: string, kind: ImageKind): EditBox {
  load(box, 'normal', normal, kind);
  load(box, 'pressed', pressed, kind);
  return load(box, 'disabled', disabled, kind);
}

function copyImages(box: EditBox, sprites: readonly (Scale9Sprite | undefined)[]): EditBox {
  STATE_NAMES.forEach(([, state], i) => sprites[i] && box.setBackground(state, sprites[i]));
  return box;
}

export const editBoxClass = defineClass(
  'ccui.EditBox',
  EditBox,
  'ccui.Widget',
  'A box with a background that text is typed into.',
)
  .query(
    'initWithSizeAndTexture',
    'Sets the size, and the normal, pressed and disabled images.',
    [t.size, ...images],
    t.boolean,
    (self, size, normal, pressed, disabled, kind) =>
      Boolean(loadAll(change(self, { size }), normal, pressed, disabled, kind)),
  )
  .mutates()
  .query(
    'initWithSizeAndBackgroundSprite',
    'Sets the size and the background image.',
    [t.size, t.string, imageKind],
    t.boolean,
    (self, size, name, kind) => Boolean(load(change(self, { size }), 'normal', name, kind)),
  )
  .mutates()
  .query(
    'initWithSizeAndBackgroundSprite',
    'The same, from sprites whose images it copies.',
    [t.size, sprite, t.optional(sprite), t.optional(sprite)],
    t.boolean,
    (self, size, normal, pressed, disabled) => Boolean(copyImages(change(self, { size }), [normal, pressed, disabled])),
  )
  .mutates()
  .constructs('new', 'An empty box, for its init methods.', [], (lua) => new EditBox(lua.engine))
  .constructs('create', 'From a size and a background image.', [t.size, t.string, imageKind], (lua, size, name, kind) =>
    load(sized(lua, size), 'normal', name, kind),
  )
  .constructs(
    'create',
    'From a size and normal, pressed and disabled images.',
    [t.size, ...images],
    (lua, size, ...names) => loadAll(sized(lua, size), ...names),
  )
  .constructs(
    'create',
    'From a size and normal, pressed and disabled sprites, whose images it copies.',
    [t.size, sprite, t.optional(sprite), t.optional(sprite)],
    (lua, size, ...sprites) => copyImages(sized(lua, size), sprites),
  )
  .method('loadTextures', 'Sets the normal, pressed and disabled images.', images, loadAll)
  .method('setCapInsets', 'The part of every background that stretches.', [t.rect], (self, insets) => {
    for (const image of Object.values(self.backgrounds)) image.capInsets = insets;
  })
  .property('Text', 'The text.', t.string, 'text')
  .property('PlaceHolder', 'What it shows while it is empty.', t.string, 'placeholder')
  .method('setTextHorizontalAlignment', 'How the text is aligned.', [alignment], (self, align) =>
    change(self, { align }),
  )
  .getter('TextHorizontalAlignment', 'How the text is aligned.', alignment, 'align')
  .method('openKeyboard', 'Starts editing.', [], (self) => self.openKeyboard())
  .external()
  .method('touchDownAction', 'Starts editing, as a tap does.', [t.rest(t.raw)], (self) => self.openKeyboard())
  .external()
  .method(
    'registerScriptEditBoxHandler',
    'Calls back with "began", "changed", "ended" and "return", with the box and whether the return key was the cause.',
    [handler],
    (self, callback) => listen(self, 'onEdit', callback),
  )
  .method('unregisterScriptEditBoxHandler', 'Removes the handler.', [], (self, lua) => {
    self.onEdit = undefined;
    self.whenCloned('onEdit', () => {});
    lua.disown(self, 'onEdit');
  });

for (const [name, state] of STATE_NAMES) {
  const doc = `The part of the ${state} background that stretches.`;
  editBoxClass
    .method(`loadTexture${name}`, `Sets the ${state} image.`, [t.string, imageKind], (self, file, kind) =>
      load(self, state, file, kind),
    )
    .method(
      `setCapInsets${name}Renderer`,
      doc,
      [t.rect],
      (self, insets) => (self.backgrounds[state].capInsets = insets),
    )
    .query(`getCapInsets${name}Renderer`, doc, [], t.rect, (self) => self.backgrounds[state].capInsets);
}

for (const [prefix, what, part, size] of [
  ['', 'text', 'label', 'fontSize'],
  ['Placeholder', 'placeholder', 'placeholderLabel', 'placeholderFontSize'],
] as const) {
  editBoxClass
    .method(`set${prefix}Font`, `The font and size of the ${what}.`, [t.string, t.number], (self, name, points) => {
      self[part].fontName = name;
      change(self, { [size]: points });
    })
    .method(
      `set${prefix}FontName`,
      `The font of the ${what}.`,
      [t.string],
      (self, name) => (self[part].fontName = name),
    )
    .query(`get${prefix}FontName`, `The font of the ${what}.`, [], t.string, (self) => self[part].fontName)
    .method(`set${prefix}FontSize`, `The size of the ${what}.`, [t.number], (self, points) =>
      change(self, { [size]: points }),
    )
    .getter(`${prefix}FontSize`, `The size of the ${what}; -1 while it follows the box.`, t.number, size)
    .method(
      `set${prefix}FontColor`,
      `The colour of the ${what}.`,
      [byteColor],
      (self, color) => (self[part].textColor = color),
    )
    .query(`get${prefix}FontColor`, `The colour of the ${what}.`, [], byteColor, (self) => self[part].textColor);
}

const rule = delegateProperties(
  editBoxClass,
  (self): InputRules => self.rules,
  (self, rules) => change(self, { rules: { ...self.rules, ...rules } }),
);

rule('MaxLength', 'The most code points that can be typed; -1 for no limit.', t.integer, 'maxLength');
rule('InputMode', 'What it accepts, as a cc.EDITBOX_INPUT_MODE_*.', t.enumeration('input mode', INPUT_MODES), 'mode');
rule(
  'InputFlag',
  'Masking and capitals, as a cc.EDITBOX_INPUT_FLAG_*.',
  t.enumeration('input flag', INPUT_FLAGS),
  'flag',
);
rule(
  'ReturnType',
  "The name of a phone's return key, as a cc.KEYBOARD_RETURNTYPE_*.",
  t.enumeration('return type', RETURN_KEYS),
  'returnKey',
);

export const editBoxConstants = defineNamespace('cc', '').constants({
  ...numbered('ANY EMAILADDR NUMERIC PHONENUMBER URL DECIMAL SINGLELINE', 'EDITBOX_INPUT_MODE_'),
  ...numbered(
    'PASSWORD SENSITIVE INITIAL_CAPS_WORD INITIAL_CAPS_SENTENCE INITIAL_CAPS_ALL_CHARACTERS LOWERCASE_ALL_CHARACTERS',
    'EDITBOX_INPUT_FLAG_',
  ),
  ...numbered('DEFAULT DONE SEND SEARCH GO NEXT', 'KEYBOARD_RETURNTYPE_'),
});
