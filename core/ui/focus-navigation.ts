/** Moves the focus along vertical and horizontal layouts, as with the pad of a remote control. */

import type { Engine } from '../engine.ts';
import { KEY_CODES } from '../events/key-codes.ts';
import { KeyboardListener } from '../events/listeners.ts';
import type { Node } from '../scene/node.ts';
import { Focus } from './focus.ts';
import { Layout } from './layout/layout.ts';
import { Widget } from './widget.ts';

/** In the order of Cocos's numbers. */
export const FOCUS_DIRECTIONS = ['left', 'right', 'up', 'down'] as const;
export type FocusDirection = (typeof FOCUS_DIRECTIONS)[number];

const takesFocus = (node: Node): node is Widget => node instanceof Widget && node.focusEnabled;

/** The widgets that get the focus in place of one that passes it on, or else that one. */
function candidates(widget: Widget): Widget[] {
  const inside = widget instanceof Layout && widget.passesFocus ? widget.children.filter(takesFocus) : [];
  return inside.length > 0 ? inside.flatMap(candidates) : [widget];
}

/** Coming round the end of a loop, the focus enters a layout at its far side. */
function enter(target: Widget, from: Widget, farthest: boolean): Widget {
  const middleOf = (widget: Widget): { x: number; y: number } =>
    widget.toWorld({ x: widget.width / 2, y: widget.height / 2 });
  const start = middleOf(from);
  const cost = (widget: Widget): number =>
    Math.hypot(middleOf(widget).x - start.x, middleOf(widget).y - start.y) * (farthest ? -1 : 1);
  return candidates(target).reduce((best, widget) => (cost(widget) < cost(best) ? widget : best));
}

function neighbour(current: Widget, direction: FocusDirection): Widget {
  if (current instanceof Layout && candidates(current)[0] !== current) return candidates(current)[0];
  const along = direction === 'left' || direction === 'right' ? 'horizontal' : 'vertical';
  for (let inner: Node = current; inner.parent instanceof Layout; inner = inner.parent) {
    const { layoutType, children, loopsFocus } = inner.parent;
    if (layoutType !== along) continue;
    if (direction === 'left' || direction === 'up') children.reverse();
    const ahead = children.slice(children.indexOf(inner) + 1).find(takesFocus);
    const next = ahead ?? (loopsFocus ? children.find(takesFocus) : undefined);
    if (next) return enter(next, current, !ahead);
  }
  return current;
}

/** Gives the focus to the next widget in a direction, and returns that one; `current` if there is none. */
export function focusNext(current: Widget, direction: FocusDirection): Widget {
  if (!current.focused && !(current instanceof Layout)) return current;
  const next = neighbour(current, direction);
  if (next !== current) current.engine.service(Focus).move(current, next);
  return next;
}

const PAD_KEYS: readonly number[] = [
  KEY_CODES.KEY_DPAD_LEFT,
  KEY_CODES.KEY_DPAD_RIGHT,
  KEY_CODES.KEY_DPAD_UP,
  KEY_CODES.KEY_DPAD_DOWN,
];

/** Has the keys of a directional pad move the focus. */
export class PadNavigation {
  private listener: KeyboardListener | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  enable(enabled: boolean): void {
    this.listener?.remove?.();
    const released = (key: number): void => {
      const { widget } = this.engine.service(Focus);
      if (widget && PAD_KEYS.includes(key)) focusNext(widget, FOCUS_DIRECTIONS[PAD_KEYS.indexOf(key)]);
    };
    this.listener = enabled ? this.engine.dispatcher.add(new KeyboardListener({ released }), 1) : undefined;
  }
}
