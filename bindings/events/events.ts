import {
  EventAcceleration,
  EventCustom,
  EventKeyboard,
  EventMouse,
  EventTouch,
  GameEvent,
  MouseButton,
  Touch,
  TOUCH_PHASES,
} from '../../core/events/events.ts';
import { KEY_CODES, KEY_NAMES } from '../../core/events/key-codes.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { HANDLER_TYPES } from './handler-types.ts';

const { point, number } = t;

const CUSTOM_TYPE = 6;

const ORIGIN = { x: 0, y: 0 };

class PlainEvent extends GameEvent {
  constructor(readonly type: number) {
    super();
  }
}

/** A touch that a script has made. Its first place is where it starts. */
class ScriptTouch extends Touch {
  placed = false;
}

function setTouchInfo(touch: Touch, id: number, x: number, y: number, lua: Binder): void {
  const location = lua.engine.view.flip({ x, y });
  const isFirst = touch instanceof ScriptTouch && !touch.placed;
  if (touch instanceof ScriptTouch) touch.placed = true;
  touch.id = id;
  touch.previous = isFirst ? location : touch.location;
  touch.location = location;
  if (isFirst) touch.start = location;
}

const eventCode = t.enumeration('event code', TOUCH_PHASES);
const mousePhase = t.enumeration('mouse event type', { 1: 'down', 2: 'up', 3: 'move', 4: 'scroll' } as const);

function typeOf(event: GameEvent): number {
  if (event instanceof PlainEvent) return event.type;
  const type = [EventTouch, EventKeyboard, EventAcceleration, EventMouse].findIndex((kind) => event instanceof kind);
  return type < 0 ? CUSTOM_TYPE : type;
}

export const eventClasses = [
  defineClass('cc.Event', GameEvent, 'cc.Ref', 'What a listener is told.')
    .constructs('new', 'An event of a type, which no listener gets.', [t.integer], (_, type) => new PlainEvent(type))
    .getter(
      'CurrentTarget',
      'The node of the listener being called, if it has one.',
      t.optional(t.object(Node)),
      'currentTarget',
    )
    .query('getType', '0 for touch, 1 keyboard, 2 acceleration, 3 mouse and 6 for the rest.', [], t.integer, typeOf)
    .method('stopPropagation', 'Keeps the event from further listeners.', [], (event) => (event.stopped = true))
    .getter('Stopped', 'Whether it has been stopped.', t.boolean, 'stopped'),

  defineClass('cc.Touch', Touch, 'cc.Ref', 'One finger, or the mouse with its left button down.')
    .constructs('new', 'A touch for setTouchInfo.', [], () => new ScriptTouch(0, ORIGIN))
    .method(
      'setTouchInfo',
      'Sets its id, and moves it to an x and a y that runs down.',
      [t.integer, number, number],
      setTouchInfo,
    )
    .getter('Id', 'The lowest number that no other finger had.', t.integer, 'id')
    .getter('Location', 'Where it is, in design coordinates.', point, 'location')
    .getter('PreviousLocation', 'Where it last was.', point, 'previous')
    .getter('StartLocation', 'Where it began.', point, 'start')
    .getter('Delta', 'How far it has just moved.', point, 'delta')
    .query('getCurrentForce', 'Always 0, as on a screen without 3D Touch.', [], number, () => 0)
    .query('getMaxForce', 'Always 0.', [], number, () => 0)
    .query('getLocationInView', 'Where it is, with y down.', [], point, (touch, lua) =>
      lua.engine.view.flip(touch.location),
    )
    .query('getPreviousLocationInView', 'Where it last was, with y down.', [], point, (touch, lua) =>
      lua.engine.view.flip(touch.previous),
    )
    .query('getStartLocationInView', 'Where it began, with y down.', [], point, (touch, lua) =>
      lua.engine.view.flip(touch.start),
    ),

  defineClass('cc.EventTouch', EventTouch, 'cc.Event', 'A change in some touches.')
    .constructs('new', 'An event with no touches.', [], () => new EventTouch('began', []))
    .property('EventCode', 'One of cc.EventCode.', eventCode, 'phase')
    .getter('Touches', 'The touches that changed.', t.list(t.object(Touch)), 'touches'),

  // Cocos's y for the mouse runs the other way from its y for touches, and games are written to that.
  defineClass('cc.EventMouse', EventMouse, 'cc.Event', 'A press, release, move or scroll of the mouse.')
    .constructs('new', 'An event to dispatch: 1 is down, 2 up, 3 a move and 4 a scroll.', [mousePhase], (_, phase) => {
      return new EventMouse(phase, ORIGIN, ORIGIN, MouseButton.None, ORIGIN);
    })
    .method('setCursorPosition', 'Moves it.', [number, number], (event, x, y) => {
      event.previous = event.location;
      event.location = { x, y };
    })
    .method('setScrollData', 'Sets the notches.', [number, number], (event, x, y) => (event.scroll = { x, y }))
    .query('getCursorX', 'The x, in design coordinates.', [], number, (event) => event.location.x)
    .query('getCursorY', 'The y, in design coordinates.', [], number, (event) => event.location.y)
    .getter('LocationInView', 'Where it is, in design coordinates.', point, 'location')
    .getter('PreviousLocationInView', 'Where it last was, in design coordinates.', point, 'previous')
    .query('getLocation', 'Where it is, with y down.', [], point, (event, lua) => lua.engine.view.flip(event.location))
    .getter('StartLocationInView', 'As getLocationInView: each mouse event stands alone.', point, 'location')
    .query('getStartLocation', 'As getLocation.', [], point, (event, lua) => lua.engine.view.flip(event.location))
    .query('getPreviousLocation', 'Where it last was, with y down.', [], point, (event, lua) =>
      lua.engine.view.flip(event.previous),
    )
    .query('getDelta', 'How far it has just moved, with y down.', [], point, ({ location, previous }) => ({
      x: location.x - previous.x,
      y: previous.y - location.y,
    }))
    .property('MouseButton', '0 for left, 1 for right, 2 for middle, -1 for none.', t.integer, 'button')
    .query('getScrollX', 'Notches to the left.', [], number, (event) => event.scroll.x)
    .query('getScrollY', 'Notches towards the user.', [], number, (event) => event.scroll.y),

  defineClass('cc.EventKeyboard', EventKeyboard, 'cc.Event', 'A press or release of a key.').constructs(
    'new',
    'An event to dispatch.',
    [t.integer, t.boolean],
    (_, key, pressed) => new EventKeyboard(key, pressed),
  ),

  defineClass('cc.EventCustom', EventCustom, 'cc.Event', "An event of the game's own. Put its data in fields.")
    .constructs('new', 'An event to dispatch.', [t.string], (_, name) => new EventCustom(name))
    .getter('EventName', 'Its name.', t.string, 'name')
    .getter('UserData', 'The data that dispatchCustomEvent, or TypeScript, gave it.', t.value, 'data'),

  defineNamespace('cc', 'The engine.')
    .constants({ Handler: HANDLER_TYPES, KeyCode: KEY_CODES, EventCode: numbered('BEGAN MOVED ENDED CANCELLED') })
    .constants({ KeyCodeKey: KEY_NAMES })
    .constants(numbered('UNKNOWN TOUCH_ONE_BY_ONE TOUCH_ALL_AT_ONCE KEYBOARD MOUSE ACCELERATION CUSTOM', 'EVENT_'))
    .constants(numbered('ALL_AT_ONCE ONE_BY_ONE', 'TOUCHES_')),
];
