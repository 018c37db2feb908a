import type { SpriteFrame } from '../assets/sprite-frame.ts';
import type { Affine } from '../math/affine.ts';
import { type Edges, lerp } from '../math/geometry.ts';
import type { Blend } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';

/** Draws a frame's `triangles`, with its stored part at these edges. Each is a quad whose last corner is repeated. */
export function drawTriangles(
  renderer: Renderer,
  { texture, uv, triangles = [] }: SpriteFrame,
  blend: Blend,
  world: Affine,
  { left, bottom, right, top }: Edges,
  color: number,
): void {
  if (!renderer.isInView(world, { x: left, y: bottom, width: right - left, height: top - bottom })) return;
  const { batch } = renderer;
  const { a, b, c, d, tx, ty } = world;
  let at = batch.reserve(texture, blend, triangles.length / 3);
  for (let corner = 0; corner < triangles.length; corner++) {
    const { x: across, y: up } = triangles[corner];
    const x = lerp(left, right, across);
    const y = lerp(bottom, top, up);
    const u = uv[0] + across * (uv[2] - uv[0]) + up * (uv[6] - uv[0]);
    const v = uv[1] + across * (uv[3] - uv[1]) + up * (uv[7] - uv[1]);
    for (let copies = corner % 3 === 2 ? 2 : 1; copies > 0; copies--) {
      at = batch.vertex(at, a * x + c * y + tx, b * x + d * y + ty, u, v, color);
    }
  }
}
