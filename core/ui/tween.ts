import { lerp } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ACTION_PRIORITY, type Task } from '../time/scheduler.ts';

/**
 * Calls `apply` each frame with a fraction that reaches 1, or with 1 at once when there is no time or no stage. It is
 * no action, so a script's actions and this leave each other alone.
 */
export function tween(node: Node, seconds: number, apply: (done: number) => void): Task | undefined {
  if (!(seconds > 0 && node.running)) {
    apply(1);
    return undefined;
  }
  // As with an action, no time passes in the first frame.
  let elapsed: number | undefined;
  const advance = (delta: number): void => {
    const done = Math.min(1, 1e-6 + (elapsed = elapsed === undefined ? 0 : elapsed + delta) / seconds);
    if (done === 1) task.cancel();
    apply(done);
  };
  const task = node.engine.scheduler.schedule(advance, { target: node, priority: ACTION_PRIORITY });
  return task;
}

/** Calls `step` after the updates of each frame but the first, as a timer of Cocos's own classes is called. */
export function everyFrame(node: Node, step: (seconds: number) => void): Task {
  let started = false;
  const advance = (seconds: number): void => {
    if (started) step(seconds);
    started = true;
  };
  return node.engine.scheduler.schedule(advance, { target: node, priority: Number.MAX_SAFE_INTEGER });
}

/** Animates a node's scale, as for a button that is pressed. */
export class ScaleTween {
  private task: Task | undefined = undefined;

  constructor(private readonly node: Node) {}

  get moving(): boolean {
    return this.task?.cancelled === false;
  }

  to(scaleX: number, scaleY = scaleX, seconds = 0): void {
    const { node } = this;
    this.task?.cancel();
    if (seconds === 0) return node.setScale(scaleX, scaleY);
    const { scaleX: fromX, scaleY: fromY } = node;
    // Measured from the end, so that it lands there exactly.
    this.task = tween(node, seconds, (done) =>
      node.setScale(lerp(scaleX, fromX, 1 - done), lerp(scaleY, fromY, 1 - done)),
    );
  }
}
