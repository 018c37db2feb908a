import type { Type } from '../../bindings/tolua/objects.ts';
import { ClippingRectangleNode } from '../../core/drawing/clipping.ts';
import { LayerGradient } from '../../core/drawing/layer-gradient.ts';
import type { Engine } from '../../core/engine.ts';
import { Layer, LayerColor, Scene } from '../../core/scene/layer.ts';
import { Node } from '../../core/scene/node.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { Label } from '../../core/text/label.ts';
import { Button } from '../../core/ui/button.ts';
import { CheckBox } from '../../core/ui/check-box.ts';
import { ImageView } from '../../core/ui/image-view.ts';
import { Layout } from '../../core/ui/layout/layout.ts';
import { LoadingBar } from '../../core/ui/loading-bar.ts';
import { Scale9Sprite } from '../../core/ui/scale9-sprite.ts';
import { ScrollView } from '../../core/ui/scroll/scroll-view.ts';
import { Slider } from '../../core/ui/slider.ts';
import { Text } from '../../core/ui/text/text.ts';
import { Widget } from '../../core/ui/widget.ts';
import * as nodes from './node-properties.ts';
import type { Properties, Property } from './property.ts';
import * as widgets from './widget-properties.ts';

/** The `format` of the root element. */
export const TREE_FORMAT = 1;

/** A class that a tree's file can hold. */
export interface NodeType {
  /** Its name in Lua, which is its element's. */
  readonly name: string;
  readonly type: Type<Node>;
  readonly properties: ReadonlyMap<string, Property<Node>>;
  create(engine: Engine): Node;
}

function nodeType<T extends Node, A extends unknown[]>(
  name: string,
  type: new (engine: Engine, ...args: A) => T,
  own: Properties<NoInfer<T>>,
  ...args: NoInfer<A>
): NodeType {
  const properties = new Map(Object.entries({ ...nodes.IDENTITY, ...(own as Properties<Node>), ...nodes.PLACEMENT }));
  // Its size follows from its text and its dimensions.
  if (name === 'cc.Label') properties.delete('size');
  return {
    name,
    type: type as unknown as Type<Node>,
    properties,
    create: (engine) => new type(engine, ...args),
  };
}

const WHITE = { r: 255, g: 255, b: 255, a: 255 };

/** Each comes after its bases. */
export const NODE_TYPES: readonly NodeType[] = [
  nodeType('cc.Node', Node, {}),
  nodeType('cc.Scene', Scene, {}),
  nodeType('cc.Layer', Layer, {}),
  nodeType('cc.LayerColor', LayerColor, nodes.BLEND, WHITE),
  nodeType('cc.LayerGradient', LayerGradient, nodes.GRADIENT, WHITE, WHITE),
  nodeType('cc.ClippingRectangleNode', ClippingRectangleNode, nodes.CLIPPING),
  nodeType('cc.Sprite', Sprite, nodes.SPRITE),
  nodeType('ccui.Scale9Sprite', Scale9Sprite, nodes.SCALE9_SPRITE),
  nodeType('cc.Label', Label, nodes.LABEL),
  nodeType('ccui.Widget', Widget, widgets.WIDGET),
  nodeType('ccui.ImageView', ImageView, widgets.IMAGE_VIEW),
  nodeType('ccui.LoadingBar', LoadingBar, widgets.LOADING_BAR),
  nodeType('ccui.Button', Button, widgets.BUTTON),
  nodeType('ccui.CheckBox', CheckBox, widgets.CHECK_BOX),
  nodeType('ccui.Slider', Slider, widgets.SLIDER),
  nodeType('ccui.Text', Text, widgets.TEXT_WIDGET),
  nodeType('ccui.Layout', Layout, widgets.LAYOUT),
  nodeType('ccui.ScrollView', ScrollView, widgets.SCROLL_VIEW),
];

/** The node's own class, or the nearest of its bases that a file can hold. */
export const nodeTypeOf = (node: Node): NodeType => NODE_TYPES.findLast(({ type }) => node instanceof type) as NodeType;
