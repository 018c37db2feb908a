import type { Rect } from '../../core/math/geometry.ts';
import { restrictInsets } from '../../core/ui/widget-image.ts';
import { Node } from '../../core/scene/node.ts';
import { findNode, findWidget } from '../../core/ui/find-widget.ts';
import { LayoutSystem } from '../../core/ui/layout/layout-component.ts';
import { Widget } from '../../core/ui/widget.ts';
import { defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const maybeNode = t.optional(t.object(Node));

function screenBox(node: Node): Rect {
  const { frameSize, designSize, scaleX, scaleY } = node.engine.view;
  const [low, high] = [node.toWorld({ x: 0, y: 0 }), node.toWorld({ x: node.width, y: node.height })];
  return {
    x: frameSize.width / 2 + (low.x - designSize.width / 2) * scaleX,
    y: frameSize.height / 2 - (high.y - designSize.height / 2) * scaleY,
    width: (high.x - low.x) * scaleX,
    height: (high.y - low.y) * scaleY,
  };
}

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
    'restrictCapInsetRect',
    'Cap insets as a widget keeps them for an image of a size.',
    [t.rect, t.size],
    t.rect,
    (_, insets, size) => restrictInsets(insets, size),
  )
  .pure()
  .static(
    'convertBoundingBoxToScreen',
    "A node's box in pixels of the frame, from the upper left.",
    [t.object(Node)],
    t.rect,
    (_, node) => screenBox(node),
  )
  .pure()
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
