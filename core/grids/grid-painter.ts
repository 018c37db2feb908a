import type { Engine } from '../engine.ts';
import { Affine } from '../math/affine.ts';
import { OPAQUE_WHITE } from '../math/color.ts';
import { clamp, type Rect } from '../math/geometry.ts';
import { swapRef } from '../ref.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import { Mesh } from '../render/mesh.ts';
import { unclippedPass } from '../render/pass.ts';
import { MAX_TARGET_SIDE, RenderTarget } from '../render/render-target.ts';
import type { Grid } from './grid.ts';

/** Nothing is drawn nearer to the eye than this. */
const NEAR_PLANE = 10;
const MAX_VERTICES = 1 << 16;
const TRANSPARENT = { r: 0, g: 0, b: 0, a: 0 };

/** The pixels of a picture that show the screen. One transparent pixel surrounds them, for the cells that lie off it. */
export const screenPart = ({ pixelWidth, pixelHeight }: RenderTarget): Rect => ({
  x: 1,
  y: 1,
  width: pixelWidth - 2,
  height: pixelHeight - 2,
});

/** Captures what is drawn on the screen, and shows it on a grid in perspective. */
export class GridPainter {
  private readonly mesh = new Mesh();
  private readonly identity = new Affine();
  private readonly corners = [0, 0, 0, 0];
  private target: RenderTarget | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  /** What `draw` draws, at the screen's own resolution. It lasts until the next capture. */
  capture(draw: () => void): RenderTarget {
    const { renderer, view } = this.engine;
    const { pass, cullRect } = renderer;
    const area = { x: 0, y: 0, ...view.designSize };
    const [width, height] = [view.viewport.width, view.viewport.height].map((side) =>
      clamp(Math.round(side * view.pixelRatio) + 2, 3, MAX_TARGET_SIDE),
    );
    let { target } = this;
    if (target?.pixelWidth !== width || target.pixelHeight !== height) {
      target = this.target = swapRef(target, new RenderTarget(width, height));
    }
    renderer.usePass(unclippedPass(target, screenPart(target), area), area);
    try {
      renderer.backend.clear(target, TRANSPARENT);
      draw();
    } finally {
      renderer.usePass(pass, cullRect);
    }
    return target;
  }

  paint(grid: Grid, picture: RenderTarget, color = OPAQUE_WHITE): void {
    const cells = Array.from({ length: grid.columns * grid.rows }, (_, cell) => cell);
    if (grid.sortsByDepth) {
      const depths = cells.map((cell) =>
        this.cornersOf(grid, cell).reduce((sum, at) => sum + grid.vertices[at + 2], 0),
      );
      cells.sort((a, b) => depths[a] - depths[b]);
    }
    const parts = this.partsFor(grid, cells);
    this.mesh.clear();
    for (const cell of cells) this.addCell(grid, this.cornersOf(grid, cell), parts, picture);
    this.engine.renderer.mesh(picture, BLEND_NORMAL, this.identity, this.mesh, color);
  }

  /** Frees the picture. */
  release(): void {
    this.target = swapRef(this.target, undefined);
  }

  private cornersOf(grid: Grid, cell: number): readonly number[] {
    const [column, row] = [Math.floor(cell / grid.rows), cell % grid.rows];
    for (let corner = 0; corner < 4; corner++) this.corners[corner] = grid.offsetOf(column, row, corner);
    return this.corners;
  }

  /** How much larger a point looks for standing out of the screen. */
  private zoomAt(z: number): number {
    const eye = this.engine.view.eyeDistance;
    return eye / Math.max(eye - z, NEAR_PLANE);
  }

  /**
   * A mesh is textured without perspective, which is off by a quarter of a cell's length times the change of zoom across
   * it. Cutting each side into this many parts divides that by their square, and leaves under half a point.
   */
  private partsFor(grid: Grid, cells: readonly number[]): number {
    let change = 0;
    for (const cell of cells) {
      let [near, far] = [-Infinity, Infinity];
      for (const at of this.cornersOf(grid, cell)) {
        near = Math.max(near, grid.vertices[at + 2]);
        far = Math.min(far, grid.vertices[at + 2]);
      }
      change = Math.max(change, this.zoomAt(near) - this.zoomAt(far));
    }
    const wanted = Math.ceil(Math.sqrt((change * Math.hypot(grid.step.x, grid.step.y)) / 2));
    return Math.max(1, Math.min(wanted || 1, Math.floor(Math.sqrt(MAX_VERTICES / cells.length)) - 1));
  }

  private addCell(
    { vertices, sources, flipped }: Grid,
    corners: readonly number[],
    parts: number,
    picture: RenderTarget,
  ): void {
    const { mesh } = this;
    const { pixelWidth, pixelHeight } = picture;
    const { width, height } = this.engine.view.designSize;
    for (let across = 0; across <= parts; across++) {
      for (let up = 0; up <= parts; up++) {
        const [s, t] = [across / parts, up / parts];
        const zoom = this.zoomAt(within(vertices, corners, 2, s, t));
        const [u, v] = [within(sources, corners, 0, s, t) / width, within(sources, corners, 1, s, t) / height];
        const at = mesh.addVertex(
          width / 2 + (within(vertices, corners, 0, s, t) - width / 2) * zoom,
          height / 2 + (within(vertices, corners, 1, s, t) - height / 2) * zoom,
          (1 + u * (pixelWidth - 2)) / pixelWidth,
          (1 + (flipped ? 1 - v : v) * (pixelHeight - 2)) / pixelHeight,
        );
        if (across === 0 || up === 0) continue;
        const left = at - parts - 1;
        mesh.addTriangle(left - 1, at - 1, left);
        mesh.addTriangle(at - 1, at, left);
      }
    }
  }
}

/** One coordinate of a point in a cell, which is two flat triangles that meet along its falling diagonal. */
function within(values: Float32Array, corners: readonly number[], axis: number, s: number, t: number): number {
  const lowerRight = values[corners[1] + axis];
  const upperLeft = values[corners[2] + axis];
  if (s + t <= 1) return (1 - s - t) * values[corners[0] + axis] + s * lowerRight + t * upperLeft;
  return (s + t - 1) * values[corners[3] + axis] + (1 - t) * lowerRight + (1 - s) * upperLeft;
}
