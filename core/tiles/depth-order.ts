import { Affine } from '../math/affine.ts';
import { Depths } from '../scene/depths.ts';
import type { Node } from '../scene/node.ts';
import type { SceneRenderer } from '../scene/scene-renderer.ts';
import { TileLayer } from './tile-layer.ts';

/**
 * Draws a map's tiles and descendants from the farthest to the nearest, which gives the picture of Cocos's depth test.
 * Equals keep the order of the tree. Without that test, a node's depth is its global Z, as in a `ccexp` map.
 */
export function drawByDepth(map: Node, renderer: SceneRenderer, mapWorld: Affine): void {
  const depths = map.engine.service(Depths);
  const draws: [depth: number, draw: () => void][] = [];

  function gather(node: Node, parentWorld: Affine, parentDepth: number): void {
    if (!node.visible) return;
    const depth = depths.isTested ? parentDepth + depths.get(node) : node.globalZ;
    if (node.turnedAxes || (node.isGroup && !(node instanceof TileLayer))) {
      draws.push([depth, () => renderer.drawNode(node, parentWorld)]);
      return;
    }
    node.layoutIfNeeded();
    const world = node.computeWorld(parentWorld, new Affine());
    const { drawList } = node;
    for (const child of drawList) if (child.localZ < 0) gather(child, world, depth);
    if (node instanceof TileLayer) node.eachDepth(renderer, world, (own, draw) => draws.push([depth + own, draw]));
    else draws.push([depth, () => node.dead || renderer.drawAlone(node, world)]);
    for (const child of drawList) if (child.localZ >= 0) gather(child, world, depth);
  }

  for (const child of map.drawList) gather(child, mapWorld, 0);
  for (const [, draw] of draws.sort(([a], [b]) => a - b)) draw();
}
