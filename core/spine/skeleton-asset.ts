import type { Size } from '../math/geometry.ts';
import { type AttachmentImage, imagesOf } from './attachment-images.ts';
import type { Atlas } from './read/atlas.ts';
import type { SkeletonData } from './skeleton-data.ts';
import { SkeletonReach } from './skeleton-reach.ts';
import { Solver } from './solve/solver.ts';
import { TrackMixer } from './track-mixer.ts';

export interface SkeletonFiles {
  // Full paths.
  readonly skeleton: string;
  readonly atlas: string;
  /** The atlas's folder as the script named it. An update may put a new page in an earlier search path. */
  readonly folder: string;
}

/** A skeleton with its atlas: all that its nodes share. It has no textures, so keeping it keeps no image in memory. */
export class SkeletonAsset {
  /** By attachment. */
  readonly images: readonly (AttachmentImage | undefined)[];
  readonly reach: SkeletonReach;
  readonly solver: Solver;
  readonly mixer: TrackMixer;

  constructor(
    readonly files: SkeletonFiles,
    readonly data: SkeletonData,
    readonly atlas: Atlas,
    readonly pageSizes: readonly Size[],
  ) {
    this.images = imagesOf(data, atlas, pageSizes);
    this.reach = new SkeletonReach(data, this.images);
    this.solver = new Solver(data);
    this.mixer = new TrackMixer(data);
  }
}
