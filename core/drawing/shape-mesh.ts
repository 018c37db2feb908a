import type { Affine } from '../math/affine.ts';
import { Bounds } from '../math/bounds.ts';
import { packColor } from '../math/color.ts';
import type { Point } from '../math/geometry.ts';
import type { Blend } from '../render/blend.ts';
import { Mesh } from '../render/mesh.ts';
import { pixelSize } from '../render/pass.ts';
import type { Renderer } from '../render/renderer.ts';

/** A point on a shape's edge, which lies `offset` times the vector (`nx`, `ny`) away from (`x`, `y`). */
export interface EdgePoint extends Point {
  readonly nx: number;
  readonly ny: number;
  readonly offset: number;
}

/** Where a vertex lies from its edge point, in device pixels. A smooth edge fades from `Inside` to `Outside`. */
export const Side = { Inside: -0.5, On: 0, Outside: 0.5 } as const;

/** A vertex's index, the five numbers of its edge point, and its side. */
const EDGE_LENGTH = 7;

/** Coloured triangles in a node's space. Edges are placed as it is drawn, so they stay a pixel soft at any scale. */
export class ShapeMesh {
  /** How far an edge lies from its point, at most. */
  maxOffset = 0;
  private readonly mesh = new Mesh();
  /** The vertices whose positions depend on the scale. */
  private readonly edges: number[] = [];
  private bounds = new Bounds();

  clear(): void {
    this.mesh.clear();
    this.edges.length = this.maxOffset = 0;
    this.bounds = new Bounds();
  }

  /** Returns the index of the new vertex. */
  addVertex({ x, y }: Point, color: number): number {
    this.bounds.add(x, y);
    return this.mesh.addVertex(x, y, 0.5, 0.5, color);
  }

  addEdgeVertex(point: EdgePoint, side: number, color: number): number {
    const { x, y, nx, ny, offset } = point;
    const index = this.addVertex(point, color);
    if (nx !== 0 || ny !== 0) this.edges.push(index, x, y, nx, ny, offset, side);
    const distance = offset * (Math.abs(nx) + Math.abs(ny));
    if (distance > this.maxOffset) this.maxOffset = distance;
    return index;
  }

  addTriangle(first: number, second: number, third: number): void {
    this.mesh.addTriangle(first, second, third);
  }

  addQuad(first: number, second: number, third: number, fourth: number): void {
    this.mesh.addTriangle(first, second, third);
    this.mesh.addTriangle(first, third, fourth);
  }

  addTo(bounds: Bounds): void {
    if (this.mesh.indexCount > 0) bounds.addRect(this.bounds.rect(this.maxOffset));
  }

  /**
   * @param opacity From 0 to 255.
   * @param fixedScale With one, an edge point's offset is in the world's units times this, whatever the node's scale.
   */
  draw(renderer: Renderer, world: Affine, blend: Blend, opacity: number, fixedScale?: number): void {
    if (this.mesh.indexCount === 0 || !this.isInView(renderer, world, fixedScale)) return;
    const { batch, pass, white } = renderer;
    // A mask has no soft edges.
    this.placeEdges(world, pass.written ? 0 : pixelSize(pass), fixedScale);
    batch.addMesh(white.texture, blend, world, this.mesh, packColor(255, 255, 255, opacity));
  }

  private placeEdges({ a, b, c, d }: Affine, pixel: number, fixedScale: number | undefined): void {
    const { edges } = this;
    const { positions } = this.mesh;
    for (let at = 0; at < edges.length; at += EDGE_LENGTH) {
      const nx = edges[at + 3];
      const ny = edges[at + 4];
      const wx = a * nx + c * ny;
      const wy = b * nx + d * ny;
      const stretch = Math.sqrt((wx * wx + wy * wy) / (nx * nx + ny * ny));
      // Nothing is drawn thinner than a pixel.
      const inWorld = Math.max(edges[at + 5] * (fixedScale ?? stretch), pixel / 2) + edges[at + 6] * pixel;
      const out = 2 * (edges[at] | 0);
      positions[out] = edges[at + 1] + (nx * inWorld) / stretch;
      positions[out + 1] = edges[at + 2] + (ny * inWorld) / stretch;
    }
  }

  private isInView(renderer: Renderer, world: Affine, fixedScale: number | undefined): boolean {
    const { a, b, c, d } = world;
    // The node's scale is at least this in every direction.
    const scale = Math.abs(a * d - b * c) / Math.sqrt(a * a + b * b + c * c + d * d);
    if (!(scale > 0)) return false;
    const margin = fixedScale === undefined ? this.maxOffset : (this.maxOffset * fixedScale) / scale;
    return renderer.isInView(world, this.bounds.rect(margin));
  }
}
