import { lerp } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { ACTION_PRIORITY, type Task } from '../time/scheduler.ts';

/** The swelling of something pressed. It is no action, so a script's actions and this leave each other alone. */
export class Zoom {
  private task: Task | undefined = undefined;

  constructor(private readonly node: Node) {}

  get moving(): boolean {
    return this.task?.cancelled === false;
  }

  to(scaleX: number, scaleY = scaleX, seconds = 0): void {
    const { node } = this;
    this.task?.cancel();
    if (seconds <= 0 || !node.running) return node.setScale(scaleX, scaleY);
    const [fromX, fromY] = [node.scaleX, node.scaleY];
    let elapsed = 0;
    const advance = (delta: number): void => {
      const done = Math.min(1, (elapsed += delta) / seconds);
      node.setScale(lerp(fromX, scaleX, done), lerp(fromY, scaleY, done));
      if (done === 1) this.task?.cancel();
    };
    this.task = node.engine.scheduler.schedule(advance, { target: node, priority: ACTION_PRIORITY });
  }
}
