import type { Engine } from '../../engine.ts';
import type { Touch } from '../../events/events.ts';
import { TouchListener } from '../../events/listeners.ts';
import type { Point } from '../../math/geometry.ts';
import { Layer } from '../../scene/layer.ts';
import { containsPoint, isClippedAt } from '../hit-test.ts';
import { MenuItem } from './menu-item.ts';

/** A layer of items, with its origin at the middle of the screen. It follows one finger at a time. */
export class Menu extends Layer {
  enabled = true;
  private touch: Touch | undefined = undefined;
  private selection: MenuItem | undefined = undefined;

  constructor(engine: Engine) {
    super(engine);
    this.setPosition(this.width / 2, this.height / 2);
    this.cascadesColor = this.cascadesOpacity = true;
    const listener = new TouchListener({
      began: (touch) => this.begin(touch),
      moved: (touch) => {
        if (touch === this.touch) this.select(this.itemAt(touch.location));
      },
      ended: (touch) => this.releaseTouch(touch)?.activate(),
      cancelled: (touch) => void this.releaseTouch(touch),
    });
    listener.swallows = true;
    engine.dispatcher.add(listener, this);
  }

  private begin(touch: Touch): boolean {
    // The end of an earlier touch with this id may have been missed.
    const isFree = !this.touch || this.touch.id === touch.id;
    const item = isFree && this.enabled && this.shown ? this.itemAt(touch.location) : undefined;
    if (!item) return false;
    this.touch = touch;
    this.select(item);
    return true;
  }

  private itemAt(point: Point): MenuItem | undefined {
    const item = this.children.find(
      (child): child is MenuItem =>
        child instanceof MenuItem && child.visible && child.enabled && containsPoint(child, point),
    );
    return item && !isClippedAt(item, point) ? item : undefined;
  }

  private select(item: MenuItem | undefined): void {
    if (this.selection && this.selection !== item && !this.selection.dead) this.selection.selected = false;
    this.selection = item;
    if (item) item.selected = true;
  }

  /** Gives the item that the finger was on. */
  private releaseTouch(touch: Touch | undefined): MenuItem | undefined {
    if (touch !== this.touch) return undefined;
    const { selection } = this;
    this.touch = undefined;
    this.select(undefined);
    return selection?.parent === this ? selection : undefined;
  }

  override exit(): void {
    this.releaseTouch(this.touch);
    super.exit();
  }
}
