import { Action } from '../../core/actions/action.ts';
import { ActionManager, actionManagerOf } from '../../core/actions/action-manager.ts';
import { Ref } from '../../core/ref.ts';
import { Node } from '../../core/scene/node.ts';
import type { Tracer } from '../../vm/lib/collector.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { Handle } from '../tolua/handles.ts';

/** The values of an object's fields, and the items of those that are arrays. */
export const fieldsOf = (object: object): unknown[] => (Object.values(object) as unknown[]).flat();

/** A node's children, actions, tasks, listeners and components, or the actions of a manager or inside an action. */
export function ownedObjects(owner: object): Ref[] {
  if (owner instanceof Node) {
    const attached = owner.attached.filter((each) => each instanceof Ref);
    return [...owner.allChildren, ...actionManagerOf(owner).actionsOf(owner), ...attached];
  }
  if (owner instanceof ActionManager) return [...owner.nodes].flatMap((node) => owner.actionsOf(node));
  if (!(owner instanceof Action)) return [];
  return [...new Set(fieldsOf(owner).filter((field) => field instanceof Action))];
}

/** Finds the Lua values that the engine keeps, for `collectgarbage("count")`. */
export function tracerFor({ engine }: Binder): Tracer {
  function traceOwned(objects: readonly Ref[], visit: (value: LuaValue) => void): void {
    for (const object of objects) {
      const handle = object.watcher as Handle | undefined;
      if (handle?.userdata) visit(handle.userdata);
      else if (handle) traceHandle(handle, visit);
      else traceOwned(ownedObjects(object), visit);
    }
  }

  function traceHandle({ object, peer, data, callbacks: holds }: Handle, visit: (value: LuaValue) => void): void {
    visit(peer);
    visit(data);
    holds?.forEach(({ callback }) => visit((callback as Callback<[], unknown> | undefined)?.fn));
    if (object) traceOwned(ownedObjects(object), visit);
  }

  return (payload, visit) => {
    if (payload instanceof Handle) traceHandle(payload, visit);
    if (payload) return;
    const { director, scheduler, dispatcher } = engine;
    const scenes = [...director.scenes, director.runningScene, director.overlay].filter((each) => each !== undefined);
    // A node with actions may be in no scene's tree, as a stencil is.
    const actions = ownedObjects(engine.service(ActionManager));
    traceOwned([...scenes, ...actions, ...scheduler.allTasks, ...dispatcher.listeners()], visit);
  };
}
