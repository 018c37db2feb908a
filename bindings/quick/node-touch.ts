import type { Touch } from '../../core/events/events.ts';
import { type NodeTouchEvent, NodeTouches, TouchSettings } from '../../core/quick/node-touches.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import { Callback } from '../tolua/callbacks.ts';
import type { Codec } from '../tolua/codec.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { NODE_EVENTS, NodeListeners } from './node-listeners.ts';

const touchMode = t.enumeration('touch mode', [false, true]);
const dispatcherArgs = [t.object(Node), t.integer, t.value];

const pointOf = ({ location, previous }: Touch): object => ({ ...location, prevX: previous.x, prevY: previous.y });

function toTable({ name, phase, oneByOne, touches }: NodeTouchEvent): object {
  const head = { name, phase, mode: Number(oneByOne) };
  if (oneByOne) return { ...head, ...pointOf(touches[0]) };
  return {
    ...head,
    points: Object.fromEntries(touches.map((touch) => [touch.id, { id: `${touch.id}`, ...pointOf(touch) }])),
  };
}

/** From 3.3 on, the framework keeps the listeners in Lua, and hears of touches through `cc.Node.EventDispatcher`. */
export function deliverToScripts(lua: Binder): void {
  const { engine, vm } = lua;
  const touches = engine.service(NodeTouches);
  const nodeClass = lua.tableAt('cc.Node');
  touches.deliver = (node, event) => {
    const captures = event.phase === 'capturing';
    const type = captures ? NODE_EVENTS.NODE_TOUCH_CAPTURE_EVENT : NODE_EVENTS.NODE_TOUCH_EVENT;
    const dispatcher = vm.rawGet(nodeClass, 'EventDispatcher');
    if (!vm.isFunction(dispatcher))
      return engine.service(NodeListeners).tellTouch(node, type, event.name, toTable(event));
    const callback = new Callback<[Node, number, object], boolean>(dispatcher, dispatcherArgs, t.nonZero, lua);
    const accepts = callback.ownedBy(touches)(node, type, toTable(event));
    lua.disown(touches);
    // There a target takes the gesture whatever its listeners answer.
    return !captures || accepts === true;
  };
}

const touchesOf = (node: Node): NodeTouches => node.engine.service(NodeTouches);

export const nodeTouch = extendClass('cc.Node', Node).method(
  'removeTouchEvent',
  'Takes the node out of node touch, and forgets its settings.',
  [],
  (self) => touchesOf(self).remove(self),
);

function addSetting(getter: string, doc: string, type: Codec<boolean>, key: keyof TouchSettings): void {
  nodeTouch
    .query(getter, doc, [], type, (self) => (touchesOf(self).find(self) ?? new TouchSettings())[key])
    .method(getter.replace(/^(is|get)/, 'set'), doc, [type], (self, value) => {
      if (key !== 'enabled' || value || touchesOf(self).find(self)) touchesOf(self).settingsOf(self)[key] = value;
    });
}

const flag = t.optional(t.boolean, false);
addSetting('isTouchEnabled', 'Whether the node takes the touches inside its cascade bounding box.', flag, 'enabled');
addSetting('isTouchSwallowEnabled', 'Whether it keeps them from the nodes behind it.', flag, 'swallows');
addSetting('isTouchCaptureEnabled', 'Whether it and its descendants can be touched at all.', flag, 'captures');
addSetting('getTouchMode', 'cc.TOUCHES_ONE_BY_ONE or cc.TOUCHES_ALL_AT_ONCE.', touchMode, 'oneByOne');
