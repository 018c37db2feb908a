import type { Engine } from '../../engine.ts';
import type { Touch } from '../../events/events.ts';
import { TouchListener } from '../../events/listeners.ts';
import type { Affine } from '../../math/affine.ts';
import { clamp, intersectRects, lerp, type Point, type Size } from '../../math/geometry.ts';
import { swapRef } from '../../ref.ts';
import { Dirty } from '../../scene/dirty.ts';
import { Layer } from '../../scene/layer.ts';
import type { Node } from '../../scene/node.ts';
import type { SceneRenderer } from '../../scene/scene-renderer.ts';
import type { Task } from '../../time/scheduler.ts';
import { GestureArena } from '../gesture-arena.ts';
import { type ClippingContainer, containsPoint, drawClipped, isClippedAt } from '../hit-test.ts';
import { keepAlive } from '../keep-alive.ts';
import { tween } from '../tween.ts';
import { enableWheelScrolling } from './mouse-wheel.ts';
import { type Direction, type Limits, type Scrollable, Scroller } from './scroller.ts';

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The scroll view that is no widget: a window on any node, which two fingers can zoom. Its size is the window's. */
export class LayerScrollView extends Layer implements Scrollable, ClippingContainer {
  onScroll: ((view: LayerScrollView) => void) | undefined = undefined;
  onZoom: ((view: LayerScrollView) => void) | undefined = undefined;
  minZoom = 1;
  maxZoom = 1;
  readonly scroller: Scroller = new Scroller(this);

  private readonly listener = new TouchListener({
    began: (touch) => this.begin(touch),
    moved: (touch) => this.pinch(touch),
    ended: (touch) => this.lift(touch, true),
    cancelled: (touch) => this.lift(touch, false),
  });
  /** Retained apart from being a child, so that it outlives a script's `removeFromParent`. */
  private container!: Node;
  private fingers: Touch[] = [];
  /** Between two fingers, when it was last measured. */
  private gap = 0;
  private zooming: Task | undefined = undefined;

  constructor(engine: Engine, size: Size) {
    super(engine);
    this.size = size;
    this.content = new Layer(engine);
    this.clips = this.scroller.bounces = this.swallowsTouches = true;
    this.scroller.direction = 'both';
    engine.dispatcher.add(this.listener, this);
    enableWheelScrolling(this.scroller);
  }

  get content(): Node {
    return this.container;
  }
  set content(content: Node) {
    const previous = this.container as Node | undefined;
    if (content === previous) return;
    super.addChild(content);
    content.ignoresAnchor = false;
    content.setAnchor(0, 0);
    this.container = swapRef(previous, content);
    if (previous) super.removeChild(previous);
  }

  get direction(): Direction {
    return this.scroller.direction;
  }
  set direction(direction: Direction) {
    if (direction === this.scroller.direction) return;
    this.scroller.direction = direction;
    this.directionChanged();
  }

  protected directionChanged(): void {}

  /** Sets the window's size. */
  resizeView(size: Size): void {
    this.size = size;
  }

  get clips(): boolean {
    return this.isGroup;
  }
  set clips(clips: boolean) {
    this.isGroup = clips;
    this.invalidate(Dirty.Structure);
  }

  /** Turning it off cancels the touches that are down. */
  get touchEnabled(): boolean {
    return this.listener.enabled;
  }
  set touchEnabled(enabled: boolean) {
    this.listener.enabled = enabled;
    if (!enabled) this.dropFingers();
  }

  get swallowsTouches(): boolean {
    return this.listener.swallows;
  }
  set swallowsTouches(swallows: boolean) {
    this.listener.swallows = swallows;
  }

  get dragTarget(): Scroller | undefined {
    return this.touchEnabled ? this.scroller : undefined;
  }

  /** The offset at which the content's lower left corner meets the view's. */
  get maxOffset(): Point {
    const { anchorInPoints: anchor, scaleX, scaleY, ignoresAnchor } = this.container;
    return ignoresAnchor ? { x: 0, y: 0 } : { x: anchor.x * scaleX, y: anchor.y * scaleY };
  }

  /** The offset at which their upper right corners meet. */
  get minOffset(): Point {
    const [{ width, height, scaleX, scaleY }, { x, y }] = [this.container, this.maxOffset];
    return { x: x + this.width - width * scaleX, y: y + this.height - height * scaleY };
  }

