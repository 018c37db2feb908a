import { clamp } from '../math/geometry.ts';
import type { Node } from '../scene/node.ts';
import { Control, ControlEvent, opacityFor } from './control.ts';

/** A control whose thumb chooses a number in a range. */
export abstract class RangeControl<
  Parts extends { [K in keyof Parts]: Node } & { thumb: Node },
> extends Control<Parts> {
  value = 0;
  minimum = 0;
  maximum = 1;

  /** As in Cocos, it sends `VALUE_CHANGED` even if the value is the same. */
  setValue(value: number): void {
    this.value = clamp(value || 0, this.minimum, this.maximum);
    this.layOut();
    this.send(ControlEvent.VALUE_CHANGED);
  }

  /** Moves the maximum too, if that would not be above it. */
  setMinimum(minimum: number): void {
    this.minimum = minimum;
    if (minimum >= this.maximum) this.maximum = minimum + 1;
  }

  setMaximum(maximum: number): void {
    this.maximum = maximum;
    if (maximum <= this.minimum) this.minimum = maximum - 1;
  }

  override setEnabled(enabled: boolean): void {
    super.setEnabled(enabled);
    if (this.parts.thumb) this.parts.thumb.opacity = opacityFor(enabled);
  }

  protected get span(): number {
    return this.maximum - this.minimum;
  }

  /** How far along the range the value is, from 0 to 1. */
  protected get fraction(): number {
    return (this.value - this.minimum) / this.span;
  }
}
