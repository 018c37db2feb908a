import type { Engine } from '../../engine.ts';
import type { Edges, Point, Size } from '../../math/geometry.ts';
import type { Node } from '../../scene/node.ts';
import { type LayoutType, Layout } from '../layout/layout.ts';
import { ZERO } from './scrolling.ts';

/** A panel whose children live in a larger one, which can be moved behind it. */
export abstract class ScrollContainer extends Layout {
  /** The real parent of the children. */
  readonly content = new Layout(this.engine);

  constructor(engine: Engine) {
    super(engine);
    this.clips = this.content.cascadesColor = this.content.cascadesOpacity = true;
    this.content.tag = 1;
    this.addProtectedChild(this.content, 1);
  }

  /** The position of the content. */
  get offset(): Point {
    return { x: this.content.x, y: this.content.y };
  }
  set offset({ x, y }: Point) {
    // Adding zero turns -0, which Lua would print as such, into 0.
    if ((x === this.content.x && y === this.content.y) || !Number.isFinite(x + y)) return;
    this.content.setPosition(x + 0, y + 0);
    this.contentMoved();
  }

  protected abstract contentMoved(): void;

  /** It is never less than the view's size. Setting it goes back to the upper left. */
  get innerSize(): Size {
    return this.content.size;
  }
  set innerSize({ width, height }: Size) {
    const { content } = this;
    content.setSize(Math.max(width, this.width), Math.max(height, this.height));
    const anchor = content.anchorInPoints;
    this.offset = { x: anchor.x, y: this.height - content.height + anchor.y };
  }

  /** The box that the content must cover. */
  protected get bounds(): Edges {
    return { left: 0, bottom: 0, right: this.width, top: this.height };
  }

  /** The move that would bring the content back within its ends, after it has moved a further `ahead`. */
  overshoot(ahead = ZERO): Point {
    const [{ x, y, width, height }, { left, bottom, right, top }] = [this.content.boundingBox, this.bounds];
    const [low, high] = [
      { x: x + ahead.x, y: y + ahead.y },
      { x: x + width + ahead.x, y: y + height + ahead.y },
    ];
    const back = (length: number): number => (Math.abs(length) <= 1e-4 ? 0 : length);
    return {
      x: back(low.x > left ? left - low.x : Math.max(0, right - high.x)),
      y: back(high.y < top ? top - high.y : Math.min(0, bottom - low.y)),
    };
  }

  /** How far it is scrolled from the left and from the top, each from 0 to 100. */
  get percent(): Point {
    const { x, y, width, height } = this.content;
    const [across, down] = [this.width - width, this.height - height];
    return { x: across && (100 * x) / across + 0, y: down && 100 * (1 - y / down) };
  }

  /** The offset at these percentages. An absent one stays as it is. */
  protected offsetAt(percent: Partial<Point>): Point {
    const { x, y, width, height } = this.content;
    return {
      x: percent.x === undefined ? x : ((this.width - width) * percent.x) / 100,
      y: percent.y === undefined ? y : (this.height - height) * (1 - percent.y / 100),
    };
  }

  protected override sizeChanged(): void {
    super.sizeChanged();
    const { content } = this;
    content.setSize(Math.max(content.width, this.width), Math.max(content.height, this.height));
    this.offset = { x: 0, y: this.height - content.height };
  }

  override get layoutType(): LayoutType {
    return this.content.layoutType;
  }
  override set layoutType(layoutType: LayoutType) {
    this.content.layoutType = layoutType;
  }

  protected override updateLayout(): void {}

  override get children(): Node[] {
    return this.content.children;
  }

  override get childCount(): number {
    return this.content.childCount;
  }

  override findChild(matches: (child: Node) => boolean): Node | undefined {
    return this.content.findChild(matches);
  }

  override addChild(child: Node, localZ?: number): void {
    this.content.addChild(child, localZ);
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    this.content.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup?: boolean): void {
    this.content.removeAllChildren(cleanup);
  }

  /** The view does not work without its content. */
  override removeProtectedChild(child: Node, cleanup?: boolean): void {
    if (child !== this.content) super.removeProtectedChild(child, cleanup);
  }
}
