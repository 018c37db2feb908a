import type { SpriteFrame } from '../assets/sprite-frame.ts';
import { Affine } from '../math/affine.ts';
import type { Edges, Point } from '../math/geometry.ts';
import type { Blend } from '../render/blend.ts';
import { Mesh } from '../render/mesh.ts';
import type { Renderer } from '../render/renderer.ts';

interface Polygon {
  /** What the mesh was built from. A frame replaces these arrays when it changes. */
  readonly triangles: SpriteFrame['triangles'];
  readonly uv: Float32Array;
  /** In the unit square. */
  readonly mesh: Mesh;
}

/** The meshes of the frames that were packed as polygons. All sprites that show a frame share its mesh. */
export class PolygonMeshes {
  private readonly polygons = new WeakMap<SpriteFrame, Polygon>();
  private readonly unitToWorld = new Affine();

  /** Draws a frame's `triangles`, with its stored part at these edges. */
  draw(renderer: Renderer, frame: SpriteFrame, blend: Blend, world: Affine, edges: Edges, color: number): void {
    const { unitToWorld: out } = this;
    const { a, b, c, d, tx, ty } = world;
    const { left, bottom, right, top } = edges;
    out.a = a * (right - left);
    out.b = b * (right - left);
    out.c = c * (top - bottom);
    out.d = d * (top - bottom);
    out.tx = a * left + c * bottom + tx;
    out.ty = b * left + d * bottom + ty;
    renderer.mesh(frame.texture, blend, out, this.meshOf(frame), color);
  }

  private meshOf(frame: SpriteFrame): Mesh {
    const { triangles, uv } = frame;
    const known = this.polygons.get(frame);
    if (known?.uv === uv && known.triangles === triangles) return known.mesh;
    const mesh = buildMesh(triangles ?? [], uv);
    this.polygons.set(frame, { triangles, uv, mesh });
    return mesh;
  }
}

function buildMesh(corners: readonly Point[], uv: Float32Array): Mesh {
  const mesh = new Mesh();
  const vertices = new Map<string, number>();
  const indices = corners.map(({ x, y }) => {
    const key = `${x},${y}`;
    const u = uv[0] + x * (uv[2] - uv[0]) + y * (uv[6] - uv[0]);
    const v = uv[1] + x * (uv[3] - uv[1]) + y * (uv[7] - uv[1]);
    const index = vertices.get(key) ?? mesh.addVertex(x, y, u, v);
    vertices.set(key, index);
    return index;
  });
  for (let at = 0; at < indices.length; at += 3) mesh.addTriangle(indices[at], indices[at + 1], indices[at + 2]);
  return mesh;
}
