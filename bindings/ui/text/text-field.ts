import { countCodePoints, graphemes } from '../../../core/text/clusters.ts';
import { TEXT_FIELD_EVENTS, TextField } from '../../../core/ui/text/text-field.ts';
import { byteColor } from '../../text/codecs.ts';
import type { Codec } from '../../tolua/codec.ts';
import { defineClass } from '../../tolua/declare.ts';
import * as t from '../../tolua/types.ts';
import { listen } from '../common.ts';
import { withFont } from './text.ts';

const handler = t.callback([t.object(TextField), t.enumeration('ccui.TextFiledEventType', TEXT_FIELD_EVENTS)]);
const character = t.mapped(
  t.string,
  (text) => graphemes(text)[0] ?? '•',
  (text) => text,
);

export const textFieldClass = defineClass('ccui.TextField', TextField, 'ccui.Widget', 'Bare text that can be edited.')
  .constructs('create', 'An empty field.', [], (lua) => new TextField(lua.engine))
  .constructs(
    'create',
    'From a placeholder, a font and a size.',
    [t.string, t.string, t.number],
    (lua, placeholder, fontName, fontSize) => {
      const field = Object.assign(lua.engine.pool.hold(new TextField(lua.engine)), { placeholder });
      Object.assign(field.label, { fontName, fontSize });
      field.show();
      return field;
    },
  )
  .property('String', 'The text.', t.string, 'text')
  .query(
    'getStringLength',
    'The number of code points; as in Cocos, those of the placeholder while it is empty.',
    [],
    t.integer,
    (self) => countCodePoints(self.text || self.placeholder),
  )
  .getter('MaxLength', 'The most code points that it takes, while the limit is enabled.', t.integer, 'maxLength')
  .method('setMaxLength', 'Sets that, and cuts the text.', [t.integer], (self, length) => self.limitTo(length))
  .property('MaxLengthEnabled', 'Whether the length is limited.', t.boolean, 'limitsLength')
  .property('TouchSize', 'The area that takes touches, while it is enabled.', t.size, 'touchSize')
  .method('setTouchAreaEnabled', 'Whether the touch size counts.', [t.boolean], (self, on) => (self.usesTouchSize = on))
  .method('setTextAreaSize', 'The same as setContentSize.', [t.size], (self, size) => (self.size = size))
  .method('attachWithIME', 'Starts editing.', [], (self) => (self.editing = true))
  .external()
  .method('didNotSelectSelf', 'Ends editing.', [], (self) => (self.editing = false))
  .external()
  .method('addEventListener', 'Calls back with each ccui.TextFiledEventType.', [handler], (self, callback) =>
    listen(self, 'onInput', callback),
  )
  .inert('setCursorEnabled', "The caret is the browser's, and always shows.")
  .inert('setCursorChar', "The caret is the browser's.")
  .inert('setCursorFromPoint', "The caret is the browser's.")
  .inert('setCursorPosition', "The caret is the browser's.");
withFont(textFieldClass);

for (const event of ['AttachWithIME', 'DetachWithIME', 'InsertText', 'DeleteBackward']) {
  textFieldClass
    .inert(`set${event}`, 'In Cocos it marks an event that is still to be sent.')
    .query(`get${event}`, 'False, as no event waits to be sent.', [], t.boolean, () => false);
}

function shown<K extends keyof TextField>(name: string, doc: string, type: Codec<TextField[K]>, key: K): void {
  textFieldClass
    .method(`set${name}`, doc, [type], (self, value) => Object.assign(self, { [key]: value }).show())
    .query(`${type.type === 'boolean' ? 'is' : 'get'}${name}`, doc, [], type, (self) => self[key]);
}

shown('PlaceHolder', 'What it shows while it is empty.', t.string, 'placeholder');
shown('PlaceHolderColor', 'The colour of the placeholder.', byteColor, 'placeholderColor');
shown('TextColor', 'The colour of the text.', byteColor, 'textColor');
shown('PasswordEnabled', 'Whether the text is masked.', t.boolean, 'isPassword');
shown('PasswordStyleText', 'The character that masks a password.', character, 'mask');
