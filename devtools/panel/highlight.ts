import type { Point } from '../../core/math/geometry.ts';
import type { Node } from '../../core/scene/node.ts';
import { el, setText } from './dom.ts';
import type { CanvasCoordinates } from './canvas-coordinates.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Outlines a node's box and marks its anchor. It is part of the page, so the game's pixels and counts stay as they are. */
export class Highlight {
  readonly element = el('div', { className: 'highlight', hidden: true });
  private readonly box = document.createElementNS(SVG, 'polygon');
  private readonly anchor = document.createElementNS(SVG, 'circle');
  private readonly caption = el('span');
  private request = 0;

  constructor(
    private readonly coordinates: CanvasCoordinates,
    private readonly nameOf: (node: Node) => string,
  ) {
    const picture = document.createElementNS(SVG, 'svg');
    this.anchor.setAttribute('r', '3.5');
    picture.append(this.box, this.anchor);
    this.element.append(picture, this.caption);
  }

  /** Follows a node as it moves, until it dies or another is given. */
  follow(node: Node | undefined): void {
    cancelAnimationFrame(this.request);
    this.element.hidden = !node?.running;
    if (!node || node.dead) return;
    this.request = requestAnimationFrame(() => this.follow(node));
    if (!node.running) return;
    const world = node.toWorldTransform();
    const { width, height } = node;
    const at = (x: number, y: number): Point => {
      const point = this.coordinates.toPage(world.apply({ x, y }));
      return Number.isFinite(point.x + point.y) ? point : { x: 0, y: 0 };
    };
    const corners = [at(0, 0), at(width, 0), at(width, height), at(0, height)];
    const anchor = at(node.anchorInPoints.x, node.anchorInPoints.y);
    this.box.setAttribute('points', corners.map(({ x, y }) => `${x},${y}`).join(' '));
    this.anchor.setAttribute('cx', String(anchor.x));
    this.anchor.setAttribute('cy', String(anchor.y));
    setText(this.caption, `${this.nameOf(node)}  ${Math.round(width)} × ${Math.round(height)}`);
    const [left, top] = [Math.min(...corners.map(({ x }) => x)), Math.min(...corners.map(({ y }) => y))];
    const room = this.element.clientWidth - this.caption.offsetWidth;
    this.caption.style.translate = `${Math.max(0, Math.min(left, room))}px ${Math.max(0, top - 22)}px`;
  }
}
