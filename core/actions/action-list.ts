import { type Attachment, type Node, Pause } from '../scene/node.ts';
import type { Action } from './action.ts';
import type { ActionClock } from './action-clock.ts';

/** One action on one node. */
export interface ActionEntry {
  readonly action: Action;
  readonly fastClock: ActionClock | undefined;
  /** How many callbacks of this frame led to it. */
  chainDepth: number;
  removed: boolean;
  /** The node's next, in the order of starting. */
  next: ActionEntry | undefined;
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

  constructor(
    readonly node: Node,
    public paused: boolean,
    private readonly manager: { stopAll(node: Node): void; onParentless?: (node: Node) => void },
  ) {}

  /** A copy. */
  get entries(): ActionEntry[] {
    const entries: ActionEntry[] = [];
    for (let entry = this.first; entry; entry = entry.next) entries.push(entry);
    return entries;
  }

  append(entry: ActionEntry): void {
    const last = this.before(undefined);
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
