import { KEY_CODES } from '../events/key-codes.ts';

/** Cocos's name for each physical key whose `KeyboardEvent.code` is not simply that name in camel case. */
const RENAMED: Readonly<Record<string, string>> = {
  PrintScreen: 'PRINT',
  ShiftLeft: 'SHIFT',
  ShiftRight: 'RIGHT_SHIFT',
  ControlLeft: 'CTRL',
  ControlRight: 'RIGHT_CTRL',
  AltLeft: 'ALT',
  AltRight: 'RIGHT_ALT',
  MetaLeft: 'HYPER',
  MetaRight: 'HYPER',
  ContextMenu: 'MENU',
  PageUp: 'PG_UP',
  PageDown: 'PG_DOWN',
  ArrowLeft: 'LEFT_ARROW',
  ArrowRight: 'RIGHT_ARROW',
  ArrowUp: 'UP_ARROW',
  ArrowDown: 'DOWN_ARROW',
  NumpadAdd: 'KP_PLUS',
  NumpadSubtract: 'KP_MINUS',
  NumpadMultiply: 'KP_MULTIPLY',
  NumpadDivide: 'KP_DIVIDE',
  NumpadEnter: 'KP_ENTER',
  NumpadDecimal: 'PERIOD',
  Quote: 'APOSTROPHE',
  Backquote: 'GRAVE',
  Backslash: 'BACK_SLASH',
  BracketLeft: 'LEFT_BRACKET',
  BracketRight: 'RIGHT_BRACKET',
};

/** The Cocos code of a `KeyboardEvent.code`, if it has one. */
export function keyCodeOf(code: string): number | undefined {
  const name = RENAMED[code] ?? code.replace(/^(Key|Digit|Numpad)/, '').replace(/(?<=[a-z])[A-Z]/g, '_$&');
  return KEY_CODES[`KEY_${name.toUpperCase()}`];
}
