import { ActionManager } from '../../core/actions/action-manager.ts';
import type { Engine } from '../../core/engine.ts';
import type { Ref } from '../../core/ref.ts';
import { Node, Pause } from '../../core/scene/node.ts';
import { fieldsOf, ownedObjects } from './ownership.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Handle } from '../tolua/handles.ts';
import { WeakGroup } from '../tolua/weak-group.ts';

/** How long a node is left alone before it is weakly held. Most are added sooner. */
const IDLE_FRAMES = 30;

interface Kept {
  idleFrames: number;
  group: WeakGroup | undefined;
}

const isAtRest = (node: Node): boolean =>
  [Pause.Actions, Pause.Tasks, Pause.Listeners].every((what) => node.isPaused(what));

/** Besides its parent, which may own it twice: as a child, and in a field such as a scroll view's content. */
function hasOtherOwner(node: Node): boolean {
  const { referenceCount, parent, watcher } = node;
  if (referenceCount === 1) return false;
  const isScriptOwned = ((watcher as Handle | undefined)?.retained ?? 0) > 0;
  return isScriptOwned || referenceCount > 2 || !parent || !fieldsOf(parent).includes(node);
}

/**
 * The handles of a node and of all that would die with it. There are none to give if the engine may yet call back
 * from one of its nodes, or if one has another owner, through which a script might reach it.
 */
function handlesOfSubtree(root: Node): Handle[] | undefined {
  const objects = new Set<Ref>([root]);
  for (const object of objects) {
    if (object instanceof Node && (hasOtherOwner(object) || !isAtRest(object))) return undefined;
    for (const owned of ownedObjects(object)) {
      if (owned instanceof Node || owned.referenceCount === 1) objects.add(owned);
    }
  }
  return [...objects].map(({ watcher }) => watcher as Handle | undefined).filter((handle) => handle !== undefined);
}

/**
 * In Cocos a running action owns its node, and scripts count on that for a node that they will add later. Here only a
 * node with no parent is owned so, because the children of a destroyed node would otherwise leak, and only while a
 * script can reach it.
 */
class Unparented {
  private readonly nodes = new Map<Node, Kept>();
  private lua: Binder | undefined = undefined;

  constructor(engine: Engine) {
    const manager = engine.service(ActionManager);
    engine.events.on('frame', () => {
      for (const [node, kept] of this.nodes) {
        if (node.parent || manager.actionsOf(node).length === 0) this.drop(node);
        else if (++kept.idleFrames % IDLE_FRAMES === 0) this.weaken(node, kept);
      }
    });
  }

  keep(node: Node, lua: Binder): void {
    if (!this.lua) {
      lua.vm.collector.events.on('flush', () => this.nodes.forEach((kept, each) => this.weaken(each, kept)));
    }
    this.lua = lua;
    if (!this.nodes.has(node)) this.nodes.set(node.retain(), { idleFrames: 0, group: undefined });
  }

  dispose(): void {
    for (const node of this.nodes.keys()) this.drop(node);
  }

  private weaken(node: Node, kept: Kept): void {
    if (node.parent || (kept.group && !kept.group.isRestored)) return;
    const handles = handlesOfSubtree(node);
    if (!handles) return;
    const onCollected = (): void => this.drop(node, 'it had no parent, and no script could reach it');
    kept.group = new WeakGroup(handles, (this.lua as Binder).vm, onCollected);
  }

  private drop(node: Node, cause = 'it had no parent, and no actions left'): void {
    this.nodes.get(node)?.group?.restore();
    if (this.nodes.delete(node)) node.release(cause);
  }
}

/** Keeps a node alive until a frame ends with it under a parent or with no actions, or until no script can reach it. */
export function keepWhileActing(node: Node, lua: Binder): void {
  const { engine } = node;
  if (engine.service(ActionManager).actionsOf(node).length > 0) engine.service(Unparented).keep(node, lua);
}
