import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { UserDefault } from '../../core/assets/user-default.ts';
import { Network } from '../../core/net/network.ts';
import { type Alert, SystemDialogs } from '../../core/quick/system-dialogs.ts';
import { BridgeHandlers } from '../bridge/handlers.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const UDID_KEY = 'OpenUDID';
const UDID_BYTES = 20;
const VIBRATION_MS = 400;

type Listener = Callback<[unknown], undefined>;

export class NativeState {
  /** The alert that is being put together. */
  alert: Alert = { title: '', message: '', buttons: [] };
  /** Whether every run must be the same, and so cannot make up a device. */
  isRepeatable = false;
}

const stateOf = ({ engine }: Binder): NativeState => engine.service(NativeState);
const dialogsOf = ({ engine }: Binder): SystemDialogs => engine.service(SystemDialogs);

function showAlert(lua: Binder, alert: Alert, listener: Listener | undefined): void {
  const dialogs = dialogsOf(lua);
  const call = listener?.ownedBy(dialogs);
  dialogs.showAlert(alert, (index) => call?.({ action: 'clicked', buttonIndex: index + 1 }));
}

function addButton(lua: Binder, label: string): number {
  const state = stateOf(lua);
  state.alert = { ...state.alert, buttons: [...state.alert.buttons, label] };
  return state.alert.buttons.length;
}

function deviceId(lua: Binder): string {
  const values = lua.engine.service(UserDefault);
  const known = values.get(UDID_KEY);
  if (known) return known;
  const id = bytesToHex(stateOf(lua).isRepeatable ? new Uint8Array(UDID_BYTES).fill(1) : randomBytes(UDID_BYTES));
  values.set(UDID_KEY, id);
  return id;
}

const { none, string } = t;
const text = t.optional(string, '');
const listener = t.optional(t.callback([t.value]));

export const native = defineNamespace('cc.Native', "What quick asks of the device's system.")
  .static('showActivityIndicator', 'Covers the game with a sign that it is busy.', [], none, (lua) =>
    dialogsOf(lua).showActivity(),
  )
  .static('hideActivityIndicator', 'Takes that away.', [], none, (lua) => dialogsOf(lua).close('activity'))
  .static(
    'createAlert',
    'Starts an alert from a title, a message and its first button.',
    [text, text, text],
    none,
    (lua, title, message, button) => {
      stateOf(lua).alert = { title, message, buttons: [button || 'OK'] };
    },
  )
  .static('addAlertButton', 'Adds a button, and gives its number, from 1.', [string], t.integer, addButton)
  .static(
    'showAlert',
    'Shows it, and calls back with a table whose buttonIndex is the answer.',
    [listener],
    none,
    (lua, answer) => showAlert(lua, stateOf(lua).alert, answer),
  )
  .static('cancelAlert', 'Takes it away unanswered.', [], none, (lua) => dialogsOf(lua).close('alert'))
  .static(
    'getInputText',
    'Asks for a line, with a title, a message and a first value.',
    [text, text, text],
    string,
    (lua, title, message, preset) => dialogsOf(lua).prompt(`${title}\n${message}`.trim(), preset),
  )
  .external()
  .static('getOpenUDID', 'Forty hexadecimal digits, which last as long as the saves.', [], string, deviceId)
  .external()
  .static('getDeviceName', 'Always "Moonstage".', [], string, () => 'Moonstage')
  .pure()
  .static('openURL', 'Opens a web or mail address.', [string], none, ({ engine }, url) => {
    if (engine.service(Network).allows(url)) engine.platform.openUrl(url);
  })
  .static('vibrate', 'Vibrates, where the browser can.', [], none, ({ engine }) => {
    if (engine.platform.canvas && 'vibrate' in navigator) navigator.vibrate(VIBRATION_MS);
  });

export const javaNative = defineNamespace(
  'org/cocos2dx/utils/PSNative',
  "What quick's framework calls on Android.",
).func(
  'createAlert',
  'Shows an alert, from a title, a message, its buttons and a listener.',
  [text, text, t.list(string), listener],
  none,
  (lua, title, message, buttons, answer) => showAlert(lua, { title, message, buttons }, answer),
);

export function registerJavaNative(lua: Binder): void {
  lua.engine.service(BridgeHandlers).register(javaNative.name, lua.tableOf(javaNative));
  lua.declared.modules.delete(javaNative.name);
}
