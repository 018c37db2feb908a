import { ActionManager } from '../actions/action-manager.ts';
import type { FiniteTimeAction } from '../actions/action.ts';
import type { CallFunc } from '../actions/call-func.ts';
import { Sequence } from '../actions/sequence.ts';
import { Spawn } from '../actions/spawn.ts';
import type { Engine } from '../engine.ts';
import { Ref, swapRef } from '../ref.ts';
import { Node } from '../scene/node.ts';
import type { Task } from '../time/scheduler.ts';
import type { ActionFrame } from './action-frames.ts';

/** As in Cocos, the end of a pass is noticed after every update, and before the timers of scripts. */
const PRIORITY = Number.MAX_SAFE_INTEGER;

/** One widget's part in an action. It does not own the widget. */
export class ActionNode {
  private running: FiniteTimeAction | undefined = undefined;

  constructor(
    private readonly target: Node | undefined,
    private readonly tracks: readonly (readonly ActionFrame[])[],
  ) {}

  get node(): Node | undefined {
    return this.target?.dead ? undefined : this.target;
  }

  /** From its first key to its last, in frames. */
  get length(): number {
    const { tracks } = this;
    const first = Math.min(...tracks.map((track) => track[0].index));
    return Math.max(0, ...tracks.map((track) => track[track.length - 1].index - first));
  }

  get isDone(): boolean {
    return !this.node || (this.running?.done ?? true);
  }

  /** As in Cocos, each track starts at once, whatever the frame of its first key. */
  play(unitSeconds: number): void {
    const { node, tracks } = this;
    if (!node || tracks.length === 0) return;
    const steps = (track: readonly ActionFrame[]): FiniteTimeAction[] =>
      track.length === 1
        ? [track[0].action(0) ?? []].flat()
        : track.slice(1).flatMap((key, i) => key.action(Math.max(0, (key.index - track[i].index) * unitSeconds)) ?? []);
    this.running = new Spawn(tracks.map((track) => new Sequence(steps(track))));
    node.engine.service(ActionManager).run(node, this.running);
  }

  stop(): void {
    if (this.running) this.node?.engine.service(ActionManager).stop(this.running);
  }

  /** A track that ends before this frame is left as it is. */
  show(frame: number): void {
    for (const track of this.tracks) {
      const at = track.findIndex(({ index }) => Math.fround(index) >= Math.fround(frame));
      if (at < 0) continue;
      const to = track[at];
      const from = at > 0 && to.index !== Math.fround(frame) ? track[at - 1] : undefined;
      if (from) this.apply(from.action(1), 1);
      this.apply(to.action(1, from), from ? (frame - from.index) / (to.index - from.index) : 1);
    }
  }

  private apply(action: FiniteTimeAction | undefined, fraction: number): void {
    if (!this.node) return;
    action?.start(this.node);
    action?.update(fraction);
  }
}

/** One action of a screen, which moves some of its widgets. */
export class ActionObject extends Ref {
  name = '';
  loops = false;
  /** The length of one of its frames. */
  unitSeconds = 0.1;
  totalSeconds = 0;
  /** That which `show` was last given. */
  seconds = 0;
  nodes: readonly ActionNode[] = [];
  private onEnd: CallFunc | undefined = undefined;
  private task: Task | undefined = undefined;

  constructor(private readonly engine: Engine) {
    super();
  }

  get isPlaying(): boolean {
    return this.task?.cancelled === false;
  }

  /** @param onEnd Called at the end of each pass, and of later plays until it is replaced. */
  play(onEnd = this.onEnd): void {
    this.onEnd = swapRef(this.onEnd, onEnd);
    this.stop();
    this.startPass();
    this.task = this.engine.scheduler.schedule(() => this.poll(), { priority: PRIORITY });
  }

  stop(): void {
    for (const node of this.nodes) node.stop();
    this.task?.cancel();
  }

  show(seconds: number): void {
    this.seconds = seconds;
    for (const node of this.nodes) node.show(seconds && seconds / this.unitSeconds);
  }

  /** Ends a pass if every widget has finished. It also ends once the widgets are gone, and then calls nothing. */
  poll(): void {
    const { nodes, task } = this;
    if (!nodes.every(({ isDone }) => isDone)) return;
    if (nodes.length > 0 && !nodes.some(({ node }) => node)) return this.stop();
    this.engine.pool.hold(this);
    if (!this.loops) this.stop();
    this.onEnd?.callback?.(nodes.find(({ node }) => node)?.node ?? this.engine.pool.hold(new Node(this.engine)));
    // The callback may have stopped it, or played it again.
    if (this.loops && this.task === task && this.isPlaying) this.startPass();
  }

  protected override dispose(): void {
    this.task?.cancel();
    this.onEnd?.release();
  }

  private startPass(): void {
    this.show(0);
    for (const node of this.nodes) node.play(this.unitSeconds);
  }
}
