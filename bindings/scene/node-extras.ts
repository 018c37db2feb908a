/** The calls of cc.Node that few games make. */

import { anglesOf, rotation3DOf, setRotation3D } from '../../core/actions/rotate-3d.ts';
import { Affine } from '../../core/math/affine.ts';
import type { Point } from '../../core/math/geometry.ts';
import { Ref, swapRef } from '../../core/ref.ts';
import { Depths } from '../../core/scene/depths.ts';
import { Node } from '../../core/scene/node.ts';
import { NormalizedPositions } from '../../core/scene/normalized-position.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { matrix } from '../drawing/matrix.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { affine } from './node-placement.ts';

/** The values that those calls have set on one node. */
class Extras {
  scaleZ = 1;
  cameraMask = 1;
  modifiesRgb: boolean | undefined = undefined;
  userObject: Ref | undefined = undefined;

  nodeDied(): void {
    this.userObject?.release();
  }
}

class AllExtras {
  readonly byNode = new WeakMap<Node, Extras>();
}

function extrasOf(node: Node): Extras {
  const { byNode } = node.engine.service(AllExtras);
  let extras = byNode.get(node);
  if (!extras) {
    byNode.set(node, (extras = new Extras()));
    node.attach(extras);
  }
  return extras;
}

const depthOf = (node: Node): number => node.engine.service(Depths).get(node);
const setDepth = (node: Node, z: number): void => node.engine.service(Depths).set(node, z);
const normalizedPosition = (node: Node): Point => node.engine.service(NormalizedPositions).get(node);

function setNormalizedPosition(node: Node, fraction: Point): void {
  node.engine.service(NormalizedPositions).set(node, fraction);
}

export function setUserObject(node: Node, object: Ref | undefined): void {
  const extras = extrasOf(node);
  extras.userObject = swapRef(extras.userObject, object);
}

function setCameraMask(node: Node, mask: number, deep: boolean): void {
  extrasOf(node).cameraMask = mask;
  if (deep) for (const child of node.children) setCameraMask(child, mask, true);
}

const modifiesRgb = (node: Node): boolean =>
  extrasOf(node).modifiesRgb ?? (node instanceof Sprite && node.frame !== undefined);

const { number, point, vec3 } = t;
const maybeRef = t.optional(t.object(Ref));
const FRACTION = "The position as a fraction of the parent's size, which it follows until it is moved.";
const DEPTH = 'It orders the node in a tile map that has cc_vertexz, and has no other effect.';
const FLAT = 'It is kept, and has no effect on a flat picture.';

export const nodeExtras = extendClass('cc.Node', Node)
  .method('setUserObject', 'Owns an object for as long as the node lives.', [maybeRef], setUserObject)
  .query('getUserObject', 'That object, if any.', [], maybeRef, (self) => extrasOf(self).userObject)
  .getter('OrderOfArrival', 'Among siblings of one local Z, the higher is in front.', t.integer, 'orderOfArrival')
  .method('setOrderOfArrival', 'Sets that.', [t.integer], (self, order) => {
    self.orderOfArrival = order;
    self.parent?.childList?.markUnsorted();
  })
  .method('setPositionNormalized', FRACTION, [point], setNormalizedPosition)
  .query('getPositionNormalized', FRACTION, [], point, normalizedPosition)
  .method('setRotation3D', 'Degrees about each axis.', [vec3], setRotation3D)
  .query('getRotation3D', 'Those angles.', [], vec3, rotation3DOf)
  .method('setPosition3D', 'Sets x, y and z.', [vec3], (self, { x, y, z }) => {
    self.setPosition(x, y);
    setDepth(self, z);
  })
  .query('getPosition3D', 'The x, y and z.', [], vec3, (self) => ({ x: self.x, y: self.y, z: depthOf(self) }))
  .method('setPositionZ', DEPTH, [number], setDepth)
  .query('getPositionZ', DEPTH, [], number, depthOf)
  .method('setScaleZ', FLAT, [number], (self, scale) => (extrasOf(self).scaleZ = scale))
  .query('getScaleZ', FLAT, [], number, (self) => extrasOf(self).scaleZ)
  .method('setRotationQuat', 'Sets those angles from a quaternion.', [t.vec4], (self, quaternion) =>
    setRotation3D(self, anglesOf(quaternion)),
  )
  .query(
    'getNodeToParentTransform',
    "Into the parent's space, or an ancestor's.",
    [t.optional(t.object(Node))],
    matrix,
    (self, ancestor) => self.toAncestorTransform(ancestor ?? self.parent),
  )
  .method(
    'setNodeToParentTransform',
    'Overrides that, until the node is next moved, turned or scaled.',
    [matrix],
    (self, transform) => self.overrideTransform(transform),
  )
  .method(
    'setAdditionalTransform',
    "Applies a transform in the node's own space; nil for none.",
    [t.optional(affine)],
    (self, added) => {
      self.additionalTransform = added && Object.assign(new Affine(), added);
    },
  )
  .method(
    'setAdditionalTransform',
    'The same, from 16 numbers.',
    [matrix],
    (self, added) => (self.additionalTransform = added),
  )
  .query('getParentToNodeTransform', "From the parent's space.", [], matrix, (self) =>
    self.toParentTransform().inverse(),
  )
  .query('getNodeToWorldTransform', 'Into world space.', [], matrix, (self) => self.toWorldTransform())
  .query('getWorldToNodeTransform', 'From world space.', [], matrix, (self) => self.toWorldTransform().inverse())
  .method(
    'setOpacityModifyRGB',
    'It is kept, but every colour is premultiplied by its opacity.',
    [t.boolean],
    (self, on) => (extrasOf(self).modifiesRgb = on),
  )
  .query(
    'isOpacityModifyRGB',
    'That setting, which starts as true for a sprite with an image.',
    [],
    t.boolean,
    modifiesRgb,
  )
  .method(
    'setCameraMask',
    'It is kept, also by descendants unless false follows. There is one camera.',
    [t.integer, t.optional(t.boolean, true)],
    setCameraMask,
  )
  .query('getCameraMask', 'That mask.', [], t.integer, (self) => extrasOf(self).cameraMask);
