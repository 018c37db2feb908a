/** The ways that a layout can place its widgets. Each goes by their bounding boxes. */

import type { Rect, Size } from '../../math/geometry.ts';
import type { Widget } from '../widget.ts';
import {
  type Gravity,
  LinearLayoutParameter,
  type Margin,
  NO_MARGIN,
  RELATIVE_ALIGNS,
  RelativeLayoutParameter,
  type Side,
} from './parameters.ts';

export type Line = 'vertical' | 'horizontal';

export interface LinearRule {
  readonly margin: Margin;
  readonly gravity: Gravity;
}

const DEFAULT_RULE: LinearRule = { margin: NO_MARGIN, gravity: 'none' };

function ownRule({ layoutParameter }: Widget): LinearRule {
  return layoutParameter instanceof LinearLayoutParameter ? layoutParameter : DEFAULT_RULE;
}

function moveCorner(widget: Widget, box: Rect, x: number, y: number): void {
  widget.setPosition(x + (widget.x - box.x), y + (widget.y - box.y));
}

/** From the top down, or from the left. As in Cocos, the left and top margins apply whatever the gravity. */
export function arrangeInLine(
  widgets: readonly Widget[],
  room: Size,
  line: Line,
  ruleOf: (widget: Widget, index: number) => LinearRule = ownRule,
): void {
  let [left, top] = [0, room.height];
  widgets.forEach((widget, index) => {
    const { margin, gravity } = ruleOf(widget, index);
    const box = widget.boundingBox;
    let [x, y] = [left + margin.left, top - margin.top - box.height];
    if (line === 'vertical') {
      x += (room.width - box.width) * (gravity === 'right' ? 1 : gravity === 'centerHorizontal' ? 0.5 : 0);
      top = y - margin.bottom;
    } else {
      y -= (room.height - box.height) * (gravity === 'bottom' ? 1 : gravity === 'centerVertical' ? 0.5 : 0);
      left = x + box.width + margin.right;
    }
    moveCorner(widget, box, x, y);
  });
}

/** Where a thing of `length` starts, on one axis, against the stretch from `low` to `high`. */
function startOn(side: Side, low: number, high: number, length: number, lowGap: number, highGap: number): number {
  if (side === 'middle') return (low + high - length) / 2;
  if (side === 'low' || side === 'after') return (side === 'low' ? low : high) + lowGap;
  return (side === 'high' ? high : low) - length - highGap;
}

/** Against the parent or a named sibling. One whose sibling is missing, or waits on it, stays where it is. */
export function arrangeRelatively(widgets: readonly Widget[], { width, height }: Size): void {
  const rules = new Map<Widget, RelativeLayoutParameter>();
  const named = new Map<string, Widget>();
  for (const widget of widgets) {
    const { layoutParameter } = widget;
    const rule = layoutParameter instanceof RelativeLayoutParameter ? layoutParameter : new RelativeLayoutParameter();
    rules.set(widget, rule);
    if (rule.name !== '' && !named.has(rule.name)) named.set(rule.name, widget);
  }

  const waiting = new Set<Widget>();
  const place = (widget: Widget): void => {
    const rule = rules.get(widget);
    if (!rule) return;
    rules.delete(widget);
    let around: Rect = { x: 0, y: 0, width, height };
    if (rule.align.startsWith('location')) {
      waiting.add(widget);
      const sibling = named.get(rule.relativeTo);
      const usable = sibling !== undefined && !waiting.has(sibling);
      if (usable) place(sibling);
      waiting.delete(widget);
      const fault = sibling ? 'waits on it in turn' : 'is not there';
      if (!usable) return widget.engine.warn(`a widget is laid out beside "${rule.relativeTo}", which ${fault}`);
      around = sibling.boundingBox;
    }
    const [[sideX, sideY], { margin }, box] = [RELATIVE_ALIGNS[rule.align], rule, widget.boundingBox];
    const x = startOn(sideX, around.x, around.x + around.width, box.width, margin.left, margin.right);
    const y = startOn(sideY, around.y, around.y + around.height, box.height, margin.bottom, margin.top);
    moveCorner(widget, box, x, y);
  };
  for (const widget of widgets) place(widget);
}
