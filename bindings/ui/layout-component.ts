import { Node } from '../../core/scene/node.ts';
import { type Edge, LayoutComponent, LayoutSystem } from '../../core/ui/layout/layout-component.ts';
import { delegateProperties } from '../members.ts';
import { defineClass, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { boolean, number, point } = t;

export const layoutComponentClass = defineClass(
  'ccui.LayoutComponent',
  LayoutComponent,
  'cc.Component',
  "Cocos Studio's rules for how a node follows its parent's size. Percentages are fractions.",
)
  .constants({ HorizontalEdge: numbered('None Left Right Center'), VerticalEdge: numbered('None Bottom Top Center') })
  .constructs('create', 'One to give to addComponent.', [], () => new LayoutComponent())
  .constructs('new', 'As create.', [], () => new LayoutComponent())
  .constructs('bindLayoutComponent', "A node's component, made if it has none.", [t.object(Node)], (lua, node) =>
    lua.engine.service(LayoutSystem).componentOf(node),
  )
  .creates()
  .method('refreshLayout', 'Places the node, and then its children.', [], (self) => self.apply())
  .method('setActiveEnabled', 'Sets whether the rules apply.', [boolean], (self, on) => (self.active = on))
  .method(
    'setPercentOnlyEnabled',
    'Sets whether only percentages apply.',
    [boolean],
    (self, on) => (self.percentOnly = on),
  )
  .query('getAnchorPosition', "The node's anchor.", [], point, (self) => self.node.anchor)
  .method('setAnchorPosition', 'Changes it without moving the node.', [point], (self, to) => self.moveAnchor(to))
  .query('getPosition', "The node's position.", [], point, ({ node: { x, y } }) => ({ x, y }))
  .method('setPosition', 'Moves the node, and makes that its rule.', [point], (self, { x, y }) => {
    self.x.moveTo(x);
    self.y.moveTo(y);
  })
  .query('getSize', "The node's size.", [], t.size, (self) => self.node.size)
  .method('setSize', 'Resizes the node, and makes that its rule.', [t.size], (self, { width, height }) => {
    self.x.resizeTo(width);
    self.y.resizeTo(height);
  })
  .query('getPercentContentSize', 'Both percentages of size.', [], point, ({ x, y }) => ({
    x: x.sizePercent,
    y: y.sizePercent,
  }))
  .method('setPercentContentSize', 'Sets both.', [point], (self, { x, y }) => {
    self.x.setSizePercent(x);
    self.y.setSizePercent(y);
  })
  .query(
    'getUsingPercentContentSize',
    'Whether both apply.',
    [],
    boolean,
    ({ x, y }) => x.usesSizePercent && y.usesSizePercent,
  )
  .method('setUsingPercentContentSize', 'Sets whether they do.', [boolean], ({ x, y }, on) => {
    x.usesSizePercent = y.usesSizePercent = on;
  });

const edge = t.enumeration<Edge>('edge', ['none', 'low', 'high', 'both']);

for (const [axis, extent, Axis, Extent, Along, Low, High] of [
  ['x', 'width', 'X', 'Width', 'Horizontal', 'Left', 'Right'],
  ['y', 'height', 'Y', 'Height', 'Vertical', 'Bottom', 'Top'],
] as const) {
  const rule = delegateProperties(layoutComponentClass, (self) => self[axis]);
  rule(`${Along}Edge`, "The parent's edge that it keeps its distance from.", edge, 'edge');
  rule(`${Low}Margin`, "The distance from that edge of the parent's.", number, 'lowMargin');
  rule(`${High}Margin`, "The distance from that edge of the parent's.", number, 'highMargin');
  rule(`PositionPercent${Axis}Enabled`, `Whether ${axis} is a percentage.`, boolean, 'usesPositionPercent');
  rule(`Percent${Extent}Enabled`, `Whether the ${extent} is a percentage.`, boolean, 'usesSizePercent');
  rule(`Stretch${Extent}Enabled`, `Whether the ${extent} stretches with the parent's.`, boolean, 'stretches');
  layoutComponentClass
    .query(`getPositionPercent${Axis}`, `The percentage of ${axis}.`, [], number, (self) => self[axis].positionPercent)
    .method(`setPositionPercent${Axis}`, 'Sets it.', [number], (self, to) => self[axis].setPositionPercent(to))
    .query(`getPercent${Extent}`, `The percentage of ${extent}.`, [], number, (self) => self[axis].sizePercent)
    .method(`setPercent${Extent}`, 'Sets it.', [number], (self, to) => self[axis].setSizePercent(to))
    .query(`getSize${Extent}`, `The node's ${extent}.`, [], number, (self) => self.node[extent])
    .method(`setSize${Extent}`, 'Sets it, and makes that its rule.', [number], (self, to) => self[axis].resizeTo(to));
}
