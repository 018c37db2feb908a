/** Codecs and helpers that the declarations of widgets share. */

import type { ImageKind, ImageSource } from '../../core/ui/widget-image.ts';
import { Widget } from '../../core/ui/widget.ts';
import { type Callback, ownedCallback } from '../tolua/callbacks.ts';
import * as t from '../tolua/types.ts';

export const widget = t.object(Widget);
export const maybeWidget = t.optional(widget);

const kind = t.enumeration<ImageKind>('ccui.TextureResType', ['file', 'frame']);
export const imageKind = t.optional(kind, 'file');
/** The name of an image that may be left out. */
export const imageName = t.optional(t.string, '');

export const imageSource = t.mapped(
  t.record<{ file: string; type: ImageKind }>('ccui.ResourceData', { file: t.string, type: kind }),
  ({ file, type }): ImageSource => ({ name: file, kind: type }),
  ({ name, kind: type }) => ({ file: name, type }),
);

/**
 * Gives a widget a Lua callback in its field `key`. Each clone comes to own the callback too, so that it outlives the
 * model.
 */
export function listen<K extends string, A extends unknown[]>(
  owner: Widget & { [key in K]: ((...args: NoInfer<A>) => void) | undefined },
  key: K,
  handler: Callback<A, undefined>,
): void {
  (owner as Record<K, unknown>)[key] = handler.ownedBy(owner, key);
  const { lua } = handler;
  owner.whenCloned(key, (copy) => {
    const owned = ownedCallback<A, undefined>(lua, owner, key);
    if (owned) listen(copy, key, owned);
  });
}

/** How Cocos's method names spell each state, and each side. */
export const STATE_NAMES = Object.entries({ Normal: 'normal', Pressed: 'pressed', Disabled: 'disabled' } as const);
export const SIDE_NAMES = Object.entries({ Left: 'left', Top: 'top', Right: 'right', Bottom: 'bottom' } as const);
