import { CcbReader } from '../../core/cocosbuilder/ccb-reader.ts';
import { Control } from '../../core/controls/control.ts';
import { Layer } from '../../core/scene/layer.ts';
import type { Node } from '../../core/scene/node.ts';
import { MenuItem } from '../../core/ui/menu/menu-item.ts';
import { controlHandler, setControlHandler } from '../controls/control.ts';
import type { Binder } from '../tolua/binder.ts';
import { Callback } from '../tolua/callbacks.ts';
import { isKindOf } from '../tolua/classes.ts';
import { prefixed } from '../extension.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { setTapHandler } from '../ui/menu-items.ts';
import { node } from './connections.ts';
import { load } from './reader.ts';

class CcbProxy extends Layer {}

/** A node is given the first of these that it is a kind of. */
const TYPE_NAMES = prefixed(
  'cc.',
  `Label Sprite ControlButton LayerGradient LayerColor Menu MenuItemAtlasFont MenuItemFont MenuItemLabel MenuItemImage
  MenuItemToggle MenuItemSprite MenuItem Layer ParticleSystemQuad`,
);

function typeName(_: CcbProxy, of: Node, lua: Binder): string {
  return TYPE_NAMES.find((name) => isKindOf(lua.handles.for(of).bound, name)) ?? 'No Support';
}

function setCallback(_: CcbProxy, target: Node, handler: Callback<[Node, number], undefined>, events: number): void {
  if (target instanceof Control) setControlHandler(target, handler, events);
  if (!(target instanceof MenuItem)) return;
  setTapHandler(target, new Callback(handler.fn, [t.integer, node], undefined, handler.lua));
}

export const proxyClass = defineClass('cc.CCBProxy', CcbProxy, 'cc.Layer', 'Makes readers, and connects callbacks.')
  .constructs('create', 'A proxy.', [], ({ engine }) => new CcbProxy(engine))
  .query('createCCBReader', 'A new reader.', [], t.object(CcbReader), ({ engine }) => new CcbReader(engine))
  .creates()
  .query(
    'readCCBFromFile',
    'Loads a file with a reader, as its native owner unless false follows; nil when it cannot be read.',
    [t.string, t.object(CcbReader), t.optional(t.boolean, true)],
    t.optional(node),
    (_, file, reader, isOwner, lua) => load(lua, reader, file, isOwner),
  )
  .external()
  .query('getNodeTypeName', 'The class to give tolua.cast for a node.', [node], t.string, typeName)
  .method(
    'setCallback',
    'Sets the callback of a menu item, or of some events of a control.',
    [node, controlHandler, t.optional(t.integer, 1)],
    setCallback,
  );
