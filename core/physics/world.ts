import type { Point } from '../math/geometry.ts';
import { Ref } from '../ref.ts';
import type { Scene } from '../scene/layer.ts';
import type { Attachment } from '../scene/node.ts';
import type { PhysicsBody } from './body.ts';
import { PhysicsDebugNode } from './debug-node.ts';
import type { PhysicsJoint } from './joint.ts';
import type { PoseCache } from './body-node-sync.ts';
import { PhysicsRules } from './rules.ts';
import { Space } from './space.ts';

/** As in Cocos, a fixed step is due once more than its length has passed. Rounding must not count as more. */
const EPSILON = 1e-9;

/** The physics of one scene, which owns it. Lengths are in points and times in seconds. */
export class PhysicsWorld extends Ref implements Attachment {
  readonly bodies = new Set<PhysicsBody>();
  readonly joints: Set<PhysicsJoint> = new Set();
  readonly space: Space;
  /** Whether each frame steps it. Otherwise, call `step`. */
  autoStep = true;
  speed = 1;
  /** The frames in a step, and the substeps in a step. */
  updateRate = 1;
  substeps = 1;
  /** Steps a second, in place of the two above; 0 for none. */
  fixedRate = 0;
  /** Whether the bodies are ahead of their nodes. */
  stepping = false;
  beforeUpdate: (() => void) | undefined = undefined;
  afterUpdate: (() => void) | undefined = undefined;
  private updating = false;
  private accumulatedSeconds = 0;
  private accumulatedFrames = 0;
  private debugNode: PhysicsDebugNode | undefined = undefined;
  /** Joints that have left, and whose constraints are still in the space. */
  private readonly removedJoints = new Set<PhysicsJoint>();

  constructor(readonly scene: Scene) {
    super();
    const { engine } = scene;
    this.space = new Space(
      engine.dispatcher,
      engine.service(PhysicsRules),
      (body) => body.world === this && body.enabled,
    );
    this.gravity = { x: 0, y: -98 };
    scene.simulation = this.retain();
    scene.attach(this);
  }

  get gravity(): Point {
    return this.space.native.gravity;
  }
  set gravity(gravity: Point) {
    this.space.native.gravity = gravity;
  }

  /** What is drawn over the scene, as bits of `DebugDraw`. */
  get debugMask(): number {
    return this.debugNode?.mask ?? 0;
  }
  set debugMask(mask: number) {
    if (!this.debugNode) this.scene.addProtectedChild((this.debugNode = new PhysicsDebugNode(this)));
    this.debugNode.mask = mask;
    this.debugNode.globalZ = mask ? Number.MAX_VALUE : 0;
  }

  addBody(body: PhysicsBody): void {
    if (body.world === this) return;
    if (body.world) body.leaveWorld();
    body.world = this;
    this.bodies.add(body.retain());
    this.space.bodyChanged(body);
  }

  removeBody(body: PhysicsBody): void {
    if (body.world !== this) return;
    for (const joint of body.joints) joint.end();
    body.world = undefined;
    this.bodies.delete(body);
    this.space.bodyChanged(body);
    body.release('it was removed from its world');
  }

  /** The world keeps the joint's bodies alive. */
  addJoint(joint: PhysicsJoint): void {
    if (joint.world === this) return;
    if (joint.world) throw new Error('this joint is already in another world');
    if (joint.ended) throw new Error('this joint has ended: it was destroyed, or one of its bodies was removed');
    joint.world = this;
    joint.removed = false;
    this.joints.add(joint);
    joint.bodyA.retain();
    joint.bodyB.retain();
  }

  removeJoint(joint: PhysicsJoint): void {
    if (!this.joints.delete(joint)) return;
    joint.world = undefined;
    joint.removed = true;
    this.removedJoints.add(joint);
    for (const body of [joint.bodyA, joint.bodyB]) body.release('its joint was removed');
  }

  advance(seconds: number): void {
    if (this.autoStep) this.update(() => this.dueSteps(seconds));
  }

  /** One step of exactly this length. */
  step(seconds: number): void {
    if (this.updating) throw new Error('a physics world cannot be stepped from inside its own step');
    if (this.autoStep) this.scene.engine.renderer.warnOnce('PhysicsWorld:step does nothing until setAutoStep(false)');
    else this.update(() => [1, seconds]);
  }

  nodeDied(): void {
    this.release('its scene was destroyed');
  }

  /** How many steps are due after a frame, and their length. */
  private dueSteps(seconds: number): [number, number] {
    if (seconds === 0) return [0, 0];
    this.accumulatedSeconds += seconds;
    if (this.fixedRate > 0) {
      const count = Math.max(0, Math.floor(this.accumulatedSeconds * this.fixedRate - EPSILON));
      this.accumulatedSeconds -= count / this.fixedRate;
      return [count, this.speed / this.fixedRate];
    }
    if (++this.accumulatedFrames < this.updateRate) return [0, 0];
    const length = (this.accumulatedSeconds * this.speed) / this.substeps;
    this.accumulatedFrames = this.accumulatedSeconds = 0;
    return [this.substeps, length];
  }

  private update(due: () => [count: number, seconds: number]): void {
    // A handler may release the scene.
    const scene = this.scene.retain();
    this.updating = true;
    try {
      this.beforeUpdate?.();
      this.placeBodies();
      this.stepping = true;
      const [count, seconds] = due();
      for (let step = 0; step < count && seconds > 0; step++) this.simulate(seconds);
      this.placeNodes();
      this.stepping = false;
      this.afterUpdate?.();
    } finally {
      this.updating = this.stepping = false;
      scene.release();
    }
  }

  private placeBodies(): void {
    const poses: PoseCache = new Map();
    for (const body of this.bodies) {
      // A node that is taken from a scene that is off stage is sent no event.
      if (body.nodeSync?.root(poses) === this.scene) body.nodeSync.placeBody(poses);
      else body.leaveWorld();
    }
    this.space.flushAdditions();
  }

  private simulate(seconds: number): void {
    for (const joint of this.removedJoints) joint.uninstall(this.space.native);
    this.removedJoints.clear();
    for (const joint of this.joints) joint.prepare(this.space.native);
    this.space.step(seconds);
    // As in Cocos, fixed and manual steps leave damping to the nodes' updates.
    const damps = this.autoStep && this.fixedRate <= 0;
    for (const { rigid } of this.bodies) {
      rigid.makeStatic();
      if (damps) rigid.damp(seconds);
    }
  }

  /** As in Cocos, nodes are placed against where their parents were, so that a child's body rides on its parent's. */
  private placeNodes(): void {
    const poses: PoseCache = new Map();
    for (const body of this.bodies) body.nodeSync?.root(poses);
    for (const body of this.bodies) {
      if (this.space.installed.has(body)) body.nodeSync?.placeNode(poses);
      if (!body.rigid.overflowed) continue;
      body.rigid.overflowed = false;
      this.scene.engine.renderer.warnOnce('a physics body was stopped at an endless speed; is a spring too stiff?');
    }
  }

  protected override dispose(): void {
    this.space.removeHandlers();
    for (const joint of this.joints) joint.end();
    for (const body of this.bodies) this.removeBody(body);
  }
}
