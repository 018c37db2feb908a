import { WRITABLE_PATH } from '../../core/assets/files.ts';
import { USER_DEFAULT_FILE } from '../../core/assets/user-default-file.ts';
import { UserDefault } from '../../core/assets/user-default.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

// Values are kept as text, as Cocos keeps them, so a value of one type can be read as another.

function set(self: UserDefault, key: string, value: string | number | boolean): void {
  self.set(key, String(value));
}

function getNumber(self: UserDefault, key: string, fallback: number): number {
  const text = self.get(key);
  if (text === undefined) return fallback;
  return text === 'NaN' ? Number.NaN : Number.parseFloat(text) || 0;
}

const numberOrZero = t.optional(t.number, 0);

export const userDefaultClass = defineClass(
  'cc.UserDefault',
  UserDefault,
  undefined,
  'Saved values by key. Changes are written when the frame ends.',
)
  .constructs('getInstance', 'The one store.', [], (lua) => lua.engine.service(UserDefault))
  .pure()
  .static(
    'destroyInstance',
    'Writes any changes now.',
    [],
    t.none,
    (lua) => void lua.engine.service(UserDefault).flush(),
  )
  .static(
    'getXMLFilePath',
    'The full path of the file, which is JSON.',
    [],
    t.string,
    () => WRITABLE_PATH + USER_DEFAULT_FILE,
  )
  .pure()
  .static('isXMLFileExist', 'Whether anything has been written.', [], t.boolean, (lua) =>
    lua.engine.files.saves.has(USER_DEFAULT_FILE),
  )
  .pure()
  .method('setBoolForKey', 'Saves a boolean.', [t.string, t.boolean], set)
  .method('setIntegerForKey', 'Saves a whole number, exactly up to 2^53.', [t.string, t.integer], set)
  .method('setFloatForKey', 'Saves a number, exactly.', [t.string, t.number], set)
  .method('setDoubleForKey', 'Saves a number, exactly.', [t.string, t.number], set)
  .method('setStringForKey', 'Saves a string of any bytes.', [t.string, t.string], set)
  .query(
    'getBoolForKey',
    'A saved boolean, or the default.',
    [t.string, t.optional(t.boolean, false)],
    t.boolean,
    (self, key, fallback) => (self.get(key) ?? String(fallback)) === 'true',
  )
  .query(
    'getIntegerForKey',
    'A saved whole number, or the default.',
    [t.string, numberOrZero],
    t.integer,
    (self, key, fallback) => Math.trunc(getNumber(self, key, fallback)) || 0,
  )
  .query('getFloatForKey', 'A saved number, or the default.', [t.string, numberOrZero], t.number, getNumber)
  .query('getDoubleForKey', 'A saved number, or the default.', [t.string, numberOrZero], t.number, getNumber)
  .query(
    'getStringForKey',
    'A saved string, or the default.',
    [t.string, t.optional(t.string, '')],
    t.string,
    (self, key, fallback) => self.get(key) ?? fallback,
  )
  .method('deleteValueForKey', 'Forgets a key.', [t.string], (self, key) => self.set(key, undefined))
  .query('flush', 'Writes any changes now. It gives false if a value could not be saved.', [], t.value, (self) =>
    self.flush() === undefined ? self : false,
  )
  .external();
