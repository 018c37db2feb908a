import type { Size } from '../../math/geometry.ts';
import type { Widget } from '../widget.ts';
import { LinearLayoutParameter } from './layout-parameter.ts';

export type Orientation = 'vertical' | 'horizontal';

/** Puts a widget's lower left corner at a point. As in Cocos, a widget that is turned or flipped is off by that. */
export function moveCorner(widget: Widget, { width, height }: Size, x: number, y: number): void {
  const { anchor } = widget;
  widget.place(x + anchor.x * width, y + anchor.y * height);
}

/** From the top down, or from the left. As in Cocos, the left and top margins apply whatever the gravity. */
export function layOutLinear(widgets: readonly Widget[], area: Size, orientation: Orientation): void {
  let [left, top] = [0, area.height];
  for (const widget of widgets) {
    if (!(widget.layoutParameter instanceof LinearLayoutParameter)) continue;
    const [{ margin, gravity }, box, fromX] = [widget.layoutParameter, widget.boundingBox, widget.x];
    let [x, y] = [left + margin.left, top - margin.top - box.height];
    if (orientation === 'vertical') {
      x += (area.width - box.width) * (gravity === 'right' ? 1 : gravity === 'centerHorizontal' ? 0.5 : 0);
      top = y - margin.bottom;
    } else {
      y -= (area.height - box.height) * (gravity === 'bottom' ? 1 : gravity === 'centerVertical' ? 0.5 : 0);
    }
    moveCorner(widget, box, x, y);
    if (orientation === 'horizontal') left = box.x + box.width + widget.x - fromX + margin.right;
  }
}
