import type { Edges } from '../math/geometry.ts';
import type { AttachmentImage } from './attachment-images.ts';
import type { SkeletonData } from './skeleton-data.ts';
import { Matrix, matrixAt } from './solve/bone-space.ts';

/** A curve that overshoots takes a deform beyond its keys. */
const DEFORM_MARGIN = 2;

/** Bounds all that a skeleton could show from its bones alone, so that one that is off screen is not skinned. */
export class SkeletonReach {
  /** The bones that have something on them, and how far that lies from each. */
  private readonly matrices: Int32Array;
  private readonly radii: Float32Array;
  /** The most by which a vertex's weights do not add up to 1, which moves it along the line from the origin. */
  private weightError = 0;

  constructor({ attachments, slots }: SkeletonData, images: readonly (AttachmentImage | undefined)[]) {
    const radii = new Map<number, number>();
    images.forEach((image, index) => {
      if (!image) return;
      const { points, weights, maxDeform } = image.vertices;
      for (let point = 0; 2 * point < points.length; point++) {
        const bone = weights ? weights.bones[point] : slots[attachments[index].slot].bone;
        const radius = Math.hypot(points[2 * point], points[2 * point + 1]) + DEFORM_MARGIN * maxDeform;
        radii.set(bone, Math.max(radii.get(bone) ?? 0, radius));
      }
      weights?.ends.forEach((end, vertex) => {
        let [sum, negative] = [0, 0];
        for (const share of weights.shares.subarray(weights.ends[vertex - 1] ?? 0, end)) {
          sum += share;
          negative += Math.max(-share, 0);
        }
        this.weightError = Math.max(this.weightError, Math.abs(sum - 1) + 2 * negative);
      });
    });
    this.matrices = Int32Array.from(radii.keys(), matrixAt);
    this.radii = Float32Array.from(radii.values());
  }

  measure(world: Float64Array, out: Edges): Edges {
    const { matrices, radii } = this;
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    for (let i = 0; i < matrices.length; i++) {
      const at = matrices[i];
      const x = world[at + Matrix.X];
      const y = world[at + Matrix.Y];
      const across = radii[i] * Math.sqrt(world[at] * world[at] + world[at + 2] * world[at + 2]);
      const up = radii[i] * Math.sqrt(world[at + 1] * world[at + 1] + world[at + 3] * world[at + 3]);
      if (x - across < left) left = x - across;
      if (x + across > right) right = x + across;
      if (y - up < bottom) bottom = y - up;
      if (y + up > top) top = y + up;
    }
    const margin = this.weightError * Math.max(-left, right, -bottom, top);
    out.left = left - margin;
    out.bottom = bottom - margin;
    out.right = right + margin;
    out.top = top + margin;
    return out;
  }
}
