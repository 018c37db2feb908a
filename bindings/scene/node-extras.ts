/** The calls of cc.Node that few games make. */

import { rotation3DOf, setRotation3D } from '../../core/actions/rotate-3d.ts';
import type { Point } from '../../core/math/geometry.ts';
import { Ref, swapRef } from '../../core/ref.ts';
import { Node } from '../../core/scene/node.ts';
import { NormalizedPositions } from '../../core/scene/normalized-position.ts';
import { matrix } from '../drawing/matrix.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** The values that those calls have set on one node. */
class Extras {
  z = 0;
  scaleZ = 1;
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

const normalizedPosition = (node: Node): Point => node.engine.service(NormalizedPositions).get(node);

function setNormalizedPosition(node: Node, fraction: Point): void {
  node.engine.service(NormalizedPositions).set(node, fraction);
}

function setUserObject(node: Node, object: Ref | undefined): void {
  const extras = extrasOf(node);
  extras.userObject = swapRef(extras.userObject, object);
}

const { number, point, vec3 } = t;
const maybeRef = t.optional(t.object(Ref));
const FRACTION = "The position as a fraction of the parent's size, which it follows until it is moved.";
const FLAT = 'It is kept, and has no effect on a flat picture.';

export const nodeExtras = extendClass('cc.Node', Node)
  .method('setUserObject', 'Owns an object for as long as the node lives.', [maybeRef], setUserObject)
  .query('getUserObject', 'That object, if any.', [], maybeRef, (self) => extrasOf(self).userObject)
  .method('setPositionNormalized', FRACTION, [point], setNormalizedPosition)
  .query('getPositionNormalized', FRACTION, [], point, normalizedPosition)
  .method('setRotation3D', 'Degrees about each axis, seen without perspective.', [vec3], setRotation3D)
  .query('getRotation3D', 'Those angles.', [], vec3, rotation3DOf)
  .method('setPosition3D', 'Sets x, y and z.', [vec3], (self, { x, y, z }) => {
    self.setPosition(x, y);
    extrasOf(self).z = z;
  })
  .query('getPosition3D', 'The x, y and z.', [], vec3, (self) => ({ x: self.x, y: self.y, z: extrasOf(self).z }))
  .method('setPositionZ', FLAT, [number], (self, z) => (extrasOf(self).z = z))
  .query('getPositionZ', FLAT, [], number, (self) => extrasOf(self).z)
  .method('setScaleZ', FLAT, [number], (self, scale) => (extrasOf(self).scaleZ = scale))
  .query('getScaleZ', FLAT, [], number, (self) => extrasOf(self).scaleZ)
  .query('getNodeToParentTransform', "Into the parent's space.", [], matrix, (self) => self.toParentTransform())
  .query('getParentToNodeTransform', "From the parent's space.", [], matrix, (self) =>
    self.toParentTransform().inverse(),
  )
  .query('getNodeToWorldTransform', 'Into world space.', [], matrix, (self) => self.toWorldTransform())
  .query('getWorldToNodeTransform', 'From world space.', [], matrix, (self) => self.toWorldTransform().inverse())
  .query('isOpacityModifyRGB', 'True: every colour is premultiplied by its opacity.', [], t.boolean, () => true)
  .query('getCameraMask', 'That of the one camera.', [], t.integer, () => 1)
  .inert('setCameraMask', 'There is one camera.');
