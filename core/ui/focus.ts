import type { Engine } from '../engine.ts';
import { EventCustom } from '../events/events.ts';
import type { Widget } from './widget.ts';

/** The name under which focus listeners are registered. */
export const FOCUS_EVENT = '__cc_focus_event';

export class EventFocus extends EventCustom {
  constructor(
    readonly lost?: Widget,
    readonly gained?: Widget,
  ) {
    super(FOCUS_EVENT);
  }
}

/** The widget that was last clicked, or that asked for the focus. */
export class Focus {
  widget: Widget | undefined = undefined;

  constructor(private readonly engine: Engine) {}

  /** Moves the focus, and tells the listeners. */
  move(from: Widget | undefined, to: Widget | undefined): void {
    const lost = from && !from.focused ? this.widget : from;
    if (lost === to) return;
    if (lost) lost.focused = false;
    if (to) to.focused = true;
    this.engine.dispatcher.dispatch(new EventFocus(lost, to));
  }
}
