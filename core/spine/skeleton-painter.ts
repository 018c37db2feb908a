import { Affine } from '../math/affine.ts';
import { type Blend, BLEND_FACTORS, BLEND_NORMAL, blendOf } from '../render/blend.ts';
import { Mesh } from '../render/mesh.ts';
import { Quad } from '../render/quad.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Texture } from '../render/texture.ts';
import type { Tinted } from '../scene/tinted.ts';
import type { Rgba } from './attachments.ts';
import { PolygonClipper } from './polygon-clipper.ts';
import type { SkeletonAsset } from './skeleton-asset.ts';
import { DARK_COLOR, NONE } from './skeleton-data.ts';
import type { Skeleton } from './skeleton.ts';
import { Skinner } from './skinning.ts';

const { ONE, DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR } = BLEND_FACTORS;
const BLENDS = {
  additive: blendOf(ONE, ONE),
  multiply: blendOf(DST_COLOR, ONE_MINUS_SRC_ALPHA),
  screen: blendOf(ONE, ONE_MINUS_SRC_COLOR),
};
const NO_ALPHA = 0xffffff;

/** One node's instance of an asset. */
export interface LoadedSkeleton {
  readonly asset: SkeletonAsset;
  readonly skeleton: Skeleton;
  /** By page. */
  readonly textures: readonly Texture[];
  /** Multiplies every length in the file. */
  readonly scale: number;
}

export interface SkeletonStyle extends Pick<Tinted, 'displayedColor' | 'displayedOpacity'> {
  /** Of the slots whose own blend mode is normal. */
  readonly blend: Blend;
  readonly twoColorTint: boolean;
  /** Only the slots from the first to the last, as the draw order meets them, are drawn. Either may be `NONE`. */
  readonly firstSlot: number;
  readonly lastSlot: number;
}

/** Draws skeletons. All of an engine's share one. */
export class SkeletonPainter {
  readonly skinner = new Skinner();
  private readonly mesh = Object.assign(new Mesh(), { isFixed: true });
  private readonly clipper = new PolygonClipper();
  private readonly transform = new Affine();
  private readonly box = new Quad();
  // The vertex colours of the slot that is being drawn.
  private color = 0;
  private darkColor = 0;

  draw(renderer: Renderer, nodeWorld: Affine, loaded: LoadedSkeleton, style: SkeletonStyle): void {
    const { asset, skeleton, textures } = loaded;
    const transform = this.scaled(nodeWorld, loaded);
    if (style.displayedOpacity === 0 || !this.mayShow(renderer, loaded)) return;
    const { batch } = renderer;
    const { world, drawOrder, attachments } = skeleton;
    const { slots } = skeleton.data;
    const { active } = skeleton.updateOrder;
    // With no alpha, the normal blend adds. So an additive slot need not end the draw call.
    const addsInBatch = style.blend === BLEND_NORMAL && typeof batch.shading === 'string';
    let isInRange = style.firstSlot === NONE;
    let clipEnd: number | undefined = undefined;

    for (let place = 0; place < drawOrder.length; place++) {
      const slot = drawOrder[place];
      const { bone, blend } = slots[slot];
      const attachment = active[bone] ? attachments[slot] : undefined;
      isInRange ||= slot === style.firstSlot;
      if (attachment !== undefined && isInRange) {
        const { shape } = attachment;
        const image = asset.images[attachment.index];
        if (image !== undefined && this.tint(skeleton, slot, (shape as { color: Rgba }).color, style)) {
          const positions = this.skinner.place(skeleton, world, slot, image.vertices);
          const mesh = this.mesh.set(positions, image.uvs, image.triangles);
          const adds = addsInBatch && blend === 'additive';
          batch.addMesh(
            textures[image.page],
            adds || blend === 'normal' ? style.blend : BLENDS[blend],
            transform,
            clipEnd === undefined ? mesh : this.clipper.clip(mesh),
            adds ? this.color & NO_ALPHA : this.color,
            this.darkColor,
          );
        } else if (
          image === undefined &&
          shape.kind === 'clipping' &&
          clipEnd === undefined &&
          shape.vertices.count > 2
        ) {
          this.clipper.setPolygon(shape.vertices, this.skinner.place(skeleton, world, slot, shape.vertices));
          clipEnd = shape.endSlot;
          continue;
        }
      }
      if (slot === clipEnd) clipEnd = undefined;
      if (slot === style.lastSlot) break;
    }
  }

  /** From the skeleton's space to the world. The result is valid until the next call. */
  scaled(world: Affine, { scale }: LoadedSkeleton): Affine {
    const { transform } = this;
    transform.a = world.a * scale;
    transform.b = world.b * scale;
    transform.c = world.c * scale;
    transform.d = world.d * scale;
    transform.tx = world.tx;
    transform.ty = world.ty;
    return transform;
  }

  /** One whose origin is in view is not measured. */
  private mayShow({ cull, edges }: Renderer, { asset, skeleton }: LoadedSkeleton): boolean {
    const { tx, ty } = this.transform;
    if (tx >= cull.left && tx <= cull.right && ty >= cull.bottom && ty <= cull.top) return true;
    return this.box.place(this.transform, asset.reach.measure(skeleton.world, edges)).overlaps(cull);
  }

  /** Sets the vertex colours, and returns whether the slot can be seen. */
  private tint(skeleton: Skeleton, slot: number, own: Rgba, style: SkeletonStyle): boolean {
    const { values } = skeleton.pose;
    const { at } = skeleton.data.slots[slot];
    const alpha = (Math.min(values[at + 3], 1) * own[3] * style.displayedOpacity) / 255;
    if (!(alpha > 0)) return false;
    const { r, g, b } = style.displayedColor;
    let color = (255 * alpha + 0.5) << 24;
    let darkColor = 0;
    for (let i = 0; i < 3; i++) {
      const strength = (i === 0 ? r : i === 1 ? g : b) * alpha;
      // A curve may overshoot.
      color |= (Math.min(Math.max(values[at + i], 0), 1) * own[i] * strength + 0.5) << (8 * i);
      if (style.twoColorTint)
        darkColor |= (Math.min(Math.max(values[at + DARK_COLOR + i], 0), 1) * strength + 0.5) << (8 * i);
    }
    this.color = color;
    this.darkColor = darkColor;
    return true;
  }
}
