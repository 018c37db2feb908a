import { clamp } from '../math/geometry.ts';
import { Meter } from './meter.ts';
import { SlicedWidget } from './sliced-widget.ts';

export class LoadingBar extends SlicedWidget {
  readonly picture = new Meter(this);
  protected readonly pictures = [this.picture];
  private filled = 100;
  private side: 'left' | 'right' = 'left';

  /** From 0 to 100. */
  get percent(): number {
    return this.filled;
  }
  set percent(percent: number) {
    this.filled = clamp(percent || 0, 0, 100);
    this.sizeChanged();
  }

  /** The side that it fills from. */
  get origin(): 'left' | 'right' {
    return this.side;
  }
  set origin(side: 'left' | 'right') {
    this.side = side;
    this.sizeChanged();
  }

  protected override sizeChanged(): void {
    this.picture.fillBox(this, this.filled / 100, this.side === 'right');
  }

  protected override copyFrom(model: this): void {
    this.filled = model.filled;
    this.side = model.side;
    super.copyFrom(model);
  }
}
