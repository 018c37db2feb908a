import type { Affine } from '../math/affine.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Texture } from '../render/texture.ts';
import { AnimationState } from './animation-state.ts';
import type { Animation } from './animation.ts';
import type { SkeletonAsset } from './skeleton-asset.ts';
import { SkeletonRenderer } from './skeleton-renderer.ts';
import type { Skeleton } from './skeleton.ts';

/** A node that plays a skeleton's animations. */
export class SkeletonAnimation extends SkeletonRenderer {
  readonly state = new AnimationState();
  updatesOnlyIfVisible = false;
  // Called in each update, once the animations are applied: before the bones follow them, and after.
  beforeWorld: (() => void) | undefined = undefined;
  afterWorld: (() => void) | undefined = undefined;
  private readonly step = { seconds: NaN };
  private isPosed = false;

  /** An animation that the skeleton lacks gives a warning. */
  animationNamed(name: string): Animation | undefined {
    if (!this.content.asset.data.animations.has(name)) this.catchUp();
    const { animations } = this.content.asset.data;
    if (!animations.has(name)) this.warnOfMissing('animation', name, animations.keys());
    return animations.get(name);
  }

  override load(skeleton: string, atlas: string, scale: number): this | undefined {
    const loaded = super.load(skeleton, atlas, scale);
    if (loaded) this.state.clear();
    return loaded;
  }

  override reload(asset: SkeletonAsset, textures: readonly Texture[]): void {
    super.reload(asset, textures);
    for (const name of this.state.findAnimations()) this.warnOfMissing('animation', name, []);
    this.isPosed = false;
  }

  override update(seconds: number): void {
    if (!this.loaded || (this.updatesOnlyIfVisible && !this.visible)) return;
    const { state, step } = this;
    step.seconds = seconds * this.timeScale;
    if (!Number.isFinite(step.seconds)) step.seconds = 0;
    this.isPosed = true;
    state.advance(step);
    state.events.deliver();
    state.apply();
    state.events.deliver();
    if (this.beforeWorld) {
      this.beforeWorld();
      this.loaded?.skeleton.poseChanged();
    }
    this.afterWorld?.();
  }

  /** One that is drawn before its first update does not show the setup pose for a frame. Its events wait. */
  override draw(renderer: Renderer, world: Affine): void {
    if (!this.isPosed) this.state.apply();
    this.isPosed = true;
    super.draw(renderer, world);
  }

  protected override show(asset: SkeletonAsset, textures: readonly Texture[], scale: number): Skeleton {
    const skeleton = super.show(asset, textures, scale);
    this.state.target = { skeleton, mixer: asset.mixer };
    this.state.endsWhenComplete = asset.data.version < 36;
    return skeleton;
  }
}
