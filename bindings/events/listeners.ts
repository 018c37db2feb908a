import {
  type Acceleration,
  EventAcceleration,
  EventCustom,
  EventKeyboard,
  EventMouse,
  EventTouch,
  Touch,
} from '../../core/events/events.ts';
import {
  AccelerationListener,
  CustomListener,
  KeyboardListener,
  Listener,
  MouseListener,
  MultiTouchListener,
  TouchListener,
} from '../../core/events/listeners.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Callback, shareCallback } from '../tolua/callbacks.ts';
import type { Codec } from '../tolua/codec.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { handlerPhase } from './handler-types.ts';

type Phased = Listener & { readonly on: object };

/** A listener with one handler for each phase, which `cc.Handler[prefix + PHASE]` names. */
function phasedListener<T extends Phased, A extends unknown[], R>(
  name: string,
  type: new () => T,
  doc: string,
  prefix: string,
  phases: readonly string[],
  handler: Codec<Callback<A, R>>,
): ClassDeclaration<T> {
  const phase = handlerPhase(prefix, phases);
  const clone = (listener: T, lua: Binder): T => {
    const copy = new type();
    if (copy instanceof TouchListener && listener instanceof TouchListener) copy.swallows = listener.swallows;
    for (const each of phases) Reflect.set(copy.on, each, shareCallback(lua, listener, copy, each));
    return copy;
  };
  return defineClass(name, type, 'cc.EventListener', doc)
    .constructs('create', 'A listener with no handlers.', [], () => new type())
    .constructs('new', 'The same.', [], () => new type())
    .query('clone', 'Another listener with the same handlers.', [], t.object(type), clone)
    .creates()
    .method('registerScriptHandler', 'Sets the handler of one phase.', [handler, phase], (listener, callback, when) =>
      Reflect.set(listener.on, when, callback.ownedBy(listener, when)),
    );
}

const TOUCH = ['began', 'moved', 'ended', 'cancelled'];
const touch = t.object(Touch);
const touchEvent = t.object(EventTouch);

export const customHandler = t.callback([t.object(EventCustom)]);

export function customListener(name: string, handler: Callback<[EventCustom], undefined>): CustomListener {
  const listener = new CustomListener(name);
  listener.handler = handler.ownedBy(listener);
  return listener;
}

export const accelerationArgs = [t.number, t.number, t.number, t.number] as const;

export function accelerationValues({ x, y, z, timestamp }: Acceleration): [number, number, number, number] {
  return [x, y, z, timestamp];
}

type AccelerationHandler = (event: EventAcceleration, x: number, y: number, z: number, time: number) => void;

function accelerationListener(handlerOf: (owner: object) => AccelerationHandler | undefined): AccelerationListener {
  const listener = new AccelerationListener();
  const handler = handlerOf(listener);
  listener.handler = (event) => handler?.(event, ...accelerationValues(event.acceleration));
  return listener;
}

/** Each kind of listener declares its own `clone`, which a call through the base class must reach. */
function cloneByKind(listener: Listener, { vm, handles }: Binder): LuaValue {
  const { bound, userdata } = handles.for(listener);
  for (let kind = bound; kind && kind.type !== Listener; kind = kind.base) {
    const clone = vm.rawGet(kind.table, 'clone');
    if (clone !== undefined) return vm.call(clone, userdata)[0];
  }
  throw new Error(`a ${bound?.name} cannot be cloned`);
}

/** Whether Cocos would add it: a listener of single touches needs a handler for their start, and most others need any. */
export function hasHandlers(listener: Listener): boolean {
  if (listener instanceof TouchListener) return listener.on.began !== undefined;
  const needsAny = listener instanceof MultiTouchListener || listener instanceof KeyboardListener;
  return !needsAny || Object.values(listener.on).some(Boolean);
}

export const listenerClasses = [
  defineClass('cc.EventListener', Listener, 'cc.Ref', 'Receives events once it is added to the dispatcher.')
    .property('Enabled', 'Whether it is called.', t.boolean, 'enabled')
    .query('checkAvailable', 'Whether it has the handlers that it needs to be added.', [], t.boolean, hasHandlers)
    .pure()
    .query('clone', 'Another listener of its kind, with the same handlers.', [], t.raw, cloneByKind)
    .creates(),

  phasedListener(
    'cc.EventListenerTouchOneByOne',
    TouchListener,
    'Follows each touch that its began handler claims by returning true.',
    'EVENT_TOUCH_',
    TOUCH,
    t.callback([touch, touchEvent], t.nonZero),
  ).property('SwallowTouches', 'Whether a claimed touch is kept from later listeners.', t.boolean, 'swallows'),
  phasedListener(
    'cc.EventListenerTouchAllAtOnce',
    MultiTouchListener,
    'Receives together the touches that nothing swallowed.',
    'EVENT_TOUCHES_',
    TOUCH,
    t.callback([t.list(touch), touchEvent]),
  ),
  phasedListener(
    'cc.EventListenerMouse',
    MouseListener,
    'Receives mouse events.',
    'EVENT_MOUSE_',
    ['down', 'up', 'move', 'scroll'],
    t.callback([t.object(EventMouse)]),
  ),
  phasedListener(
    'cc.EventListenerKeyboard',
    KeyboardListener,
    'Receives keys, by their cc.KeyCode.',
    'EVENT_KEYBOARD_',
    ['pressed', 'released'],
    t.callback([t.integer, t.object(EventKeyboard)]),
  ),

  defineClass(
    'cc.EventListenerAcceleration',
    AccelerationListener,
    'cc.EventListener',
    'Receives acceleration, once the accelerometer is enabled.',
  )
    .constructs(
      'create',
      'Calls back with the event, x, y, z and the time.',
      [t.callback([t.object(EventAcceleration), ...accelerationArgs])],
      (_, callback) => accelerationListener((listener) => callback.ownedBy(listener)),
    )
    .query('clone', 'Another listener with the same handler.', [], t.object(AccelerationListener), (self, lua) =>
      accelerationListener((copy) => shareCallback(lua, self, copy)),
    )
    .creates(),

  defineClass('cc.EventListenerCustom', CustomListener, 'cc.EventListener', 'Receives the custom events of one name.')
    .constructs('create', 'Calls back with each event of this name.', [t.string, customHandler], (_, name, handler) =>
      customListener(name, handler),
    )
    .query('clone', 'Another listener with the same handler.', [], t.object(CustomListener), (self, lua) => {
      const copy = new CustomListener(self.eventName);
      copy.handler = shareCallback(lua, self, copy);
      return copy;
    })
    .creates(),
];
