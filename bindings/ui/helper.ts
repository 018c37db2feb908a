import { Node } from '../../core/scene/node.ts';
import { LayoutSystem } from '../../core/ui/layout/layout-component.ts';
import { Widget } from '../../core/ui/widget.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const maybeNode = t.optional(t.object(Node));

/** Depth first, from the root itself. Unlike Cocos's, it also looks at and through nodes that are not widgets. */
function seek(root: Node | undefined, matches: (node: Node) => boolean): Node | undefined {
  if (!root || matches(root)) return root;
  for (const child of root.children) {
    const found = seek(child, matches);
    if (found) return found;
  }
  return undefined;
}

/** A widget that matches comes before any other node that does. */
function seekWidget(root: Node | undefined, matches: (node: Node) => boolean): Node | undefined {
  return seek(root, (node) => node instanceof Widget && matches(node)) ?? seek(root, matches);
}

export const helperTable = defineNamespace('ccui.Helper', 'Functions for trees of widgets.')
  .static('seekWidgetByName', 'Finds a name at any depth.', [maybeNode, t.string], maybeNode, (_, root, name) =>
    seekWidget(root, (node) => node.name === name),
  )
  .static('seekWidgetByTag', 'Finds a tag at any depth.', [maybeNode, t.integer], maybeNode, (_, root, tag) =>
    seekWidget(root, (node) => node.tag === tag),
  )
  .static('seekActionWidgetByActionTag', 'Finds an action tag.', [maybeNode, t.integer], maybeNode, (_, root, tag) =>
    seek(root, (node) => node instanceof Widget && node.actionTag === tag),
  )
  .static('doLayout', "Applies the layout components of a node's children.", [t.object(Node)], t.none, (lua, root) =>
    lua.engine.service(LayoutSystem).layOutChildren(root),
  )
  .static('changeLayoutSystemActiveState', 'Sets whether doLayout does anything.', [t.boolean], t.none, (lua, on) => {
    lua.engine.service(LayoutSystem).active = on;
  })
  .static(
    'getSubStringOfUTF8String',
    'Part of a text, from a start and a length in code points. The start counts from 0.',
    [t.string, t.integer, t.integer],
    t.string,
    (_, text, start, length) =>
      start < 0
        ? ''
        : Array.from(text)
            .slice(start, length < 0 ? undefined : start + length)
            .join(''),
  );
