import { Affine } from '../math/affine.ts';
import type { Point } from '../math/geometry.ts';
import { Scene } from '../scene/layer.ts';
import type { Node } from '../scene/node.ts';
import type { PhysicsBody } from './body.ts';
import { PhysicsRules } from './rules.ts';
import { PhysicsWorld } from './world.ts';

/** A shape of no size has no edges to collide. */
const MIN_SCALE = 1e-3;

/** A node's transform in world space, with the total scale and rotation of it and its ancestors. */
interface WorldPose {
  readonly transform: Affine;
  readonly root: Node | undefined;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly rotation: number;
}

/** The poses of parents, which their children share while none of them moves. */
export type PoseCache = Map<Node, WorldPose>;

const IDENTITY_POSE: WorldPose = { transform: new Affine(), root: undefined, scaleX: 1, scaleY: 1, rotation: 0 };

function poseOf(node: Node | undefined, known?: PoseCache): WorldPose {
  if (!node) return IDENTITY_POSE;
  let pose = known?.get(node);
  if (pose) return pose;
  const parent = poseOf(node.parent, known);
  pose = {
    transform: node.computeWorld(parent.transform, new Affine()),
    root: parent.root ?? node,
    scaleX: parent.scaleX * node.scaleX,
    scaleY: parent.scaleY * node.scaleY,
    rotation: parent.rotation + node.rotation,
  };
  known?.set(node, pose);
  return pose;
}

function nonZeroScale(scale: number): number {
  return Math.abs(scale) >= MIN_SCALE ? scale : MIN_SCALE;
}

/** Ties a body to a node: before a step the body goes where the node is, and after it the node follows the body. */
export class BodyNodeSync {
  /** The point of the node that the body is at: its middle when the body was put on. `undefined` for its anchor. */
  private readonly centre: Point | undefined = undefined;
  private readonly transform = new Affine();
  private scale: Point = { x: 1, y: 1 };
  /** Where the body was last put. */
  private position: Point = { x: NaN, y: NaN };
  private rotation = NaN;
  /** From the node's position to that, in world space. */
  private offset: Point = { x: 0, y: 0 };

  constructor(
    readonly node: Node,
    readonly body: PhysicsBody,
  ) {
    if (node.engine.service(PhysicsRules).anchorsNodes) node.setAnchor(0.5, 0.5);
    else this.centre = { x: node.width / 2, y: node.height / 2 };
  }

  /** The node at the top of the tree. */
  root(poses?: PoseCache): Node {
    return poseOf(this.node.parent, poses).root ?? this.node;
  }

  placeBody(poses?: PoseCache): void {
    const { node, body } = this;
    const parent = poseOf(node.parent, poses);
    const anchor = parent.transform.apply({ x: node.x, y: node.y });
    const position = this.centre ? node.computeWorld(parent.transform, this.transform).apply(this.centre) : anchor;
    if (!Number.isFinite(position.x + position.y)) return;
    const [x, y] = [nonZeroScale(parent.scaleX * node.scaleX), nonZeroScale(parent.scaleY * node.scaleY)];
    if (x !== this.scale.x || y !== this.scale.y) body.rescale((this.scale = { x, y }));
    this.offset = { x: position.x - anchor.x, y: position.y - anchor.y };
    body.position = position;
    body.rotation = parent.rotation + node.rotation;
    this.position = body.position;
    this.rotation = body.rotation;
  }

  /** A body that has not moved leaves its node's position alone. As in Cocos, the node turns about its own anchor. */
  placeNode(poses: PoseCache): void {
    const { node } = this;
    const { position, rotation } = this.body;
    const parent = poseOf(node.parent, poses);
    if (rotation !== this.rotation) node.rotation = rotation - parent.rotation;
    if (position.x === this.position.x && position.y === this.position.y) return;
    const { a, b, c, d, tx, ty } = parent.transform;
    const [dx, dy] = [position.x - this.offset.x - tx, position.y - this.offset.y - ty];
    const x = (d * dx - c * dy) / (a * d - b * c);
    const y = (a * dy - b * dx) / (a * d - b * c);
    if (Number.isFinite(x + y)) node.setPosition(x, y);
  }

  /** Puts the body in the world of the scene that the node is in, if it is in one. */
  joinWorld(): void {
    const root = this.root();
    if (root instanceof Scene && root.simulation instanceof PhysicsWorld) root.simulation.addBody(this.body);
    else if (this.node.running) {
      this.node.engine.renderer.warnOnce('a physics body is in a scene with no world; use cc.Scene:createWithPhysics');
    }
  }
}
