import type { Touch } from '../events/events.ts';
import { clamp, type Point, type Rect } from '../math/geometry.ts';
import { Sprite } from '../scene/sprite.ts';
import { middleOf, PRESSED_COLOR, sizeAround } from './control.ts';
import { RangeControl } from './range-control.ts';

export class ControlSlider extends RangeControl<Record<'background' | 'progress' | 'thumb' | 'selectedThumb', Sprite>> {
  /** The part of the range that a finger can reach. */
  minimumAllowed = 0;
  maximumAllowed = 1;

  /** @param selectedThumb Shown while a finger is down. By default it is the thumb, darkened. */
  init(background: Sprite, progress: Sprite, thumb: Sprite, selectedThumb?: Sprite): this {
    const size = sizeAround(background.boundingBox, thumb.boundingBox);
    for (const sprite of [background, progress, thumb]) this.addChild(sprite);
    selectedThumb ??= Object.assign(new Sprite(this.engine, thumb.frame), { color: PRESSED_COLOR });
    this.addChild(selectedThumb);
    this.setParts({ background, progress, thumb, selectedThumb });
    Object.assign(this, { size, ignoresAnchor: false });
    background.setAnchor(0.5, 0.5);
    background.setPosition(...middleOf(size));
    progress.setAnchor(0, 0.5);
    for (const sprite of [progress, thumb, selectedThumb]) sprite.setPosition(0, size.height / 2);
    selectedThumb.visible = false;
    this.layOut();
    return this;
  }

  override setMinimum(minimum: number): void {
    super.setMinimum((this.minimumAllowed = minimum));
    this.setValue(this.value);
  }

  override setMaximum(maximum: number): void {
    super.setMaximum((this.maximumAllowed = maximum));
    this.setValue(this.value);
  }

  /** In its own space, and no further than the ends of the track. */
  trackLocationOf(touch: Touch): Point {
    const { x, y } = this.locationOf(touch);
    return { x: clamp(x, 0, this.trackLength), y };
  }

  override layOut(): void {
    const { progress, thumb, selectedThumb } = this.parts;
    if (!progress || !thumb) return;
    thumb.x = this.fraction * this.trackLength;
    selectedThumb?.setPosition(thumb.x, thumb.y);
    if (!progress.frame) return;
    const { rect, rotated } = progress.frame.looseLayout;
    progress.setLayout({ rect: { ...rect, width: thumb.x }, rotated });
  }

  protected override get touchBox(): Rect {
    const [box, reach] = [this.boundingBox, this.parts.thumb?.width ?? 0];
    return { ...box, x: box.x - reach / 2, width: box.width + reach };
  }

  protected override touchBegan(touch: Touch): boolean {
    this.showPressed(true);
    this.touchMoved(touch);
    return true;
  }

  protected override touchMoved(touch: Touch): void {
    this.slideTo(this.trackLocationOf(touch).x);
  }

  protected override touchEnded(): void {
    if (this.selected) this.slideTo(this.fraction * this.trackLength);
    this.showPressed(false);
  }

  private get trackLength(): number {
    return this.parts.background?.width ?? 0;
  }

  private slideTo(x: number): void {
    const value = this.minimum + (x / this.trackLength) * this.span;
    this.setValue(Math.max(Math.min(value, this.maximumAllowed), this.minimumAllowed));
  }

  private showPressed(pressed: boolean): void {
    const { thumb, selectedThumb } = this.parts;
    if (thumb && selectedThumb) [thumb.visible, selectedThumb.visible] = [!pressed, pressed];
    this.setSelected(pressed);
  }
}
