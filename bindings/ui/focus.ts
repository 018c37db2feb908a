import { CustomListener } from '../../core/events/listeners.ts';
import { EventFocus, FOCUS_EVENT } from '../../core/ui/focus.ts';
import type { Widget } from '../../core/ui/widget.ts';
import { ownedCallback } from '../tolua/callbacks.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { maybeWidget } from './common.ts';

type Change = [lost: Widget | undefined, gained: Widget | undefined];

class FocusListener extends CustomListener {
  onChange: ((...change: Change) => void) | undefined = undefined;

  constructor() {
    super(FOCUS_EVENT, (event) => event instanceof EventFocus && this.onChange?.(event.lost, event.gained));
  }
}

export const focusClasses = [
  defineClass('cc.EventFocus', EventFocus, 'cc.Event', 'The focus has moved from one widget to another.').constructs(
    'new',
    'From the two widgets.',
    [maybeWidget, maybeWidget],
    (_, lost, gained) => new EventFocus(lost, gained),
  ),
  defineClass('cc.EventListenerFocus', FocusListener, 'cc.EventListener', 'Hears when the focus moves.')
    .constructs('create', 'One with no callback.', [], () => new FocusListener())
    .constructs('new', 'As create.', [], () => new FocusListener())
    .method(
      'registerScriptHandler',
      'Calls back with the widget that lost the focus, and the one that got it.',
      [t.callback([maybeWidget, maybeWidget])],
      (self, handler) => (self.onChange = handler.ownedBy(self, 'focus')),
    )
    .query('clone', 'A copy with the same callback.', [], t.object(FocusListener), (self, lua) => {
      const copy = new FocusListener();
      copy.onChange = ownedCallback<Change, undefined>(lua, self, 'focus')?.ownedBy(copy, 'focus');
      return copy;
    })
    .creates(),
];
