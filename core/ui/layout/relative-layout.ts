import type { Rect, Size } from '../../math/geometry.ts';
import type { Widget } from '../widget.ts';
import { RELATIVE_ALIGNS, RelativeLayoutParameter, type Side } from './layout-parameter.ts';
import { moveCorner } from './linear-layout.ts';

/** Where a thing of `length` starts, on one axis, against the stretch from `low` to `high`. */
function startOn(side: Side, low: number, high: number, length: number, lowGap: number, highGap: number): number {
  if (side === 'middle') return (low + high - length) / 2;
  if (side === 'low' || side === 'after') return (side === 'low' ? low : high) + lowGap;
  return (side === 'high' ? high : low) - length - highGap;
}

/** Against the parent or a named sibling. One that waits on itself stays where it is. */
export function layOutRelative(widgets: readonly Widget[], { width, height }: Size): void {
  const rules = new Map<Widget, RelativeLayoutParameter>();
  const named = new Map<string, Widget>();
  for (const widget of widgets) {
    const { layoutParameter } = widget;
    const rule = layoutParameter instanceof RelativeLayoutParameter ? layoutParameter : new RelativeLayoutParameter();
    rules.set(widget, rule);
    if (rule.name !== '' && !named.has(rule.name)) named.set(rule.name, widget);
  }

  const placed = new Set<Widget>();
  const place = (widget: Widget): void => {
    const rule = rules.get(widget);
    if (!rule) return;
    rules.delete(widget);
    const [[sideX, sideY], { margin }, box] = [RELATIVE_ALIGNS[rule.align], rule, widget.boundingBox];
    let around: Rect = { x: 0, y: 0, width, height };
    if (rule.align.startsWith('location')) {
      const sibling = named.get(rule.relativeTo);
      if (sibling) place(sibling);
      if (!sibling || !placed.has(sibling)) {
        const fault = sibling ? 'waits on it in turn' : 'is not there';
        widget.engine.warn(`a widget is laid out beside "${rule.relativeTo}", which ${fault}`);
      }
      if (sibling && !placed.has(sibling)) return;
      if (!sibling) {
        // Cocos puts its anchor at the origin, moved by the margins.
        widget.place(
          startOn(sideX, 0, 0, 0, margin.left, margin.right),
          startOn(sideY, 0, 0, 0, margin.bottom, margin.top),
        );
        return void placed.add(widget);
      }
      around = sibling.boundingBox;
    }
    const x = startOn(sideX, around.x, around.x + around.width, box.width, margin.left, margin.right);
    const y = startOn(sideY, around.y, around.y + around.height, box.height, margin.bottom, margin.top);
    moveCorner(widget, box, x, y);
    placed.add(widget);
  };
  for (const widget of widgets) place(widget);
}
