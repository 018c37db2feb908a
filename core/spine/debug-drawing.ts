import { ShapeMesh } from '../drawing/shape-mesh.ts';
import { fillSquare, stroke } from '../drawing/shapes.ts';
import type { Affine } from '../math/affine.ts';
import type { ColorAlpha } from '../math/color.ts';
import type { Point } from '../math/geometry.ts';
import { BLEND_NORMAL } from '../render/blend.ts';
import type { Renderer } from '../render/renderer.ts';
import { boundsOf, pointsOf, shownImages } from './skeleton-geometry.ts';
import type { LoadedSkeleton } from './skeleton-painter.ts';
import type { Skinner } from './skinning.ts';
import { matrixAt } from './solve/bone-space.ts';

const RED = { r: 255, g: 0, b: 0, a: 255 };
const GREEN = { r: 0, g: 255, b: 0, a: 255 };
const BLUE = { r: 0, g: 0, b: 255, a: 255 };

/** What is outlined over a skeleton. */
export interface DebugParts {
  readonly debugBones: boolean;
  readonly debugSlots: boolean;
  readonly debugMeshes: boolean;
  readonly debugBounds: boolean;
}

export function drawDebug(
  renderer: Renderer,
  world: Affine,
  loaded: LoadedSkeleton,
  parts: DebugParts,
  skinner: Skinner,
): void {
  const mesh = new ShapeMesh();
  const outline = (points: Point[], color: ColorAlpha): void => stroke(mesh, points, true, 0.5, color);
  for (const attachment of shownImages(loaded)) {
    const { shape } = attachment;
    const points = pointsOf(loaded, attachment, skinner);
    if (shape.kind === 'region' && parts.debugSlots) outline(points, BLUE);
    if (shape.kind !== 'mesh' || !parts.debugMeshes) continue;
    const corners = [...shape.triangles].map((vertex) => points[vertex]);
    for (let at = 0; at < corners.length; at += 3) outline(corners.slice(at, at + 3), BLUE);
  }
  if (parts.debugBounds) {
    const { x, y, width, height } = boundsOf(loaded, skinner);
    const [right, top] = [x + width, y + height];
    outline(
      [
        { x, y },
        { x: right, y },
        { x: right, y: top },
        { x, y: top },
      ],
      GREEN,
    );
  }
  const { skeleton, scale } = loaded;
  skeleton.data.bones.forEach(({ length }, bone) => {
    if (!parts.debugBones || !skeleton.updateOrder.active[bone]) return;
    const [a, b, , , x, y] = skeleton.world.slice(matrixAt(bone), matrixAt(bone + 1)).map((each) => each * scale);
    stroke(
      mesh,
      [
        { x, y },
        { x: x + a * length, y: y + b * length },
      ],
      false,
      1,
      RED,
    );
    fillSquare(mesh, { x, y }, 4, bone === 0 ? BLUE : GREEN);
  });
  mesh.draw(renderer, world, BLEND_NORMAL, 255, 1);
}