  /** Content that is smaller than the view rests at its upper left. */
  get limits(): Limits {
    const { minOffset: min, maxOffset: max } = this;
    return { x: { min: Math.min(min.x, max.x), max: max.x }, y: { min: min.y, max: Math.max(min.y, max.y) } };
  }

  /** As in Cocos, a view that bounces may be put past its limits. */
  scrollTo(offset: Point, seconds = 0): void {
    const mayPass = this.scroller.bounces && Number.isFinite(offset.x + offset.y);
    const target = mayPass ? offset : this.scroller.limit(offset);
    if (seconds > 0) this.scroller.animateTo(target, seconds, false);
    else this.scroller.jumpTo(target);
  }

  contentMoved(): void {
    this.onScroll?.(this);
  }

  get zoom(): number {
    return this.container.scaleX;
  }

  /** Zooms about the middle of the view. */
  zoomTo(scale: number, seconds = 0): void {
    const [from, middle] = [this.zoom, { x: this.width / 2, y: this.height / 2 }];
    this.zooming?.cancel();
    this.zooming = tween(this, seconds, (done) => this.zoomAbout(middle, lerp(from, scale, done)));
  }

  /** @param pivot The point of the view's space that stays still. */
  private zoomAbout(pivot: Point, wanted: number): void {
    const { container, scroller } = keepAlive(this);
    const scale = clamp(wanted, this.minZoom, this.maxZoom);
    const ratio = scale / this.zoom;
    if (ratio === 1 || !(ratio > 0 && Number.isFinite(ratio))) return;
    container.setScale(scale);
    scroller.jumpTo(scroller.limit({ x: lerp(pivot.x, container.x, ratio), y: lerp(pivot.y, container.y, ratio) }));
    this.onZoom?.(this);
  }

  /** Whether any of a child of the content is in the view. */
  isInView(child: Node): boolean {
    const box = this.container.toParentTransform().bounds(child.boundingBox);
    const { width, height } = intersectRects(box, { x: 0, y: 0, ...this.size });
    return width > 0 && height > 0;
  }

  isReachableAt(point: Point): boolean {
    return this.shown && containsPoint(this, point) && !isClippedAt(this, point);
  }

  private begin(touch: Touch): boolean {
    if (!this.isReachableAt(touch.location)) return false;
    // The end of an earlier touch with this id may have been missed.
    this.fingers = [...this.fingers.filter(({ id }) => id !== touch.id).slice(-1), touch];
    this.gap = distance(this.fingers[0].location, touch.location);
    if (this.pinching) this.scroller.releaseTouch();
    else this.engine.service(GestureArena).offer(touch, this, { cancelPress: () => this.endPress(false) });
    this.endPress(false);
    if (this.fingers.length === 1) this.press(touch);
    return true;
  }

  private get pinching(): boolean {
    return this.fingers.length === 2 && this.minZoom < this.maxZoom;
  }

  /** Both fingers may have moved before the first event arrives, so the gap is remembered. */
  private pinch(touch: Touch): void {
    if (!this.pinching || !this.fingers.includes(touch)) return;
    const [a, b] = this.fingers.map((finger) => finger.location);
    const previous = this.gap;
    this.gap = distance(a, b);
    const pivot = this.fromWorld({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
    if (previous > 0) this.zoomAbout(pivot, (this.zoom * this.gap) / previous);
  }

  private lift(touch: Touch, ended: boolean): void {
    this.fingers = this.fingers.filter((finger) => finger !== touch);
    this.endPress(ended && this.isReachableAt(touch.location));
  }

  private dropFingers(): void {
    this.fingers = [];
    this.scroller.releaseTouch();
    this.endPress(false);
  }

  /** One finger has come down. `endPress` follows when it lifts or starts to drag, and may come at other times too. */
  protected press(_touch: Touch): void {}

  protected endPress(_tapped: boolean): void {}

  override exit(): void {
    this.dropFingers();
    super.exit();
  }

  override drawGroup(renderer: SceneRenderer, world: Affine): void {
    drawClipped(this, renderer, world);
  }

  override addChild(child: Node, localZ?: number): void {
    if (child === this.container) super.addChild(child, localZ);
    else this.container.addChild(child, localZ);
  }

  override removeChild(child: Node, cleanup?: boolean): void {
    if (child.parent === this) super.removeChild(child, cleanup);
    else this.container.removeChild(child, cleanup);
  }

  override removeAllChildren(cleanup?: boolean): void {
    this.container.removeAllChildren(cleanup);
  }

  protected override dispose(): void {
    super.dispose();
    this.container.release('its scroll view was destroyed');
  }
}
