import type { Point, Rect } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';

/** The CSS that lays an element of the page over a rectangle of a node, however the node and the canvas are placed. */
export function placementStyle(canvas: HTMLCanvasElement, node: Node, { x, y, width, height }: Rect): string {
  const frame = canvas.getBoundingClientRect();
  const zoom = frame.width / (canvas.offsetWidth || frame.width) || 1;
  const world = node.toWorldTransform();
  const onPage = (point: Point): Point => {
    const inFrame = node.engine.view.toFrame(world.apply(point));
    return {
      x: frame.left + (inFrame.x + canvas.clientLeft) * zoom,
      y: frame.top + (inFrame.y + canvas.clientTop) * zoom,
    };
  };
  const top = y + height;
  const [origin, across, down] = [onPage({ x, y: top }), onPage({ x: x + 1, y: top }), onPage({ x, y: top - 1 })];
  const matrix = [across.x - origin.x, across.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y];
  return `position:fixed;left:0;top:0;transform-origin:0 0;width:${width}px;height:${height}px;transform:matrix(${matrix.join()})`;
}
