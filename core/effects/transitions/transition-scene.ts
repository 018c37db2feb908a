import { checkDuration } from '../../actions/action.ts';
import { MIN_DURATION } from '../../actions/action-clock.ts';
import type { Engine } from '../../engine.ts';
import type { Affine } from '../../math/affine.ts';
import { type SceneTransition, Scene } from '../../scene/layer.ts';
import type { SceneRenderer } from '../../scene/scene-renderer.ts';
import { roundElapsed } from '../../time/elapsed.ts';
import { Compositor } from './compositor.ts';

/** Draws a transition at a fraction of its length. */
export type TransitionStyle = (view: Compositor, fraction: number) => void;

/**
 * Leads from the running scene to another, with the dispatcher off. It only draws the scenes in other places: their own
 * positions, scales and actions are left alone.
 */
export class TransitionScene extends Scene implements SceneTransition {
  override readonly transition: SceneTransition = this;
  finished = false;
  readonly duration: number;
  private elapsed = 0;
  private compositor: Compositor | undefined = undefined;

  constructor(
    engine: Engine,
    duration: number,
    readonly destination: Scene,
    private readonly style: TransitionStyle,
  ) {
    if (destination.transition) throw new Error('a transition must lead to a scene, not to another transition');
    if (destination === engine.director.runningScene) throw new Error('a transition cannot lead to the running scene');
    // It may throw, and so comes before the node is counted.
    const seconds = checkDuration(duration);
    super(engine);
    this.duration = seconds;
    this.isGroup = true;
    destination.retain();
  }

  start(origin: Scene | undefined): void {
    this.compositor = new Compositor(this.engine, origin, this.destination);
    this.engine.dispatcher.enabled = false;
    this.finished = false;
    this.elapsed = 0;
    this.begin();
  }

  override exit(): void {
    if (this.compositor) this.engine.dispatcher.enabled = true;
    this.compositor?.dispose();
    this.compositor = undefined;
    super.exit();
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    const { compositor, duration, elapsed } = this;
    if (compositor) this.style(compositor, elapsed < duration ? elapsed / duration : 1);
    super.drawGroup(renderer, world);
  }

  protected override dispose(): void {
    this.destination.release('the transition that led to it was abandoned');
    super.dispose();
  }

  /** The task has no target, so that a script which pauses or cleans up the running scene cannot strand the game. */
  private begin(): void {
    let stepped = false;
    const { compositor } = this;
    const task = this.engine.scheduler.schedule((seconds) => {
      if (this.compositor !== compositor) return task.cancel();
      // As in Cocos, the end is shown for one more frame.
      this.finished ||= stepped && this.elapsed >= roundElapsed(this.duration);
      // The first frame is as long as the new scene took to build.
      this.elapsed = roundElapsed(stepped ? this.elapsed + seconds : MIN_DURATION);
      stepped = true;
    });
  }
}
