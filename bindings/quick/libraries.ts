/** What every version of quick-cocos2d-x adds to Cocos. */

import { EventCustom } from '../../core/events/events.ts';
import { cascadeBox } from '../../core/quick/cascade-box.ts';
import { Node } from '../../core/scene/node.ts';
import type { ByteString, LuaValue } from '../../vm/vm.ts';
import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineNamespace, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { crypto } from './crypto.ts';
import { fileBindings } from './files.ts';
import { native, NativeState, registerJavaNative } from './native.ts';
import { networkBindings } from './network.ts';

class QuickValues {
  readonly eventData = new WeakMap<EventCustom, ByteString>();
  readonly registry = new Map<LuaValue, LuaValue>();
}

const valuesOf = ({ engine }: Binder): QuickValues => engine.service(QuickValues);

const additions = [
  extendClass('cc.Node', Node).query(
    'getCascadeBoundingBox',
    'The box around the node and its visible descendants, in world space.',
    [],
    t.rect,
    cascadeBox,
  ),

  extendClass('cc.EventCustom', EventCustom)
    .method('setDataString', 'Gives the event a text.', [t.byteString], (self, text, lua) =>
      valuesOf(lua).eventData.set(self, text),
    )
    .query('getDataString', 'That text.', [], t.byteString, (self, lua) => valuesOf(lua).eventData.get(self) ?? ''),

  defineNamespace('tolua', 'Questions about bound objects.')
    .func(
      'getregval',
      "A value in tolua's registry, which has each class under its name.",
      [t.raw],
      t.raw,
      (lua, key) =>
        valuesOf(lua).registry.get(key) ?? (typeof key === 'string' ? lua.classes.named(key)?.table : undefined),
    )
    .pure()
    .func(
      'setregval',
      'Sets such a value.',
      [t.raw, t.raw],
      t.none,
      (lua, key, value) => void valuesOf(lua).registry.set(key, value),
    )
    .func(
      'getubox',
      'Always nil: a class has no table of its objects for tolua.fullgc to compact.',
      [],
      t.raw,
      () => undefined,
    )
    .pure()
    .func('setubox', 'Has no effect, for the same reason.', [], t.none, () => undefined)
    .pure(),
];

/** Sends the events by which quick's `AppBase` hears that the game is hidden or shown. */
function announceVisibility({ engine: { dispatcher } }: Binder): void {
  for (const place of ['background', 'foreground']) {
    dispatcher.custom.on(`event_come_to_${place}`, () => dispatcher.announce(`APP_ENTER_${place.toUpperCase()}_EVENT`));
  }
}

export const content: ExtensionContent = {
  globals: [crypto, native, ...fileBindings, ...networkBindings, ...additions],
  install(lua, host) {
    lua.engine.service(NativeState).isRepeatable = host.isRepeatable ?? false;
    announceVisibility(lua);
    registerJavaNative(lua);
  },
};
