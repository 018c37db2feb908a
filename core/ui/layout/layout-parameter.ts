import { Resource } from '../../ref.ts';

export interface Margin {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const NO_MARGIN: Margin = Object.freeze({ left: 0, top: 0, right: 0, bottom: 0 });

/** The order is that of `ccui.LinearGravity`. */
export const GRAVITIES = ['none', 'left', 'top', 'right', 'bottom', 'centerVertical', 'centerHorizontal'] as const;
export type Gravity = (typeof GRAVITIES)[number];

/** How a widget is placed by the layout that it is in. */
export class LayoutParameter extends Resource {
  margin = NO_MARGIN;

  clone(): LayoutParameter {
    return Object.assign(new LayoutParameter(), { margin: this.margin });
  }
}

export class LinearLayoutParameter extends LayoutParameter {
  /** Where the widget sits across the line. */
  gravity: Gravity = 'none';

  override clone(): LinearLayoutParameter {
    const { margin, gravity } = this;
    return Object.assign(new LinearLayoutParameter(), { margin, gravity });
  }
}

/** Where a widget goes on one axis: inside the box that it refers to, or beside it. */
export type Side = 'before' | 'low' | 'middle' | 'high' | 'after';

/** Each alignment's sides on x and on y, in the order of `ccui.RelativeAlign`. */
export const RELATIVE_ALIGNS = {
  alignNone: ['low', 'high'],
  alignParentTopLeft: ['low', 'high'],
  alignParentTopCenterHorizontal: ['middle', 'high'],
  alignParentTopRight: ['high', 'high'],
  alignParentLeftCenterVertical: ['low', 'middle'],
  centerInParent: ['middle', 'middle'],
  alignParentRightCenterVertical: ['high', 'middle'],
  alignParentLeftBottom: ['low', 'low'],
  alignParentBottomCenterHorizontal: ['middle', 'low'],
  alignParentRightBottom: ['high', 'low'],
  locationAboveLeftAlign: ['low', 'after'],
  locationAboveCenter: ['middle', 'after'],
  locationAboveRightAlign: ['high', 'after'],
  locationLeftOfTopAlign: ['before', 'high'],
  locationLeftOfCenter: ['before', 'middle'],
  locationLeftOfBottomAlign: ['before', 'low'],
  locationRightOfTopAlign: ['after', 'high'],
  locationRightOfCenter: ['after', 'middle'],
  locationRightOfBottomAlign: ['after', 'low'],
  locationBelowLeftAlign: ['low', 'before'],
  locationBelowCenter: ['middle', 'before'],
  locationBelowRightAlign: ['high', 'before'],
} as const satisfies Record<string, readonly [Side, Side]>;
export type RelativeAlign = keyof typeof RELATIVE_ALIGNS;

export class RelativeLayoutParameter extends LayoutParameter {
  align: RelativeAlign = 'alignNone';
  /** What siblings call this widget. */
  name = '';
  /** The sibling that a `location` alignment refers to. */
  relativeTo = '';

  override clone(): RelativeLayoutParameter {
    const { margin, align, name, relativeTo } = this;
    return Object.assign(new RelativeLayoutParameter(), { margin, align, name, relativeTo });
  }
}
