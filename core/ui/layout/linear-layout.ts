import type { Rect, Size } from '../../math/geometry.ts';
import type { Widget } from '../widget.ts';
import { type Gravity, LinearLayoutParameter, type Margin, NO_MARGIN } from './layout-parameter.ts';

export type Orientation = 'vertical' | 'horizontal';

export interface LinearRule {
  readonly margin: Margin;
  readonly gravity: Gravity;
}

const DEFAULT_RULE: LinearRule = { margin: NO_MARGIN, gravity: 'none' };

function ownRule({ layoutParameter }: Widget): LinearRule {
  return layoutParameter instanceof LinearLayoutParameter ? layoutParameter : DEFAULT_RULE;
}

export function moveCorner(widget: Widget, box: Rect, x: number, y: number): void {
  widget.setPosition(x + (widget.x - box.x), y + (widget.y - box.y));
}

/** From the top down, or from the left. As in Cocos, the left and top margins apply whatever the gravity. */
export function layOutLinear(
  widgets: readonly Widget[],
  area: Size,
  orientation: Orientation,
  ruleOf: (widget: Widget, index: number) => LinearRule = ownRule,
): void {
  let [left, top] = [0, area.height];
  widgets.forEach((widget, index) => {
    const { margin, gravity } = ruleOf(widget, index);
    const box = widget.boundingBox;
    let [x, y] = [left + margin.left, top - margin.top - box.height];
    if (orientation === 'vertical') {
      x += (area.width - box.width) * (gravity === 'right' ? 1 : gravity === 'centerHorizontal' ? 0.5 : 0);
      top = y - margin.bottom;
    } else {
      y -= (area.height - box.height) * (gravity === 'bottom' ? 1 : gravity === 'centerVertical' ? 0.5 : 0);
      left = x + box.width + margin.right;
    }
    moveCorner(widget, box, x, y);
  });
}
