import cp from 'chipmunk';
import { type Point, RADIANS_PER_DEGREE } from '../math/geometry.ts';
import { Component } from '../scene/components.ts';
import type { Node } from '../scene/node.ts';
import type { Task } from '../time/scheduler.ts';
import { BodyNodeSync } from './body-node-sync.ts';
import { PHYSICS_INFINITY } from './constants.ts';
import { ORIGIN } from './geometry.ts';
import type { PhysicsJoint } from './joint.ts';
import { Inertia, RigidBody } from './rigid-body.ts';
import type { PhysicsShape } from './shapes.ts';
import type { PhysicsWorld } from './world.ts';

/** What a world moves. It owns its shapes, and its node owns it. While disabled, it neither moves nor meets anything. */
export class PhysicsBody extends Component {
  override name = 'PhysicsBody';
  readonly rigid = new RigidBody(1, 200);
  readonly shapes: PhysicsShape[] = [];
  readonly joints = new Set<PhysicsJoint>();
  nodeSync: BodyNodeSync | undefined = undefined;
  world: PhysicsWorld | undefined = undefined;
  tag = 0;
  private readonly linear = new Inertia(1);
  private readonly angular = new Inertia(200);
  private _rotates = true;
  private _positionOffset = ORIGIN;
  private _rotationOffset = 0;
  private dampingTask: Task | undefined = undefined;

  /** Shapes add to the mass and moment that are given here. */
  constructor(mass?: number, moment?: number) {
    super();
    if (mass !== undefined) this.linear.set(mass);
    if (moment !== undefined) this.angular.set(moment);
    this.applyInertia();
  }

  get node(): Node | undefined {
    return this.nodeSync?.node;
  }

  /** Making it false stops the body. */
  get dynamic(): boolean {
    return this.rigid.dynamic;
  }
  set dynamic(dynamic: boolean) {
    if (this.dynamic && !dynamic) this.rigid.stop();
    this.rigid.dynamic = dynamic;
    this.applyInertia();
  }

  get rotates(): boolean {
    return this._rotates;
  }
  set rotates(rotates: boolean) {
    this._rotates = rotates;
    this.applyInertia();
  }

  get mass(): number {
    return this.linear.value;
  }
  set mass(mass: number) {
    this.setFixed(this.linear, mass);
  }

  get moment(): number {
    return this.angular.value;
  }
  set moment(moment: number) {
    this.setFixed(this.angular, moment);
  }

  addMass(mass: number): void {
    this.linear.add(mass);
    this.applyInertia();
  }

  addMoment(moment: number): void {
    this.angular.add(moment);
    this.applyInertia();
  }

  get velocity(): Point {
    return { x: this.rigid.vx, y: this.rigid.vy };
  }
  set velocity({ x, y }: Point) {
    this.rigid.vx = x;
    this.rigid.vy = y;
  }

  /** In world space. */
  get position(): Point {
    return cp.v.sub(this.rigid.p, this._positionOffset);
  }
  set position({ x, y }: Point) {
    this.rigid.p.x = x + this._positionOffset.x;
    this.rigid.p.y = y + this._positionOffset.y;
  }

  /** In world space; degrees, clockwise. */
  get rotation(): number {
    return 0 - this.rigid.a / RADIANS_PER_DEGREE - this._rotationOffset;
  }
  set rotation(degrees: number) {
    this.rigid.setAngle(-(degrees + this._rotationOffset) * RADIANS_PER_DEGREE);
  }

  /** From the centre of the node to the body, along the world's axes. */
  get positionOffset(): Point {
    return this._positionOffset;
  }
  set positionOffset(offset: Point) {
    const { position } = this;
    this._positionOffset = offset;
    this.position = position;
  }

  get rotationOffset(): number {
    return this._rotationOffset;
  }
  set rotationOffset(degrees: number) {
    const { rotation } = this;
    this._rotationOffset = degrees;
    this.rotation = rotation;
  }

  setDamping(which: 'linearDamping' | 'angularDamping', share: number): void {
    this.rigid[which] = share;
    this.scheduleDamping();
  }

