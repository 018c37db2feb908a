import type { Engine } from '../../engine.ts';
import { clamp, type Point } from '../../math/geometry.ts';
import type { Widget } from '../widget.ts';
import { CENTER_ANCHOR, ListView } from './list-view.ts';
import { PageIndicator } from './page-indicator.ts';
import type { ScrollEvent } from './scroll-view.ts';
import { flatten, lengthOf, minus } from './scrolling.ts';

/** A flick of this many points a second turns the page, however short it is. */
const TURNING_SPEED = 500;

/** A list whose items all take its size. It rests on one, and turns at most one at a flick. */
export class PageView extends ListView {
  /** Called when an automatic scroll ends on another page than the one that was last touched. */
  onTurn: ((view: PageView, event: 'turning') => void) | undefined = undefined;
  readonly indicator: PageIndicator = new PageIndicator(this);
  private current = -1;
  private touchedPage = -1;
  /** From a touch until the page has turned. */
  private awaitsTurn = false;

  constructor(engine: Engine) {
    super(engine);
    this.direction = 'horizontal';
    this.magneticType = 'center';
    this.bars.visible = false;
    this.stopEpsilon = 0.001;
  }

  /** The index of the page that is nearest the middle now; -1 when there is none. */
  get middlePage(): number {
    return this.indexInView(CENTER_ANCHOR, CENTER_ANCHOR);
  }

  /** As in Cocos, it is worked out when the content moves, and while a layout is due. Setting it jumps. */
  get page(): number {
    if (this.itemsNeedLayout) this.current = this.middlePage;
    return this.current;
  }
  set page(index: number) {
    this.jumpToItem(index);
  }

  /** Lays the pages out, and gives them. */
  pages(): readonly Widget[] {
    this.requestLayout();
    this.layOut();
    return this.items;
  }

  /** @param seconds Below zero for `scrollSeconds`. */
  scrollToPage(index: number, seconds?: number): void {
    this.layOut();
    this.scrollToItem(index, CENTER_ANCHOR, CENTER_ANCHOR, seconds);
  }

  protected override prepareItem(item: Widget, index: number): void {
    item.size = this.size;
    super.prepareItem(item, index);
  }

  protected override updateLayout(): void {
    const due = this.itemsNeedLayout;
    super.updateLayout();
    if (due && this.indicator.visible) this.current = this.middlePage;
  }

  protected override moveBy(by: Point, bouncesBack: boolean): void {
    super.moveBy(by, bouncesBack);
    this.current = this.middlePage;
  }

  protected override press(): void {
    super.press();
    if (!this.awaitsTurn) this.touchedPage = this.current = this.middlePage;
    this.awaitsTurn = true;
  }

  protected override settle(): void {
    const velocity = flatten(this.flick.velocity, this.direction);
    const shown: Widget | undefined = this.items[this.current];
    if (!shown || lengthOf(velocity) < TURNING_SPEED) return this.snap();
    const toShown = minus(this.offsetOf(shown, CENTER_ANCHOR, CENTER_ANCHOR), this.offset);
    if (velocity.x * toShown.x > 0 || velocity.y * toShown.y > 0) return this.snap();
    this.current = clamp(this.current + (velocity.x < 0 || velocity.y > 0 ? 1 : -1), 0, this.items.length - 1);
    this.scrollToPage(this.current);
  }

  protected override send(event: ScrollEvent): void {
    super.send(event);
    if (event !== 'autoscrollEnded' || this.touchedPage === this.current || !this.onTurn) return;
    this.onTurn(this.engine.pool.hold(this), 'turning');
    this.awaitsTurn = false;
  }

  protected override copyFrom(model: this): void {
    super.copyFrom(model);
    this.indicator.copyFrom(model.indicator);
    this.onTurn = model.onTurn;
  }
}
