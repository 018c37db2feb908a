import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { packColor } from '../math/color.ts';
import { swapRef } from '../ref.ts';
import { type Blend, BLEND_FACTORS, BLEND_NORMAL, sourceFactor } from '../render/blend.ts';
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

  abstract update(seconds: number): void;

  /**
   * A vertex colour, from channels of 0 to 255. Effects are authored against Cocos, which multiplies the colour by its
   * alpha only under the normal blend. The node's opacity fades it under any blend.
   */
  protected vertexColor(r: number, g: number, b: number, alpha: number): number {
    const { blend, displayedOpacity } = this;
    const faded = (alpha * displayedOpacity) / 255;
    if (blend === BLEND_NORMAL) return packColor(r, g, b, faded);
    const strength = sourceFactor(blend) === BLEND_FACTORS.SRC_ALPHA ? 255 : displayedOpacity;
    return (packColor(r, g, b, strength) & 0xffffff) | (faded << 24);
  }

  protected override dispose(): void {
    this.frame = undefined;
    super.dispose();
  }
}
