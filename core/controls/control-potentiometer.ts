import type { ProgressTimer } from '../effects/progress-timer.ts';
import type { Touch } from '../events/events.ts';
import { WHITE } from '../math/color.ts';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import type { Sprite } from '../scene/sprite.ts';
import { shortestAngle } from '../actions/rotate.ts';
import { PRESSED_COLOR } from './control.ts';
import { RangeControl } from './range-control.ts';

export const distanceBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** In degrees, clockwise from straight up. */
export const bearing = (from: Point, to: Point): number =>
  Math.atan2(to.x - from.x, to.y - from.y) / RADIANS_PER_DEGREE;

/** A knob, centred on the control's origin. One turn is its whole range. */
export class ControlPotentiometer extends RangeControl<{ progress: ProgressTimer; thumb: Sprite }> {
  /** Where the finger last was, in its own space. */
  previousLocation: Point = { x: 0, y: 0 };

  init(track: Sprite, progress: ProgressTimer, thumb: Sprite): this {
    this.addChild(thumb, 2);
    this.addChild(progress, 1);
    this.addChild(track);
    this.setParts({ progress, thumb });
    thumb.setPosition(progress.x, progress.y);
    this.size = track.size;
    this.layOut();
    return this;
  }

  /** As in Cocos, the value goes to the other end of the range. */
  override setMinimum(minimum: number): void {
    super.setMinimum(minimum);
    this.setValue(this.maximum);
  }

  override setMaximum(maximum: number): void {
    super.setMaximum(maximum);
    this.setValue(this.minimum);
  }

  override layOut(): void {
    const { progress, thumb } = this.parts;
    if (progress) progress.percent = 100 * this.fraction;
    if (thumb) thumb.rotation = 360 * this.fraction;
  }

  override contains(touch: Touch): boolean {
    return distanceBetween(this.centre, this.locationOf(touch)) < Math.min(this.width, this.height) / 2;
  }

  showPressed(pressed: boolean): void {
    this.setSelected(pressed);
    if (this.parts.thumb) this.parts.thumb.color = pressed ? PRESSED_COLOR : WHITE;
  }

  /** Turns by the angle from `previousLocation` to this one. */
  turnTo(location: Point): void {
    const { centre } = this;
    const degrees = shortestAngle(0, bearing(centre, location) - bearing(centre, this.previousLocation));
    this.setValue(this.value + (degrees / 360) * this.span);
    this.previousLocation = location;
  }

  protected override touchBegan(touch: Touch): boolean {
    this.previousLocation = this.locationOf(touch);
    this.showPressed(true);
    return true;
  }

  protected override touchMoved(touch: Touch): void {
    this.turnTo(this.locationOf(touch));
  }

  protected override touchEnded(): void {
    this.showPressed(false);
  }

  private get centre(): Point {
    return this.parts.progress ?? { x: 0, y: 0 };
  }
}
