import { type Attachment, type Node, Pause } from '../scene/node.ts';
import type { Action } from './action.ts';
import type { StepOrder } from './step-order.ts';
import { StepPlan } from './step-plan.ts';

/** One action on one node, with the plan of its next steps. */
export class ActionEntry extends StepPlan {
  removed = false;
  /** The node's next, in the order of starting. */
  next: ActionEntry | undefined = undefined;

  /** @param chainDepth How many callbacks of this frame led to it. */
  constructor(
    private readonly list: ActionList,
    readonly action: Action,
    public chainDepth: number,
  ) {
    super(list.node, list.order.code);
  }

  override discard(): void {
    super.discard();
    this.list.unlinkPlans();
  }
}

/** The actions of one node. It exists only while there are any. */
export class ActionList implements Attachment {
  first: ActionEntry | undefined = undefined;
  /** The last entry that has been stepped in this frame. */
  private cursor: ActionEntry | undefined = undefined;
  /** How many entries at the start are left for the next frame. */
  private skips = 0;
  readonly pausedBy = Pause.Actions;
  /** Whether it is being stepped, and whether it has become the node's owner until that is done. */
  busy = false;
  retainsNode = false;
  /** In its `StepOrder`. */
  index = 0;

  constructor(
    readonly node: Node,
    readonly order: StepOrder,
    private _paused: boolean,
    private readonly manager: { stopAll(node: Node): void; onParentless?: (node: Node) => void },
  ) {}

  get paused(): boolean {
    return this._paused;
  }
  set paused(paused: boolean) {
    this._paused = paused;
    this.unlinkPlans();
  }

  /** Lets its `StepOrder` step it alone, if its entries have complete plans. */
  linkPlans(): void {
    for (let entry = this.first; entry; entry = entry.next) {
      if (!entry.isComplete) return;
      entry.linkTo(entry.next);
    }
    if (this.first && !this._paused) this.order.firstPlans[this.index] = this.first.start;
  }

  unlinkPlans(): void {
    this.order.firstPlans[this.index] = 0;
  }

  /** A copy. */
  get entries(): ActionEntry[] {
    const entries: ActionEntry[] = [];
    for (let entry = this.first; entry; entry = entry.next) entries.push(entry);
    return entries;
  }

  append(entry: ActionEntry): void {
    const last = this.before(undefined);
    this.unlinkPlans();
    if (last) last.next = entry;
    else this.first = entry;
  }

  unlink(entry: ActionEntry): void {
    if (this.skips > 0 && this.entries.indexOf(entry) < this.skips) this.skips--;
    const previous = this.before(entry);
    if (previous) previous.next = entry.next;
    else this.first = entry.next;
    if (this.cursor === entry) this.cursor = previous;
  }

  /** How many entries have had their turn in this frame. */
  get steppedCount(): number {
    return this.cursor ? this.entries.indexOf(this.cursor) + 1 : this.skips;
  }

  /** Cocos keeps its place in a list that is emptied during a step, and so passes over as many new entries. */
  skip(count: number): void {
    this.skips = count;
  }

  /** The next entry to step, whatever was added and removed meanwhile. After the last it starts over. */
  advance(): ActionEntry | undefined {
    let next = this.cursor ? this.cursor.next : this.first;
    for (; this.skips > 0; this.skips--) next = next?.next;
    return (this.cursor = next);
  }

  private before(next: ActionEntry | undefined): ActionEntry | undefined {
    let previous: ActionEntry | undefined;
    for (let entry = this.first; entry && entry !== next; entry = entry.next) previous = entry;
    return previous;
  }

  nodeRemoved(): void {
    this.manager.onParentless?.(this.node);
  }

  nodeCleanedUp(): void {
    this.manager.stopAll(this.node);
  }

  /** A node outlives the step in which it loses its last owner. */
  nodeAbandoned(): void {
    if (!this.busy || this.retainsNode) return;
    this.retainsNode = true;
    this.node.retain();
  }

  nodeDied(): void {
    this.manager.stopAll(this.node);
  }
}
