/** What a slot can show. */

/** Points that follow bones. A weighted vertex is the weighted sum of several points, each in the space of a bone. */
export class Vertices {
  /** The farthest that a deform key moves a point. */
  maxDeform = 0;

  /** @param points An x and a y each. Without weights, each is a vertex in the space of the slot's bone. */
  constructor(
    readonly points: Float32Array,
    readonly weights?: Weights,
  ) {}

  get count(): number {
    return this.weights ? this.weights.ends.length : this.points.length >> 1;
  }
}

export interface Weights {
  /** For each vertex, the point after its last. */
  readonly ends: Int32Array;
  // For each point.
  readonly bones: Uint16Array;
  readonly shares: Float32Array;
}

/** Red, green, blue and alpha, from 0 to 1. */
export type Rgba = readonly number[];

/** A rectangle of an image, with its centre at `x` and `y` in the space of the slot's bone. */
export interface RegionShape {
  readonly kind: 'region';
  /** The name of its region in the atlas. */
  readonly path: string;
  readonly color: Rgba;
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly width: number;
  readonly height: number;
}

export interface MeshShape {
  readonly kind: 'mesh';
  readonly path: string;
  readonly color: Rgba;
  readonly vertices: Vertices;
  /** As fractions of the image before it was packed, from its upper left. */
  readonly uvs: Float32Array;
  readonly triangles: Uint16Array;
}

/** Cubic curves. Each knot has three vertices: the handle before it, itself, and the handle after it. */
export interface PathShape {
  readonly kind: 'path';
  readonly vertices: Vertices;
  readonly closed: boolean;
  readonly constantSpeed: boolean;
  /** The distance to the end of each curve, in the setup pose. */
  readonly lengths: Float32Array;
}

export interface ClippingShape {
  readonly kind: 'clipping';
  readonly vertices: Vertices;
  /** The last slot that it clips. */
  readonly endSlot: number;
}

/** Not drawn: a game asks where it is. */
export interface MarkerShape {
  readonly kind: 'boundingBox' | 'point';
  readonly vertices: Vertices;
}

export type Shape = RegionShape | MeshShape | PathShape | ClippingShape | MarkerShape;

export interface Attachment {
  /** In `SkeletonData.attachments`. */
  readonly index: number;
  readonly slot: number;
  readonly placeholder: number;
  /** The name of that placeholder. */
  readonly name: string;
  readonly shape: Shape;
  /** The index of the attachment whose deform keys move it too: a linked mesh's parent, or else its own. */
  readonly deformedLike: number;
}
