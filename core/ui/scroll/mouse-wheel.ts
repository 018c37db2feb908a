import type { EventMouse } from '../../events/events.ts';
import { MouseListener, type TouchListener } from '../../events/listeners.ts';
import type { Point } from '../../math/geometry.ts';
import { compareDrawOrder } from '../../scene/draw-order.ts';
import type { Node } from '../../scene/node.ts';
import type { DragHost } from '../gesture-arena.ts';
import { Scroller, SNAP_SECONDS, type Scrollable } from './scroller.ts';

/** In the view's points. */
const NOTCH = 60;
const NOTCH_SECONDS = 0.25;

/** Has the mouse wheel drive a scroller, for as long as its view lives. */
export function enableWheelScrolling(scroller: Scroller): void {
  const { view } = scroller;
  view.engine.dispatcher.add(new MouseListener({ scroll: (event) => onWheel(scroller, event) }), view);
}

/** A view that can go no further leaves the event to the one around it. */
function onWheel(scroller: Scroller, event: EventMouse): void {
  const { view } = scroller;
  const { location, scroll } = event;
  if (!view.dragTarget || scroller.held || !view.isReachableAt(location) || isCovered(view, location)) return;

  // Most mice have one wheel, which scrolls a horizontal list unless a vertical one is around it.
  const sideways = scroller.direction === 'horizontal' && scroll.x === 0 && !isInVerticalList(view);
  const across = scroller.scrolls('x') ? (sideways ? scroll.y : scroll.x) : 0;
  const down = scroller.scrolls('y') ? scroll.y : 0;
  if (across === 0 && down === 0) return;

  const step = view.stepTarget?.(Math.sign(across || down));
  const { destination: from, offset, moving } = scroller;
  const target = scroller.confine(step ?? { x: from.x - across * NOTCH, y: from.y + down * NOTCH });
  event.stopped = moving || target.x !== offset.x || target.y !== offset.y;
  // A touchpad sends a stream of small turns, which should not each be a page.
  if (event.stopped && !(step && moving)) scroller.animateTo(target, step ? SNAP_SECONDS : NOTCH_SECONDS);
}

function isInVerticalList({ parent }: Node): boolean {
  const around = (parent as Partial<DragHost> | undefined)?.dragTarget;
  return (around instanceof Scroller && around.scrolls('y')) || (parent !== undefined && isInVerticalList(parent));
}

/** Whether a widget in front, such as a dialog's overlay, would keep a touch at this point from the view. */
function isCovered(view: Scrollable, point: Point): boolean {
  return (view.engine.dispatcher.listeners('touch') as TouchListener[]).some(({ node, active, swallows }) => {
    if (!node || node === view || !active || !swallows || node.isInside(view)) return false;
    return (
      compareDrawOrder(node, view) > 0 && (node as Partial<Pick<Scrollable, 'isReachableAt'>>).isReachableAt?.(point)
    );
  });
}
