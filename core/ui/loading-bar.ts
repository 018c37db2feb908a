import { clamp } from '../math/geometry.ts';
import { ProgressImage } from './progress-image.ts';
import { Scale9Widget } from './scale9-widget.ts';

export class LoadingBar extends Scale9Widget {
  readonly image = new ProgressImage(this);
  protected readonly images = [this.image];
  private _percent = 100;
  private side: 'left' | 'right' = 'left';

  /** From 0 to 100. */
  get percent(): number {
    return this._percent;
  }
  set percent(percent: number) {
    this._percent = clamp(percent || 0, 0, 100);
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
    this.image.setProgress(this, this._percent / 100, this.side === 'right');
  }

  protected override copyFrom(model: this): void {
    this._percent = model._percent;
    this.side = model.side;
    super.copyFrom(model);
  }
}
