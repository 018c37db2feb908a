/** The listeners of a node's events, which quick keeps in C++ up to version 3.2. */

import { KEY_CODES } from '../../core/events/key-codes.ts';
import { AccelerationListener, KeyboardListener, type Listener } from '../../core/events/listeners.ts';
import { NodeTouches } from '../../core/quick/node-touches.ts';
import { Node } from '../../core/scene/node.ts';
import { scheduleUpdate } from '../scene/scheduling.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { extendClass, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** The framework defines the same numbers in `cc`. */
export const NODE_EVENTS = numbered(`NODE_EVENT NODE_ENTER_FRAME_EVENT NODE_TOUCH_EVENT NODE_TOUCH_CAPTURE_EVENT
  MENU_ITEM_CLICKED_EVENT ACCELERATE_EVENT KEYPAD_EVENT`);

const KEY_NAMES = { [KEY_CODES.KEY_BACK]: 'back', [KEY_CODES.KEY_MENU]: 'menu' };

interface Entry {
  readonly id: number;
  readonly type: number;
  readonly tag: number;
  readonly call: (event: unknown) => boolean | undefined;
  /** Whether it refused the gesture that is under way. */
  refused: boolean;
}

type Source = 'keyboard' | 'accelerometer';

interface Registered {
  entries: readonly Entry[];
  readonly inputs: Map<Source, Listener>;
}

export class NodeListeners {
  private readonly byNode = new WeakMap<Node, Registered>();
  private lastId = 0;

  of(node: Node): Registered {
    const registered = this.byNode.get(node) ?? { entries: [], inputs: new Map() };
    this.byNode.set(node, registered);
    return registered;
  }

  add(node: Node, type: number, callback: Callback<[unknown], boolean>, tag: number): number {
    const [registered, id] = [this.of(node), ++this.lastId];
    registered.entries = [
      ...registered.entries,
      { id, type, tag, call: callback.ownedBy(node, slotOf(id)), refused: false },
    ];
    if (type === NODE_EVENTS.NODE_EVENT) node.onEvent = (name) => this.tell(node, type, { name });
    if (type === NODE_EVENTS.NODE_TOUCH_CAPTURE_EVENT) node.engine.service(NodeTouches).settingsOf(node);
    return id;
  }

  remove(node: Node, matches: (entry: Entry) => boolean, lua: Binder): void {
    const registered = this.of(node);
    for (const { id } of registered.entries.filter(matches)) lua.disown(node, slotOf(id));
    registered.entries = registered.entries.filter((entry) => !matches(entry));
  }

  tell(node: Node, type: number, event: unknown): void {
    for (const entry of this.of(node).entries) if (entry.type === type) entry.call(event);
  }

  /** Returns whether every listener accepts. A target's listener that refuses a gesture hears no more of it. */
  tellTouch(node: Node, type: number, name: string, event: object): boolean {
    const entries = this.of(node).entries.filter(
      (entry) => entry.type === type && (name === 'began' || !entry.refused),
    );
    const answers = entries.map((entry) => {
      const accepts = entry.call(event) === true;
      if (name === 'began') entry.refused = !accepts && type === NODE_EVENTS.NODE_TOUCH_EVENT;
      return accepts;
    });
    return answers.every(Boolean);
  }
}

const slotOf = (id: number): string => `listener ${id}`;
const listenersOf = (node: Node): NodeListeners => node.engine.service(NodeListeners);

function listenerFor(node: Node, source: Source): Listener {
  const tell = (type: number, event: object): void => listenersOf(node).tell(node, type, event);
  if (source === 'keyboard') {
    return new KeyboardListener({
      released: (key) => tell(NODE_EVENTS.KEYPAD_EVENT, { name: 'clicked', key: KEY_NAMES[key] ?? key }),
    });
  }
  node.engine.input.accelerometer.enabled = true;
  return new AccelerationListener(({ acceleration }) =>
    tell(NODE_EVENTS.ACCELERATE_EVENT, { name: 'changed', ...acceleration }),
  );
}

function enable(node: Node, source: Source, enabled: boolean): void {
  const { inputs } = listenersOf(node).of(node);
  inputs.get(source)?.remove?.();
  if (enabled) inputs.set(source, node.engine.dispatcher.add(listenerFor(node, source), node));
  else inputs.delete(source);
}

const { integer } = t;
const orZero = t.optional(integer, 0);

export const nodeListeners = extendClass('cc.Node', Node)
  .query(
    'addNodeEventListener',
    "Adds a listener for a kind of event, with a tag, and gives the listener's number.",
    [integer, t.callback([t.value], t.nonZero), orZero],
    integer,
    (self, type, callback, tag) => listenersOf(self).add(self, type, callback, tag),
  )
  .mutates()
  .method('removeNodeEventListener', 'Removes one by its number.', [orZero], (self, id, lua) =>
    listenersOf(self).remove(self, (entry) => entry.id === id, lua),
  )
  .method('removeNodeEventListenersByEvent', 'Removes those of a kind.', [integer], (self, type, lua) =>
    listenersOf(self).remove(self, (entry) => entry.type === type, lua),
  )
  .method('removeNodeEventListenersByTag', 'Removes those with a tag.', [integer], (self, tag, lua) =>
    listenersOf(self).remove(self, (entry) => entry.tag === tag, lua),
  )
  .method('removeAllNodeEventListeners', 'Removes all.', [], (self, lua) =>
    listenersOf(self).remove(self, () => true, lua),
  )
  .query('hasNodeEventListener', 'Whether it has one of a kind.', [integer], t.boolean, (self, type) =>
    listenersOf(self)
      .of(self)
      .entries.some((entry) => entry.type === type),
  )
  .method('scheduleUpdate', 'Sends cc.NODE_ENTER_FRAME_EVENT in each frame.', [], (self) => {
    scheduleUpdate(self, 0).callback = (seconds) =>
      listenersOf(self).tell(self, NODE_EVENTS.NODE_ENTER_FRAME_EVENT, seconds);
  })
  .method('setKeyboardEnabled', 'Starts or stops cc.KEYPAD_EVENT.', [t.boolean], (self, on) =>
    enable(self, 'keyboard', on),
  )
  .query('isKeyboardEnabled', 'Whether it is started.', [], t.boolean, (self) =>
    listenersOf(self).of(self).inputs.has('keyboard'),
  )
  .method('setAccelerometerEnabled', 'Starts or stops cc.ACCELERATE_EVENT.', [t.boolean], (self, on) =>
    enable(self, 'accelerometer', on),
  )
  .external();
