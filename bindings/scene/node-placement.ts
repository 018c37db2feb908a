import { Touch } from '../../core/events/events.ts';
import type { Affine } from '../../core/math/affine.ts';
import type { Point } from '../../core/math/geometry.ts';
import { Node } from '../../core/scene/node.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { number, point } = t;
const touch = t.object(Touch);

type Matrix = Pick<Affine, 'a' | 'b' | 'c' | 'd' | 'tx' | 'ty'>;
export const affine = t.record<Matrix>('cc.AffineTransform', {
  a: number,
  b: number,
  c: number,
  d: number,
  tx: number,
  ty: number,
});

function toWorldFromAnchor(node: Node, { x, y }: Point): Point {
  const anchor = node.anchorInPoints;
  return node.toWorld({ x: x + anchor.x, y: y + anchor.y });
}

function fromWorldToAnchor(node: Node, world: Point): Point {
  const [{ x, y }, anchor] = [node.fromWorld(world), node.anchorInPoints];
  return { x: x - anchor.x, y: y - anchor.y };
}

export const nodePlacement = extendClass('cc.Node', Node)
  .method('setPosition', "Moves the anchor to a point of the parent's space.", [number, number], (self, x, y) =>
    self.setPosition(x, y),
  )
  .method('setPosition', 'The same, from a point.', [point], (self, { x, y }) => self.setPosition(x, y))
  .query('getPosition', 'The position, as x and y.', [], t.tuple(number, number), (self) => [self.x, self.y] as const)
  .property('PositionX', 'The x of the position.', number, 'x')
  .property('PositionY', 'The y of the position.', number, 'y')
  .property('ContentSize', 'The size before scaling.', t.size, 'size')
  .method('setContentSize', 'The same, from a width and a height.', [number, number], (self, w, h) =>
    self.setSize(w, h),
  )
  .property('AnchorPoint', 'The point that sits at the position, as a fraction of the size.', point, 'anchor')
  .method('setAnchorPoint', 'The same, from x and y.', [number, number], (self, x, y) => self.setAnchor(x, y))
  .getter('AnchorPointInPoints', "The anchor in the node's own space.", point, 'anchorInPoints')
  .property(
    'IgnoreAnchorPointForPosition',
    'Whether the position names the lower left corner.',
    t.boolean,
    'ignoresAnchor',
  )
  .method('setScale', 'Scales both axes, or each.', [number, t.optional(number)], (self, x, y) => self.setScale(x, y))
  .getter('Scale', 'The scale of the x axis.', number, 'scaleX')
  .property('ScaleX', 'The scale of the x axis.', number, 'scaleX')
  .property('ScaleY', 'The scale of the y axis.', number, 'scaleY')
  .property('Rotation', 'Degrees clockwise.', number, 'rotation')
  .property('RotationSkewX', 'The turn of the y axis alone.', number, 'rotationSkewX')
  .property('RotationSkewY', 'The turn of the x axis alone.', number, 'rotationSkewY')
  .property('SkewX', 'The shear along x, in degrees.', number, 'skewX')
  .property('SkewY', 'The shear along y, in degrees.', number, 'skewY')
  .getter('BoundingBox', "The upright box around the node, in its parent's space.", t.rect, 'boundingBox')
  .query('convertToWorldSpace', "From the node's space.", [point], point, (self, local) => self.toWorld(local))
  .query('convertToNodeSpace', 'From world space.', [point], point, (self, world) => self.fromWorld(world))
  .query('convertToWorldSpaceAR', 'From a point relative to the anchor.', [point], point, toWorldFromAnchor)
  .query('convertToNodeSpaceAR', 'From world space, relative to the anchor.', [point], point, fromWorldToAnchor)
  .query('convertTouchToNodeSpace', "A touch in the node's space.", [touch], point, (self, { location }) =>
    self.fromWorld(location),
  )
  .query('convertTouchToNodeSpaceAR', 'A touch relative to the anchor.', [touch], point, (self, { location }) =>
    fromWorldToAnchor(self, location),
  )
  .query(
    'getNodeToParentAffineTransform',
    "Into the parent's space, or an ancestor's.",
    [t.optional(t.object(Node))],
    affine,
    (self, ancestor) => self.toAncestorTransform(ancestor ?? self.parent),
  )
  .query('getParentToNodeAffineTransform', "From the parent's space.", [], affine, (self) =>
    self.toParentTransform().inverse(),
  )
  .query('getNodeToWorldAffineTransform', 'Into world space.', [], affine, (self) => self.toWorldTransform())
  .query('getWorldToNodeAffineTransform', 'From world space.', [], affine, (self) => self.toWorldTransform().inverse())
  .property('Color', 'The colour that multiplies what the node draws.', t.color3, 'color')
  .property('Opacity', 'From 0 to 255.', t.channel, 'opacity')
  .getter('DisplayedColor', 'The colour after cascading.', t.color3, 'displayedColor')
  .getter('DisplayedOpacity', 'The opacity after cascading.', number, 'displayedOpacity')
  .property('CascadeColorEnabled', 'Whether children take on the colour.', t.boolean, 'cascadesColor')
  .property('CascadeOpacityEnabled', 'Whether children take on the opacity.', t.boolean, 'cascadesOpacity')
  .method(
    'updateDisplayedColor',
    'Shows it as under a parent of this colour, until its own changes.',
    [t.color3],
    (self, color) => self.inherit(color, undefined),
  )
  .method('updateDisplayedOpacity', 'The same, for an opacity.', [t.channel], (self, opacity) =>
    self.inherit(undefined, opacity),
  );
