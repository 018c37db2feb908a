import { Engine } from '../../core/engine.ts';
import { EventDispatcher } from '../../core/events/dispatcher.ts';
import { EventCustom, GameEvent } from '../../core/events/events.ts';
import { Input } from '../../core/events/input.ts';
import { customChannel, CustomListener, Listener } from '../../core/events/listeners.ts';
import { Node, Pause } from '../../core/scene/node.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import { nilIfDead } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';
import type { Binder } from '../tolua/binder.ts';
import { customHandler, customListener, hasHandlers } from './listeners.ts';

const listener = t.object(Listener);
const target = [t.object(Node), t.optional(t.boolean, false)] as const;
const listenerType = t.enumeration('listener type', {
  1: 'touch',
  2: 'touches',
  3: 'keyboard',
  4: 'mouse',
  5: 'acceleration',
});

function removeEach(listeners: readonly Listener[]): void {
  for (const each of listeners) each.remove?.();
}

function subtree(node: Node, deep: boolean): Node[] {
  return deep ? [node, ...node.drawList.flatMap((child) => subtree(child, true))] : [node];
}

function removeForTarget(dispatcher: EventDispatcher, node: Node, deep: boolean): void {
  removeEach(dispatcher.listeners().filter((each) => each.node === node || (deep && each.node?.isInside(node))));
}

function add(self: EventDispatcher, added: Listener, place: Node | number, lua: Binder): void {
  if (hasHandlers(added)) self.add(added, place);
  else lua.engine.warn('a listener is not added, as in Cocos, because it lacks its handler; register that first');
}

export const dispatcherClass = defineClass(
  'cc.EventDispatcher',
  EventDispatcher,
  'cc.Ref',
  'Routes events to listeners.',
)
  .constructs('new', "A dispatcher of the game's own. It is off until it is enabled.", [], ({ engine }) =>
    Object.assign(new EventDispatcher(engine.report), { enabled: false }),
  )
  .method(
    'addEventListenerWithSceneGraphPriority',
    "Adds a listener at a node's place, front first, for as long as the node lives.",
    [listener, t.object(Node)],
    add,
  )
  .method(
    'addEventListenerWithFixedPriority',
    'Adds a listener before the nodes (below 0) or after them (above 0).',
    [listener, t.integer],
    add,
  )
  .query(
    'addCustomEventListener',
    'Adds a listener for a custom event, at priority 1.',
    [t.string, customHandler],
    t.object(CustomListener),
    (self, name, handler) => self.add(customListener(name, handler), 1),
  )
  .mutates()
  .method('removeEventListener', 'Removes a listener, which may be nil or dead.', [nilIfDead(listener)], (_, added) =>
    added?.remove?.(),
  )
  .method(
    'removeEventListenersForTarget',
    "Removes a node's listeners, and with true its descendants'.",
    target,
    removeForTarget,
  )
  .method(
    'removeEventListenersForType',
    'Removes the listeners of one cc.EVENT_* type.',
    [listenerType],
    (self, channel) => removeEach(self.listeners(channel)),
  )
  .method('removeCustomEventListeners', 'Removes the listeners of a custom event.', [t.string], (self, name) =>
    removeEach(self.listeners(customChannel(name))),
  )
  .method('removeAllEventListeners', 'Removes every listener.', [], (self) => removeEach(self.listeners()))
  .method(
    'pauseEventListenersForTarget',
    "Pauses a node's listeners, and with true its descendants'.",
    target,
    (_, node, deep) => subtree(node, deep).forEach((each) => each.pause(Pause.Listeners)),
  )
  .method('resumeEventListenersForTarget', 'Undoes that.', target, (_, node, deep) =>
    subtree(node, deep).forEach((each) => each.resume(Pause.Listeners)),
  )
  .method('setPriority', "Changes a listener's fixed priority.", [listener, t.integer], (self, added, priority) =>
    self.setPriority(added, priority),
  )
  .query('hasEventListener', 'Whether a custom event has a listener.', [t.string], t.boolean, (self, name) =>
    self.hasListeners(customChannel(name)),
  )
  .method('dispatchEvent', 'Calls the listeners of an event now.', [t.object(GameEvent)], (self, event) =>
    self.dispatch(event),
  )
  .method(
    'dispatchCustomEvent',
    'Dispatches a custom event, with a copy of the data.',
    [t.string, t.optional(t.value)],
    (self, name, data) => self.dispatch(new EventCustom(name, data)),
  )
  .property('Enabled', 'Whether any event is dispatched.', t.boolean, 'enabled');

const dispatcher = t.object(EventDispatcher);

export const dispatcherOwners = [
  extendClass('cc.Node', Node)
    .query('getEventDispatcher', 'Its dispatcher.', [], dispatcher, (self) => self.managers.dispatcher)
    .method('setEventDispatcher', 'Removes its listeners, and gives it another.', [dispatcher], (self, other) => {
      if (other !== self.managers.dispatcher) removeForTarget(self.managers.dispatcher, self, false);
      self.managers = { ...self.managers, dispatcher: other };
    }),

  extendClass('cc.Director', Engine)
    .getter('EventDispatcher', 'The dispatcher that gets the input, and that new nodes get.', dispatcher, 'dispatcher')
    .method('setEventDispatcher', 'Sets another.', [dispatcher], (engine, other) => {
      engine.managers = { ...engine.managers, dispatcher: other };
    }),
];

export const deviceClass = defineClass('cc.Device', Input, undefined, "The device's sensors.")
  .static(
    'setAccelerometerEnabled',
    'Starts or stops acceleration events.',
    [t.boolean],
    t.none,
    ({ engine }, on) => void (engine.input.accelerometer.enabled = on),
  )
  .static(
    'setAccelerometerInterval',
    'Sets the least seconds between them.',
    [t.number],
    t.none,
    ({ engine }, seconds) => void (engine.input.accelerometer.interval = seconds),
  )
  .static('getDPI', 'Frame pixels to an inch, as CSS counts them.', [], t.integer, () => 96)
  .pure()
  .static('vibrate', 'Vibrates for some seconds, where the device can.', [t.number], t.none, ({ engine }, seconds) => {
    const device: Partial<Navigator> | undefined = engine.platform.canvas?.ownerDocument.defaultView?.navigator;
    return void device?.vibrate?.(1000 * seconds);
  })
  .inert('setKeepScreenOn', 'The page decides whether the screen may sleep.', 'static');
