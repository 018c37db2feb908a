/** Up to quick 3.2, a layer has the input of any other node, and takes touches from the start. */

import { NodeTouches } from '../../core/quick/node-touches.ts';
import { Node } from '../../core/scene/node.ts';
import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { nodeListeners } from './node-listeners.ts';
import { nodeTouch } from './node-touch.ts';

function enableTouchOnCreate(lua: Binder, className: string): void {
  const { vm } = lua;
  const table = lua.tableAt(className);
  const create = vm.rawGet(table, 'create');
  const createTouchable = vm.newFunction('create', (...args) => {
    const [layer] = vm.call(create, ...args);
    const node = lua.handles.of(layer)?.object;
    if (node instanceof Node) lua.engine.service(NodeTouches).settingsOf(node).enabled = true;
    return layer;
  });
  vm.rawSet(table, 'create', createTouchable);
}

export const content: ExtensionContent = {
  install(lua) {
    const layer = lua.classes.named('cc.Layer');
    for (const { name } of [...nodeTouch.members, ...nodeListeners.members]) {
      lua.vm.rawSet(lua.tableAt('cc.Layer'), name, undefined);
      layer?.functions.delete(name);
    }
    for (const name of ['cc.Layer', 'cc.LayerColor', 'cc.LayerGradient']) enableTouchOnCreate(lua, name);
  },
};
