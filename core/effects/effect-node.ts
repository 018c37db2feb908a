import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { swapRef } from '../ref.ts';
import { type Blend, BLEND_NORMAL } from '../render/blend.ts';
import { Node } from '../scene/node.ts';
import type { Task } from '../time/scheduler.ts';

/** After ordinary updates, so that what is emitted starts from where the node is drawn. */
const PRIORITY = 1;

/** The base of particle systems and motion streaks: it updates in each frame, and draws tinted quads of one texture. */
export abstract class EffectNode extends Node {
  blend: Blend = BLEND_NORMAL;
  private _frame: SpriteFrame | undefined = undefined;
  private task: Task | undefined = undefined;

  get frame(): SpriteFrame | undefined {
    return this._frame;
  }
  set frame(frame: SpriteFrame | undefined) {
    this._frame = swapRef(this._frame, frame);
  }

  override enter(): void {
    if (this.task?.cancelled ?? true) {
      this.task = this.managers.scheduler.schedule((seconds) => this.update(seconds), {
        priority: PRIORITY,
        target: this,
      });
    }
    super.enter();
  }

  /** Until it next enters. */
  stopUpdates(): void {
    this.task?.cancel();
  }

  abstract update(seconds: number): void;

  protected override dispose(): void {
    this.frame = undefined;
    super.dispose();
  }
}
