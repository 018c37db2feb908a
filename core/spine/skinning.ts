import type { Vertices, Weights } from './attachments.ts';
import type { Skeleton } from './skeleton.ts';
import { matrixAt } from './solve/bone-space.ts';

/** Places attachments' vertices in the skeleton's space. */
export class Skinner {
  /** The x and y of each vertex that was placed last. It may be longer, and a later call may replace it. */
  positions = new Float32Array(0);
  private deformed = new Float32Array(0);

  /** @param vertices Those of what the slot shows. */
  place(skeleton: Skeleton, world: Float64Array, slot: number, vertices: Vertices): Float32Array {
    const deform = skeleton.pose.deforms[slot];
    let { points } = vertices;
    if (deform !== undefined && !deform.isEmpty) {
      if (this.deformed.length < points.length) this.deformed = new Float32Array(2 * points.length);
      this.deformed.set(points);
      deform.addTo((points = this.deformed));
    }
    return this.placePoints(world, skeleton.data.slots[slot].bone, vertices, points);
  }

  /** As `place`, with the points given. */
  placePoints(world: Float64Array, bone: number, vertices: Vertices, points = vertices.points): Float32Array {
    const { length } = vertices.points;
    if (this.positions.length < length) this.positions = new Float32Array(2 * length);
    if (vertices.weights) placeWeighted(world, vertices.weights, points, this.positions);
    else placeRigid(world, matrixAt(bone), points, length, this.positions);
    return this.positions;
  }
}

function placeRigid(world: Float64Array, at: number, points: Float32Array, length: number, out: Float32Array): void {
  const a = world[at];
  const b = world[at + 1];
  const c = world[at + 2];
  const d = world[at + 3];
  const tx = world[at + 4];
  const ty = world[at + 5];
  for (let i = 0; i < length; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    out[i] = a * x + c * y + tx;
    out[i + 1] = b * x + d * y + ty;
  }
}

function placeWeighted(world: Float64Array, weights: Weights, points: Float32Array, out: Float32Array): void {
  const { ends, bones, shares } = weights;
  for (let vertex = 0, point = 0; vertex < ends.length; vertex++) {
    let sumX = 0;
    let sumY = 0;
    for (const end = ends[vertex]; point < end; point++) {
      const at = matrixAt(bones[point]);
      const x = points[2 * point];
      const y = points[2 * point + 1];
      const share = shares[point];
      sumX += (world[at] * x + world[at + 2] * y + world[at + 4]) * share;
      sumY += (world[at + 1] * x + world[at + 3] * y + world[at + 5]) * share;
    }
    out[2 * vertex] = sumX;
    out[2 * vertex + 1] = sumY;
  }
}
