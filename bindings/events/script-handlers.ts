import type { Engine } from '../../core/engine.ts';
import { ArgumentError } from '../../vm/errors.ts';
import type { LuaValue } from '../../vm/vm.ts';
import { HANDLER_TYPES, handlerNumber, handlerType } from './handler-types.ts';
import type { Binder } from '../tolua/binder.ts';
import { isKindOf } from '../tolua/classes.ts';
import { defineClass } from '../tolua/declare.ts';
import type { Handle } from '../tolua/handles.ts';
import * as t from '../tolua/types.ts';

/** How one `cc.Handler` is set: by `registerScript<kind>Handler(handler, key)` of a class. */
interface Route {
  readonly owner: string;
  readonly kind?: string;
  /** What follows `register` in the method's name, where that is not `Script<kind>Handler`. */
  readonly method?: string;
  readonly key?: number;
  /** Where a listener holds the callback, which it has no method to drop. Its key is the `cc.Handler` itself. */
  readonly slot?: string;
}

/** Routes whose keys count up from `first`. */
function keyed(owner: string, names: string, first = 0): [string, Route][] {
  return names.split(/\s+/).map((name, i) => [name, { owner, key: first + i }]);
}

function phases(owner: string, prefix: string, names: string): [string, Route][] {
  return names.split(' ').map((slot) => [prefix + slot.toUpperCase(), { owner, slot }]);
}

const TOUCH = 'began moved ended cancelled';

const CONTROL_ROUTES = Object.keys(HANDLER_TYPES)
  .filter((name) => name.startsWith('CONTROL_'))
  .map((name, bit): [string, Route] => [name, { owner: 'cc.Control', method: 'ControlEventHandler', key: 1 << bit }]);

const NAMED_ROUTES: readonly (readonly [string, Route])[] = [
  ['NODE', { owner: 'cc.Node' }],
  ['MENU_CLICKED', { owner: 'cc.MenuItem', kind: 'Tap' }],
  ['TOUCHES', { owner: 'cc.Layer', kind: 'Touch' }],
  ['KEYPAD', { owner: 'cc.Layer', kind: 'Keypad' }],
  ['ACCELEROMETER', { owner: 'cc.Layer', kind: 'Accelerate' }],
  ['GL_NODE_DRAW', { owner: 'cc.GLNode', kind: 'Draw' }],
  ['HTTPREQUEST_STATE_CHANGE', { owner: 'cc.XMLHttpRequest' }],
  ...CONTROL_ROUTES,
  ...keyed('cc.WebSocket', 'WEBSOCKET_OPEN WEBSOCKET_MESSAGE WEBSOCKET_CLOSE WEBSOCKET_ERROR'),
  ...keyed('cc.ScrollView', 'SCROLLVIEW_SCROLL SCROLLVIEW_ZOOM'),
  ...keyed(
    'cc.TableView',
    `TABLECELL_TOUCHED TABLECELL_HIGHLIGHT TABLECELL_UNHIGHLIGHT TABLECELL_WILL_RECYCLE TABLECELL_SIZE_FOR_INDEX
    TABLECELL_AT_INDEX TABLEVIEW_NUMS_OF_CELLS`,
    2,
  ),
  ...phases('cc.EventListenerTouchOneByOne', 'EVENT_TOUCH_', TOUCH),
  ...phases('cc.EventListenerTouchAllAtOnce', 'EVENT_TOUCHES_', TOUCH),
  ...phases('cc.EventListenerMouse', 'EVENT_MOUSE_', 'down up move scroll'),
  ...phases('cc.EventListenerKeyboard', 'EVENT_KEYBOARD_', 'pressed released'),
  ...phases('cc.EventListenerPhysicsContact', 'EVENT_PHYSICS_CONTACT_', 'begin presolve postsolve separate'),
];

const route = handlerType('cc.Handler', Object.fromEntries(NAMED_ROUTES.map(([name]) => [name, name])));
const ROUTES = new Map(NAMED_ROUTES);

function handleOf(lua: Binder, target: LuaValue, owner?: string): Handle {
  const handle = lua.handles.of(target);
  if (handle?.object && (owner === undefined || isKindOf(handle.bound, owner))) return handle;
  throw new ArgumentError(1, `${owner ?? 'engine object'} expected, got ${lua.describe(target)}`);
}

/** The class's own method is called, and never one that the script has put on the instance. */
function callMethod(lua: Binder, target: LuaValue, owner: string, name: string, ...args: LuaValue[]): LuaValue {
  const { vm } = lua;
  return vm.call(vm.get(handleOf(lua, target, owner).bound?.table, name), target, ...args)[0];
}

function register(_: object, target: LuaValue, handler: { fn: LuaValue }, name: string, lua: Binder): void {
  const { owner, kind = '', method = `Script${kind}Handler`, slot, key } = ROUTES.get(name) as Route;
  const ask = (getter: string): LuaValue => callMethod(lua, target, owner, getter);
  const settings =
    kind === 'Touch'
      ? [ask('getTouchMode') === 0, 0, ask('isSwallowsTouches')]
      : [slot ? handlerNumber(lua, name) : key];
  callMethod(lua, target, owner, `register${method}`, handler.fn, ...settings);
}

function unregister(_: object, target: LuaValue, name: string, lua: Binder): void {
  const { owner, kind = '', method = `Script${kind}Handler`, key, slot } = ROUTES.get(name) as Route;
  if (slot === undefined) callMethod(lua, target, owner, `unregister${method}`, key);
  else lua.handles.release(handleOf(lua, target, owner), slot);
}

/** Each object keeps its own callbacks, so the manager has nothing to hold. */
class ScriptHandlers {
  constructor(readonly engine: Engine) {}
}

export const scriptHandlerClass = defineClass(
  'ScriptHandlerMgr',
  ScriptHandlers,
  undefined,
  "Sets any object's callbacks by their cc.Handler.",
)
  .constructs('getInstance', 'The one manager.', [], (lua) => lua.engine.service(ScriptHandlers))
  .pure()
  .method('registerScriptHandler', 'Sets one callback of an object.', [t.raw, t.callback([]), route], register)
  .method('unregisterScriptHandler', 'Drops it.', [t.raw, route], unregister)
  .method('removeObjectAllHandlers', "Drops all of an object's callbacks.", [t.raw], (_, target, lua) =>
    lua.handles.releaseAll(handleOf(lua, target)),
  );
