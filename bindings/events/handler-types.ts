import type { Binder } from '../tolua/binder.ts';
import { type Codec, MISMATCH } from '../tolua/codec.ts';
import { numbered } from '../tolua/declare.ts';
import { enumeration } from '../tolua/scalars.ts';

/** `cc.Handler`: the numbers by which `registerScriptHandler` is told which callback it is given. */
export const HANDLER_TYPES = numbered(`
  NODE MENU_CLICKED CALLFUNC SCHEDULE TOUCHES KEYPAD ACCELEROMETER CONTROL_TOUCH_DOWN CONTROL_TOUCH_DRAG_INSIDE
  CONTROL_TOUCH_DRAG_OUTSIDE CONTROL_TOUCH_DRAG_ENTER CONTROL_TOUCH_DRAG_EXIT CONTROL_TOUCH_UP_INSIDE
  CONTROL_TOUCH_UP_OUTSIDE CONTROL_TOUCH_UP_CANCEL CONTROL_VALUE_CHANGED WEBSOCKET_OPEN WEBSOCKET_MESSAGE
  WEBSOCKET_CLOSE WEBSOCKET_ERROR GL_NODE_DRAW SCROLLVIEW_SCROLL SCROLLVIEW_ZOOM TABLECELL_TOUCHED TABLECELL_HIGHLIGHT
  TABLECELL_UNHIGHLIGHT TABLECELL_WILL_RECYCLE TABLECELL_SIZE_FOR_INDEX TABLECELL_AT_INDEX TABLEVIEW_NUMS_OF_CELLS
  HTTPREQUEST_STATE_CHANGE ASSETSMANAGER_PROGRESS ASSETSMANAGER_SUCCESS ASSETSMANAGER_ERROR STUDIO_EVENT_LISTENER
  ARMATURE_EVENT EVENT_ACC EVENT_CUSTIOM EVENT_KEYBOARD_PRESSED EVENT_KEYBOARD_RELEASED EVENT_TOUCH_BEGAN
  EVENT_TOUCH_MOVED EVENT_TOUCH_ENDED EVENT_TOUCH_CANCELLED EVENT_TOUCHES_BEGAN EVENT_TOUCHES_MOVED EVENT_TOUCHES_ENDED
  EVENT_TOUCHES_CANCELLED EVENT_MOUSE_DOWN EVENT_MOUSE_UP EVENT_MOUSE_MOVE EVENT_MOUSE_SCROLL EVENT_SPINE
  EVENT_PHYSICS_CONTACT_BEGIN EVENT_PHYSICS_CONTACT_PRESOLVE EVENT_PHYSICS_CONTACT_POSTSOLVE
  EVENT_PHYSICS_CONTACT_SEPARATE`);

/** The number that a project's own constants give a handler in place of the usual one, if they do. */
function renumbered({ vm }: Binder, name: string): number | undefined {
  const cc = vm.rawGet(vm.globals, 'cc');
  const table = vm.isTable(cc) ? vm.rawGet(cc, 'Handler') : undefined;
  if (!vm.isTable(table)) return undefined;
  // Older versions misspell one name.
  const numbers = [name, name.replace('SEPARATE', 'SEPERATE')].map((key) => vm.rawGet(table, key));
  return numbers.find((number): number is number => typeof number === 'number' && number !== HANDLER_TYPES[name]);
}

/** The number by which a game's scripts know a handler. */
export const handlerNumber = (lua: Binder, name: string): number => renumbered(lua, name) ?? HANDLER_TYPES[name];

/**
 * One of some `cc.Handler` constants. Forks of Cocos number them differently, and say so in their Lua constants.
 * @param values What each stands for, by its name.
 */
export function handlerType<const T>(title: string, values: Readonly<Record<string, T>>): Codec<T> {
  const names = Object.keys(values);
  const usual = enumeration(title, Object.fromEntries(names.map((name) => [HANDLER_TYPES[name], values[name]])));
  return {
    ...usual,
    read(value, lua) {
      if (typeof value !== 'number') return MISMATCH;
      const name = names.find((each) => renumbered(lua, each) === value);
      return name === undefined ? usual.read(value, lua) : values[name];
    },
  };
}

/** A listener's phase, which `cc.Handler[prefix + PHASE]` names. */
export function handlerPhase<T extends string>(prefix: string, phases: readonly T[]): Codec<T> {
  const byName = phases.map((phase) => [prefix + phase.toUpperCase(), phase] as const);
  return handlerType(`cc.Handler.${prefix}*`, Object.fromEntries(byName));
}
