import { Node } from '../../core/scene/node.ts';
import { findNode, findWidget } from '../../core/ui/find-widget.ts';
import { LayoutSystem } from '../../core/ui/layout/layout-component.ts';
import { Widget } from '../../core/ui/widget.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const maybeNode = t.optional(t.object(Node));

export const helperTable = defineNamespace('ccui.Helper', 'Functions for trees of widgets.')
  .static('seekWidgetByName', 'Finds a name at any depth.', [maybeNode, t.string], maybeNode, (_, root, name) =>
    findWidget(root, (node) => node.name === name),
  )
  .pure()
  .static('seekWidgetByTag', 'Finds a tag at any depth.', [maybeNode, t.integer], maybeNode, (_, root, tag) =>
    findWidget(root, (node) => node.tag === tag),
  )
  .pure()
  .static('seekActionWidgetByActionTag', 'Finds an action tag.', [maybeNode, t.integer], maybeNode, (_, root, tag) =>
    findNode(root, (node) => node instanceof Widget && node.actionTag === tag),
  )
  .pure()
  .static('doLayout', "Applies the layout components of a node's children.", [t.object(Node)], t.none, (lua, root) =>
    lua.engine.service(LayoutSystem).layOutChildren(root),
  )
  .mutates()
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
  )
  .pure();
