import { ActionManager, actionManagerOf } from '../../core/actions/action-manager.ts';
import type { Engine } from '../../core/engine.ts';
import type { Ref } from '../../core/ref.ts';
import { Node } from '../../core/scene/node.ts';
import type { Vm } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Handle } from '../tolua/handles.ts';
import { WeakGroup } from '../tolua/weak-group.ts';
import { fieldsOf, ownedObjects } from './ownership.ts';

/** How many frames pass before a node is weakly held. Most nodes get a parent sooner. */
const IDLE_FRAMES = 30;

interface Kept {
  idleFrames: number;
  group: WeakGroup | undefined;
}

const isFullyPaused = (node: Node): boolean => node.attached.every(({ paused }) => paused !== false);

/**
 * Whether it has an owner besides its parent. A scroll view's content and a list's items are owned twice: as children,
 * and in a field of the view.
 */
function hasOtherOwner(node: Node): boolean {
  const { referenceCount, parent, watcher } = node;
  if (referenceCount === 1) return false;
  const isScriptOwned = ((watcher as Handle | undefined)?.retained ?? 0) > 0;
  const isInField = (owner: Node | undefined): boolean => owner !== undefined && fieldsOf(owner).includes(node);
  return isScriptOwned || referenceCount > 2 || !(isInField(parent) || isInField(parent?.parent));
}

/**
 * The handles of a node and of all that would die with it. It is `undefined` if the engine may still call back from
 * one of the nodes, or if one has another owner through which a script might reach it.
 */
function handlesOfSubtree(root: Node): Handle[] | undefined {
  const objects = new Set<Ref>([root]);
  for (const object of objects) {
    if (object instanceof Node && (hasOtherOwner(object) || !isFullyPaused(object))) return undefined;
    for (const owned of ownedObjects(object)) {
      if (owned instanceof Node || owned.referenceCount === 1) objects.add(owned);
    }
  }
  return [...objects].map(({ watcher }) => watcher as Handle | undefined).filter((handle) => handle !== undefined);
}

/** The nodes that are alive only because they have actions. */
class ParentlessNodes {
  private readonly nodes = new Map<Node, Kept>();

  constructor(private readonly engine: Engine) {}

  watch(vm: Vm): void {
    const manager = this.engine.service(ActionManager);
    manager.onParentless = (node) => {
      // A node that Lua has never seen has no script to wait for.
      if (node.watcher && !this.nodes.has(node)) this.nodes.set(node.retain(), { idleFrames: 0, group: undefined });
    };
    this.engine.events.on('frame', () => {
      for (const [node, kept] of this.nodes) {
        if (node.parent || actionManagerOf(node).actionsOf(node).length === 0) this.drop(node);
        else if (++kept.idleFrames % IDLE_FRAMES === 0) this.weaken(node, kept, vm);
      }
    });
    vm.collector.events.on('flush', () => this.nodes.forEach((kept, node) => this.weaken(node, kept, vm)));
  }

  dispose(): void {
    for (const node of this.nodes.keys()) this.drop(node);
  }

  private weaken(node: Node, kept: Kept, vm: Vm): void {
    if (node.parent || (kept.group && !kept.group.isRestored)) return;
    const handles = handlesOfSubtree(node);
    if (!handles) return;
    kept.group = new WeakGroup(handles, vm, () => this.drop(node, 'it had no parent, and no script could reach it'));
  }

  private drop(node: Node, cause = 'it had no parent, and no actions left'): void {
    this.nodes.get(node)?.group?.restore();
    if (this.nodes.delete(node)) node.release(cause);
  }
}

/**
 * In Cocos a running action owns its node, and scripts rely on that for a node that they will add later. Here only a
 * node with no parent is kept, because the children of a destroyed node would otherwise leak. It is kept until a frame
 * ends with it under a parent or with no actions, or until no script can reach it.
 */
export function keepParentlessNodes({ engine, vm }: Binder): void {
  engine.service(ParentlessNodes).watch(vm);
}
