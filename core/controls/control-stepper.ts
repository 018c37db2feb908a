import type { Touch } from '../events/events.ts';
import { type Color, WHITE } from '../math/color.ts';
import type { Point } from '../math/geometry.ts';
import type { Sprite } from '../scene/sprite.ts';
import { Label } from '../text/label.ts';
import { roundElapsed } from '../time/elapsed.ts';
import type { Task } from '../time/scheduler.ts';
import { everyFrame } from '../ui/tween.ts';
import { Control, ControlEvent, middleOf, PRESSED_COLOR, sizeAround } from './control.ts';

const SIGN_FONT = { fontName: 'CourierNewPSMT', fontSize: 40 };
const signColor = (atLimit: boolean): Color => (atLimit ? { r: 147, g: 147, b: 147 } : { r: 55, g: 55, b: 55 });

/** A finger that stays down steps at every third tick, and from the `FAST_TICK` on at each. */
const TICK_SECONDS = 0.15;
const SLOW_TICKS = 3;
const FAST_TICK = 12;

/** A minus button and a plus button, side by side. */
export class ControlStepper extends Control<{ minus: Sprite; plus: Sprite; minusLabel: Label; plusLabel: Label }> {
  value = 0;
  minimum = 0;
  maximum = 100;
  step = 1;
  /** Whether a value past one end goes to the other. */
  wraps = false;
  /** The side that a finger is on: -1, 1, or 0 for none. */
  private direction = 0;
  private repeating: Task | undefined = undefined;

  init(minus: Sprite, plus: Sprite): this {
    this.addChild(minus);
    this.addChild(plus);
    minus.setPosition(...middleOf(minus));
    plus.setPosition(minus.width + plus.width / 2, minus.y);
    this.setParts({ minus, plus, minusLabel: addSign(minus, '-'), plusLabel: addSign(plus, '+') });
    this.ignoresAnchor = false;
    // Cocos takes the plus button to be square, and layouts were made to suit.
    this.setSize(minus.width + plus.height, sizeAround(minus.boundingBox, plus.boundingBox).height);
    this.layOut();
    return this;
  }

  setValue(value: number, sends = true): void {
    const { minimum, maximum, wraps } = this;
    if (value < minimum) this.value = wraps ? maximum : minimum;
    else if (value > maximum) this.value = wraps ? minimum : maximum;
    else this.value = value;
    this.layOut();
    if (sends) this.send(ControlEvent.VALUE_CHANGED);
  }

  override layOut(): void {
    const { minusLabel, plusLabel } = this.parts;
    if (minusLabel) minusLabel.color = signColor(!this.wraps && this.value === this.minimum);
    if (plusLabel) plusLabel.color = signColor(!this.wraps && this.value === this.maximum);
  }

  /** Presses the side at a point of its own space, unless the value is at that end. */
  pressAt(location: Point): void {
    const side = this.sideAt(location);
    this.press((side < 0 ? this.value > this.minimum : this.value < this.maximum) ? side : 0);
  }

  startRepeating(): void {
    this.stopRepeating();
    let [elapsed, tick] = [0, 0];
    this.repeating = everyFrame(this, (seconds) => {
      const due = roundElapsed(tick === 0 ? SLOW_TICKS * TICK_SECONDS : TICK_SECONDS);
      elapsed = roundElapsed(elapsed + Math.fround(seconds));
      if (elapsed < due) return;
      elapsed = roundElapsed(elapsed - due);
      const steps = tick >= FAST_TICK || tick % SLOW_TICKS === 0;
      tick++;
      if (steps && this.direction !== 0) this.setValue(this.value + this.direction * this.step);
    });
  }

  stopRepeating(): void {
    this.repeating?.cancel();
    this.repeating = undefined;
  }

  override exit(): void {
    this.touchCancelled();
    super.exit();
  }

  protected override touchBegan(touch: Touch): boolean {
    this.touchMoved(touch);
    return true;
  }

  protected override touchMoved(touch: Touch): void {
    if (!this.contains(touch)) return this.touchCancelled();
    this.pressAt(this.locationOf(touch));
    if (!this.repeating) this.startRepeating();
  }

  protected override touchEnded(touch: Touch): void {
    this.touchCancelled();
    if (this.contains(touch)) this.setValue(this.value + this.sideAt(this.locationOf(touch)) * this.step);
  }

  protected override touchCancelled(): void {
    this.press(0);
    this.stopRepeating();
  }

  private sideAt({ x }: Point): number {
    return x < (this.parts.minus?.width ?? 0) ? -1 : 1;
  }

  private press(direction: number): void {
    const { minus, plus } = this.parts;
    this.direction = direction;
    if (minus) minus.color = direction < 0 ? PRESSED_COLOR : WHITE;
    if (plus) plus.color = direction > 0 ? PRESSED_COLOR : WHITE;
  }
}

function addSign(button: Sprite, sign: string): Label {
  const label = Object.assign(new Label(button.engine, sign), SIGN_FONT);
  label.setPosition(...middleOf(button));
  button.addChild(label);
  return label;
}
