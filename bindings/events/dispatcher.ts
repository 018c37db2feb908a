import { EventDispatcher } from '../../core/events/dispatcher.ts';
import { EventCustom, GameEvent } from '../../core/events/events.ts';
import { Input } from '../../core/events/input.ts';
import { customChannel, CustomListener, Listener } from '../../core/events/listeners.ts';
import { Node, Pause } from '../../core/scene/node.ts';
import { defineClass } from '../tolua/declare.ts';
import { nilIfDead } from '../tolua/objects.ts';
import * as t from '../tolua/types.ts';
import { customHandler, customListener } from './listeners.ts';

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

function setPriority(_: EventDispatcher, added: Listener, priority: number): void {
  if (added.node || priority === 0) throw new Error('only a fixed priority can be changed, and never to 0');
  added.priority = priority;
}

export const dispatcherClass = defineClass(
  'cc.EventDispatcher',
  EventDispatcher,
  undefined,
  'Routes events to listeners.',
)
  .method(
    'addEventListenerWithSceneGraphPriority',
    "Adds a listener at a node's place, front first, for as long as the node lives.",
    [listener, t.object(Node)],
    (self, added, node) => self.add(added, node),
  )
  .method(
    'addEventListenerWithFixedPriority',
    'Adds a listener before the nodes (below 0) or after them (above 0).',
    [listener, t.integer],
    (self, added, priority) => self.add(added, priority),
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
  .method('setPriority', "Changes a listener's fixed priority.", [listener, t.integer], setPriority)
  .query(
    'hasEventListener',
    'Whether a custom event has a listener.',
    [t.string],
    t.boolean,
    (self, name) => self.listeners(customChannel(name)).length > 0,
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
