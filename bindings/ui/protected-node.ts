import { Node } from '../../core/scene/node.ts';
import { ProtectedNode } from '../../core/ui/protected-node.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const node = t.object(Node);
const cleanup = t.optional(t.boolean, true);

const tagged = (self: ProtectedNode, tag: number): Node | undefined =>
  self.protectedChildren.find((child) => child.tag === tag);

function removeAll(self: ProtectedNode, cleans: boolean): void {
  for (const child of self.protectedChildren) self.removeProtectedChild(child, cleans);
}

export const protectedNodeClass = defineClass(
  'cc.ProtectedNode',
  ProtectedNode,
  'cc.Node',
  'A node with parts that are not among its children.',
)
  .constructs('create', 'An empty one.', [], (lua) => new ProtectedNode(lua.engine))
  .method(
    'addProtectedChild',
    'Adds a part, with a local Z and a tag.',
    [node, t.optional(t.integer), t.optional(t.integer)],
    (self, child, z, tag) => {
      self.addProtectedChild(child, z);
      child.tag = tag ?? child.tag;
    },
  )
  .query('getProtectedChildByTag', 'The first part with a tag.', [t.integer], t.optional(node), tagged)
  .method('removeProtectedChild', 'Removes a part.', [node, cleanup], (self, child, cleans) =>
    self.removeProtectedChild(child, cleans),
  )
  .method(
    'removeProtectedChildByTag',
    'Removes the first part with a tag.',
    [t.integer, cleanup],
    (self, tag, cleans) => {
      const child = tagged(self, tag);
      if (child) self.removeProtectedChild(child, cleans);
    },
  )
  .method('removeAllProtectedChildren', 'Removes all parts.', [cleanup], removeAll)
  .method('removeAllProtectedChildrenWithCleanup', 'The same.', [cleanup], removeAll)
  .method('reorderProtectedChild', "Changes a part's local Z.", [node, t.integer], (_, child, z) => child.reorder(z))
  .method('sortAllProtectedChildren', 'Puts the parts in the order in which they are drawn.', [], (self) =>
    self.sortChildren(),
  )
  .method('disableCascadeColor', 'Stops passing its colour on.', [], (self) => (self.cascadesColor = false))
  .method('disableCascadeOpacity', 'Stops passing its opacity on.', [], (self) => (self.cascadesOpacity = false));
