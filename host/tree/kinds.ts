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
export interface Kind {
  /** Its name in Lua, which is its element's. */
  readonly name: string;
  readonly type: Type<Node>;
  readonly properties: ReadonlyMap<string, Property<Node>>;
  create(engine: Engine): Node;
}

function kind<T extends Node, A extends unknown[]>(
  name: string,
  type: new (engine: Engine, ...args: A) => T,
  own: Properties<NoInfer<T>>,
  ...args: NoInfer<A>
): Kind {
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
export const KINDS: readonly Kind[] = [
  kind('cc.Node', Node, {}),
  kind('cc.Scene', Scene, {}),
  kind('cc.Layer', Layer, {}),
  kind('cc.LayerColor', LayerColor, nodes.BLEND, WHITE),
  kind('cc.LayerGradient', LayerGradient, nodes.GRADIENT, WHITE, WHITE),
  kind('cc.ClippingRectangleNode', ClippingRectangleNode, nodes.CLIPPING),
  kind('cc.Sprite', Sprite, nodes.SPRITE),
  kind('ccui.Scale9Sprite', Scale9Sprite, nodes.SCALE9_SPRITE),
  kind('cc.Label', Label, nodes.LABEL),
  kind('ccui.Widget', Widget, widgets.WIDGET),
  kind('ccui.ImageView', ImageView, widgets.IMAGE_VIEW),
  kind('ccui.LoadingBar', LoadingBar, widgets.LOADING_BAR),
  kind('ccui.Button', Button, widgets.BUTTON),
  kind('ccui.CheckBox', CheckBox, widgets.CHECK_BOX),
  kind('ccui.Slider', Slider, widgets.SLIDER),
  kind('ccui.Text', Text, widgets.TEXT_WIDGET),
  kind('ccui.Layout', Layout, widgets.LAYOUT),
  kind('ccui.ScrollView', ScrollView, widgets.SCROLL_VIEW),
];

/** The node's own class, or the nearest of its bases that a file can hold. */
export const kindOf = (node: Node): Kind => KINDS.findLast(({ type }) => node instanceof type) as Kind;
