import type { Engine } from '../../engine.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import { ListView, CENTER_ANCHOR } from './list-view.ts';
import { PageIndicator } from './page-indicator.ts';
import { type ScrollerEvent, ZERO } from './scroller.ts';

/** A flick of this many points a second turns the page, however short it is. */
const TURNING_SPEED = 500;

/** A list that rests with one item in the middle, and turns at most one at a flick. */
export class PageView extends ListView {
  /** Called when the view comes to rest on another page. */
  onTurn: ((view: PageView, event: 'turning') => void) | undefined = undefined;
  readonly indicator: PageIndicator = new PageIndicator(this);
  private restingPage = 0;

  constructor(engine: Engine) {
    super(engine);
    this.direction = 'horizontal';
    this.bars.visible = false;
    this.restyle({ magneticType: 'center' });
  }

  /** The index of the page nearest the middle; -1 when there is none. Setting it does not call `onTurn`. */
  get page(): number {
    const item = this.itemInView(CENTER_ANCHOR, CENTER_ANCHOR);
    return item ? this.items.indexOf(item) : -1;
  }
  set page(index: number) {
    const offset = this.offsetOfItem(index, CENTER_ANCHOR, CENTER_ANCHOR);
    if (!offset) return;
    this.restingPage = index;
    this.scroller.jumpTo(offset);
  }

  override removeAllChildren(cleanup?: boolean): void {
    this.restingPage = 0;
    super.removeAllChildren(cleanup);
  }

  protected override align(): void {
    this.page = this.restingPage = clamp(this.restingPage, 0, Math.max(0, this.items.length - 1));
  }

  override contentMoved(from: Point): void {
    const { held, moving } = this.scroller;
    // A jump is no turn, and neither is a change of layout, after which `align` finds the page again.
    if (!held && !moving && !this.layingOut) this.restingPage = this.page;
    super.contentMoved(from);
  }

  override snapTarget(velocity: Point): Point | undefined {
    const { axis } = this;
    const nearest = super.snapTarget(ZERO);
    const speed = velocity[axis];
    const towardsNearest = nearest && speed * (nearest[axis] - this.content[axis]) > 0;
    if (Math.abs(speed) < TURNING_SPEED || towardsNearest) return nearest;
    return this.stepTarget(Math.sign(axis === 'x' ? -speed : speed));
  }

  override handleScrollerEvent(event: ScrollerEvent): void {
    super.handleScrollerEvent(event);
    const { page, scroller } = this;
    if (scroller.held || scroller.moving || page === this.restingPage || page < 0) return;
    this.restingPage = page;
    this.onTurn?.(this, 'turning');
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    this.indicator.copyFrom(model.indicator);
    this.onTurn = model.onTurn;
  }
}
