import type { EventMouse } from '../../events/events.ts';
import { MouseListener, type TouchListener } from '../../events/listeners.ts';
import type { Point } from '../../math/geometry.ts';
import { compareDrawOrder } from '../../scene/draw-order.ts';
import type { Node } from '../../scene/node.ts';
import { type Direction, flatten } from './scrolling.ts';

/** In the view's points. */
const NOTCH = 60;
export const NOTCH_SECONDS = 0.25;

/** A view that the mouse wheel can scroll. */
export interface WheelTarget extends Node {
  readonly direction: Direction;
  readonly touchEnabled: boolean;
  /** Whether a finger is down on it. */
  readonly held: boolean;
  /** Whether a pointer at a point of world space can reach the view. */
  isReachableAt(point: Point): boolean;
  /** Starts to move the content further, and returns whether it can move. */
  turnWheel(by: Point): boolean;
}

/** Has the mouse wheel drive a view, for as long as that lives. */
export function enableWheelScrolling(view: WheelTarget): void {
  view.engine.dispatcher.add(new MouseListener({ scroll: (event) => onWheel(view, event) }), view);
}

/** A view that can go no further leaves the event to the one around it. */
function onWheel(view: WheelTarget, event: EventMouse): void {
  const [{ location, scroll }, { direction }] = [event, view];
  if (!view.touchEnabled || view.held || direction === 'none') return;
  if (!view.isReachableAt(location) || isCovered(view, location)) return;
  // Most mice have one wheel, which scrolls a horizontal list unless a vertical one is around it.
  const sideways = direction === 'horizontal' && scroll.x === 0 && !isInVerticalList(view);
  const by = flatten({ x: -NOTCH * (sideways ? scroll.y : scroll.x), y: NOTCH * scroll.y }, direction);
  if (by.x !== 0 || by.y !== 0) event.stopped = view.turnWheel(by);
}

function isInVerticalList({ parent }: Node): boolean {
  if (!parent) return false;
  const { touchEnabled, direction } = parent as Partial<Pick<WheelTarget, 'touchEnabled' | 'direction'>>;
  return (touchEnabled && (direction === 'vertical' || direction === 'both')) || isInVerticalList(parent);
}

/** Whether a widget in front, such as a dialog's overlay, would keep a touch at this point from the view. */
function isCovered(view: WheelTarget, point: Point): boolean {
  return (view.engine.dispatcher.listeners('touch') as TouchListener[]).some(({ node, active, swallows }) => {
    if (!node || node === view || !active || !swallows || node.isInside(view)) return false;
    return (
      compareDrawOrder(node, view) > 0 && (node as Partial<Pick<WheelTarget, 'isReachableAt'>>).isReachableAt?.(point)
    );
  });
}
