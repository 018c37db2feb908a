import type { Engine } from '../engine.ts';
import { CollectedRef } from '../ref.ts';
import type { Node } from '../scene/node.ts';
import { ACTION_PRIORITY } from '../time/scheduler.ts';
import type { Action } from './action.ts';
import { ActionEntry, ActionList } from './action-list.ts';
import { StepOrder } from './step-order.ts';

/**
 * An action that a callback starts takes its first step in the same frame, so that a chain loses no time. A chain of
 * more actions than this goes on in the next frame, so that an endless one cannot stall the game.
 */
const MAX_CHAIN_DEPTH = 32;

/** Steps every running action, before a frame's updates. It owns the actions, and a node only while stepping it. */
export class ActionManager extends CollectedRef {
  /** Called when a node starts an action without a parent, or keeps its actions while it is removed from one. */
  onParentless: ((node: Node) => void) | undefined = undefined;
  private readonly lists = new Map<Node, ActionList>();
  private readonly order = new StepOrder();
  private updating = false;
  private stepping: ActionEntry | undefined = undefined;

  /** @param isScheduled Whether the engine steps it. A game steps one of its own with `stepNow`. */
  constructor(
    private readonly engine: Engine,
    isScheduled = true,
  ) {
    super();
    if (isScheduled) engine.scheduler.schedule((seconds) => this.update(seconds), { priority: ACTION_PRIORITY });
  }

  /** Those that have actions. */
  get nodes(): Iterable<Node> {
    return this.lists.keys();
  }

  /** Of all nodes. */
  get count(): number {
    let count = 0;
    for (const list of this.lists.values()) count += list.entries.length;
    return count;
  }

  /**
   * Starts an action. One that this node is running starts over.
   * @param paused It counts only for a node with no actions yet: they are paused and resumed together.
   * @returns The action, or a clone of it if another node is running it.
   */
  run(node: Node, action: Action, paused = !node.running): Action {
    const other = action.runner;
    if (other && other !== node && this.entryOf(action)) {
      return this.run(node, Object.assign(action.clone(), { tag: action.tag, flags: action.flags }), paused);
    }
    action.retain();
    try {
      this.stop(action);
      action.start(node);
      action.runner = node;
    } catch (error) {
      action.release('it could not be started');
      throw error;
    }
    const chainDepth = this.stepping ? this.stepping.chainDepth + 1 : 0;
    const list = this.listOf(node, paused);
    list.append(new ActionEntry(list, action, chainDepth));
    if (node.dead) this.stopAll(node);
    else if (!node.parent) this.onParentless?.(node);
    return action;
  }

  /** A copy, in the order of starting. */
  actionsOf(node: Node): Action[] {
    return this.lists.get(node)?.entries.map((entry) => entry.action) ?? [];
  }

  /** Leaves the node as it is now. Stopped from one of its own callbacks, an action still completes that step. */
  stop(action: Action): void {
    const entry = this.entryOf(action);
    if (entry) this.remove(this.lists.get(action.runner as Node) as ActionList, entry);
  }

  /** Stops those of a node's actions that match, or all of them. */
  stopAll(node: Node, matches?: (action: Action) => boolean): void {
    const list = this.lists.get(node);
    if (!list) return;
    const stepped = list.busy ? list.steppedCount : 0;
    for (const entry of list.entries) if (matches?.(entry.action) ?? true) this.remove(list, entry);
    if (!matches) list.skip(stepped);
  }

  clear(): void {
    for (const node of this.lists.keys()) this.stopAll(node);
  }

  /** Pauses a node's actions until it is resumed or has none left, and returns whether any were under way. */
  pause(node: Node): boolean {
    const list = this.lists.get(node);
    return list !== undefined && !list.paused && (list.paused = true);
  }

  /** Returns the nodes that this paused. */
  pauseAll(): Node[] {
    return [...this.lists.keys()].filter((node) => this.pause(node));
  }

  resume(node: Node): void {
    const list = this.lists.get(node);
    if (list) list.paused = false;
  }

  override dispose(): void {
    this.clear();
  }

  /** An extra step. It cannot be called from an action's callback. */
  stepNow(seconds: number): void {
    if (this.stepping) throw new Error("cannot step the actions from an action's callback");
    this.update(seconds);
  }

  private update(seconds: number): void {
    const { order } = this;
    order.code.seconds = Math.fround(seconds);
    order.compact();
    this.updating = true;
    for (let index = order.follow(0); index < order.lists.length; index = order.follow(index + 1)) {
      const list = order.lists[index];
      if (list && !list.paused) this.stepList(list);
    }
    this.updating = false;
  }

  private stepList(list: ActionList): void {
    list.busy = true;
    for (let entry = list.advance(); entry; entry = list.advance()) this.step(list, entry);
    list.busy = false;
    if (list.first) list.linkPlans();
    else this.dropList(list);
    if (!list.retainsNode) return;
    list.retainsNode = false;
    list.node.release('it was removed from its parent');
  }

  private step(list: ActionList, entry: ActionEntry): void {
    if (entry.chainDepth <= MAX_CHAIN_DEPTH) {
      const { action } = entry;
      this.stepping = entry;
      try {
        if (!entry.follow()) this.advance(list, entry);
      } catch (error) {
        this.remove(list, entry);
        this.engine.report(error);
      }
      this.stepping = undefined;
      if (entry.removed) action.release(action.done ? 'it finished; call retain() to use it again' : 'it was stopped');
    }
    entry.chainDepth = 0;
  }

  private advance(list: ActionList, entry: ActionEntry): void {
    const { action } = entry;
    entry.discard();
    action.step(this.order.code.seconds);
    if (entry.removed) return;
    if (!action.done) return entry.make(action);
    action.stop();
    this.remove(list, entry);
  }

  private entryOf(action: Action): ActionEntry | undefined {
    let entry = action.runner && this.lists.get(action.runner)?.first;
    while (entry && entry.action !== action) entry = entry.next;
    return entry;
  }

  private listOf(node: Node, paused: boolean): ActionList {
    let list = this.lists.get(node);
    if (!list) {
      this.lists.set(node, (list = new ActionList(node, this.order, paused, this)));
      this.order.add(list);
      node.attach(list);
    }
    return list;
  }

  private dropList(list: ActionList): void {
    this.lists.delete(list.node);
    list.node.detach(list);
    this.order.remove(list);
    if (!this.updating) this.order.compact();
  }

  private remove(list: ActionList, entry: ActionEntry): void {
    if (entry.removed) return;
    entry.removed = true;
    entry.free();
    list.unlink(entry);
    if (!list.first && !list.busy) this.dropList(list);
    // One that is being stepped is released when its step is over.
    if (entry !== this.stepping) entry.action.release('it was stopped');
  }
}

/** The manager that runs the actions of a node, or of an engine's new nodes. */
export function actionManagerOf({ engine, managers }: Pick<Node, 'engine' | 'managers'>): ActionManager {
  return managers.actionManager ?? engine.service(ActionManager);
}
