import type { Attachment, Node } from '../scene/node.ts';
import type { Action } from './action.ts';
import type { Clock } from './clock.ts';

/** One action on one node. */
export interface Run {
  readonly action: Action;
  readonly pace: Clock | undefined;
  /** How many callbacks of this frame led to it. */
  links: number;
  removed: boolean;
  /** The node's next, in the order of starting. */
  next: Run | undefined;
}

/** The actions of one node. It exists only while there are any. */
export class Track implements Attachment {
  first: Run | undefined = undefined;
  /** The last run that has had its turn in this step. */
  private cursor: Run | undefined = undefined;
  /** Whether the manager paused the node, which then lasts only as long as these actions. */
  held = false;
  /** Whether it is being stepped, and whether it has become the node's owner until that is done. */
  busy = false;
  owning = false;

  constructor(
    readonly node: Node,
    private readonly manager: { stopAll(node: Node): void },
  ) {}

  /** A copy. */
  get runs(): Run[] {
    const runs: Run[] = [];
    for (let run = this.first; run; run = run.next) runs.push(run);
    return runs;
  }

  append(run: Run): void {
    const last = this.before(undefined);
    if (last) last.next = run;
    else this.first = run;
  }

  unlink(run: Run): void {
    const previous = this.before(run);
    if (previous) previous.next = run.next;
    else this.first = run.next;
    if (this.cursor === run) this.cursor = previous;
  }

  /** The next run to step, whatever was added and removed meanwhile. After the last it starts over. */
  advance(): Run | undefined {
    return (this.cursor = this.cursor ? this.cursor.next : this.first);
  }

  private before(next: Run | undefined): Run | undefined {
    let previous: Run | undefined;
    for (let run = this.first; run && run !== next; run = run.next) previous = run;
    return previous;
  }

  nodeCleanedUp(): void {
    this.manager.stopAll(this.node);
  }

  /** A node outlives the step in which it loses its last owner. */
  nodeAbandoned(): void {
    if (!this.busy || this.owning) return;
    this.owning = true;
    this.node.retain();
  }

  nodeDied(): void {
    this.manager.stopAll(this.node);
  }
}