  /** Catches up with its node, unless a step is moving it. */
  syncWithNode(): this {
    if (!this.world?.stepping) this.nodeSync?.placeBody();
    return this;
  }

  /** Both vectors are in the body's space as the last step left it. The same holds for `applyImpulse`. */
  applyForce(force: Point, at: Point): void {
    const { rigid } = this;
    rigid.applyForce(cp.v.rotate(force, rigid.rot), cp.v.rotate(at, rigid.rot));
  }

  applyImpulse(impulse: Point, at: Point): void {
    const { rigid } = this;
    rigid.applyImpulse(cp.v.rotate(impulse, rigid.rot), cp.v.rotate(at, rigid.rot));
  }

  /** Takes the shape from any body that has it. */
  addShape(shape: PhysicsShape, withInertia = true): this {
    if (shape.body === this) return this;
    shape.retain().body?.removeShape(shape);
    shape.body = this;
    this.shapes.push(shape);
    if (withInertia) this.addShapeInertia(shape, 1);
    this.world?.space.bodyChanged(this);
    return this;
  }

  removeShape(shape: PhysicsShape, withInertia = true): void {
    if (!this.shapes.includes(shape)) return;
    this.shapes.splice(this.shapes.indexOf(shape), 1);
    if (withInertia) this.addShapeInertia(shape, -1);
    // The body is cleared last, because `separate` handlers read it.
    this.world?.space.bodyChanged(this);
    if (!this.shapes.includes(shape) && shape.body === this) shape.body = undefined;
    shape.release('it was removed from its body');
  }

  rescale(scale: Point): void {
    for (const shape of this.shapes) {
      const { mass, moment } = shape;
      shape.rescale(scale);
      if (!this.linear.fixed) for (const change of [-mass, shape.mass]) this.linear.add(change);
      if (!this.angular.fixed) for (const change of [-moment, shape.moment]) this.angular.add(change);
    }
    this.applyInertia();
  }

  /** Takes it out of its world, and ends its joints. */
  leaveWorld(): void {
    for (const joint of this.joints) joint.end();
    this.world?.removeBody(this);
  }

  override joined(node: Node): void {
    this.nodeSync = new BodyNodeSync(node, this);
    // As in Cocos, a rotation that the node already has counts twice.
    this.rotationOffset = node.rotation;
    this.nodeEntered();
  }

  nodeEntered(): void {
    this.nodeSync?.joinWorld();
    this.scheduleDamping();
  }

  /** A scene that is covered by another keeps its bodies and joints. */
  nodeExited(): void {
    if (this.world?.scene.running) this.leaveWorld();
  }

  /** The node is cleared last, unless it is dead, because `separate` handlers read it. */
  protected override left(): void {
    this.dampingTask?.cancel();
    if (this.node?.dead) this.nodeSync = undefined;
    this.leaveWorld();
    if (!this.owner) this.nodeSync = undefined;
  }

  protected override enabledChanged(): void {
    this.world?.space.bodyChanged(this);
  }

  /** Cocos damps a body in its node's update as well as in each step, and games are tuned to the two together. */
  private scheduleDamping(): void {
    const { owner, rigid } = this;
    if (!owner?.running || !(rigid.linearDamping || rigid.angularDamping) || this.dampingTask?.cancelled === false)
      return;
    this.dampingTask = owner.managers.scheduler.schedule((seconds) => rigid.damp(seconds), {
      priority: 0,
      target: owner,
    });
  }

  private addShapeInertia(shape: PhysicsShape, sign: number): void {
    this.addMass(sign * shape.mass);
    this.addMoment(sign * shape.moment);
  }

  private setFixed(inertia: Inertia, value: number): void {
    if (value <= 0) return;
    inertia.set(value);
    inertia.fixed = true;
    this.applyInertia();
  }

  private applyInertia(): void {
    this.rigid.setInertia(this.mass, this._rotates ? this.moment : PHYSICS_INFINITY);
  }

  protected override dispose(): void {
    this.leaveWorld();
    for (const shape of this.shapes.splice(0)) {
      shape.body = undefined;
      shape.release('its body was destroyed');
    }
  }
}
