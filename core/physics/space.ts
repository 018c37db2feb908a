import cp from 'chipmunk';
import type { EventDispatcher } from '../events/dispatcher.ts';
import type { Point, Rect } from '../math/geometry.ts';
import type { PhysicsBody } from './body.ts';
import { ContactFilter } from './contact-filter.ts';
import type { PhysicsRules } from './rules.ts';
import type { PhysicsShape } from './shapes.ts';

export interface RayHit {
  readonly shape: PhysicsShape;
  readonly point: Point;
  readonly normal: Point;
  /** How far along the ray, from 0 to 1. */
  readonly fraction: number;
}

const GONE = 'it was removed from its world';

/**
 * Keeps Chipmunk's space in step with a world's bodies. Chipmunk cannot be changed while it calls handlers, and
 * handlers change anything, so changes wait here; and what is in the space is kept alive until it has left.
 */
export class Space {
  readonly native = new cp.Space();
  /** The bodies in the space, each with those of its shapes that are in the space. */
  readonly installed = new Map<PhysicsBody, Set<PhysicsShape>>();
  private readonly owners = new Map<cp.Shape, PhysicsShape>();
  private readonly pendingRemovals = new Set<PhysicsBody>();
  private readonly pendingAdditions = new Set<PhysicsBody>();
  private locked = false;
  private serial = 0;

  /** @param wanted Whether a body should be in the space. */
  constructor(
    dispatcher: EventDispatcher,
    rules: PhysicsRules,
    private readonly wanted: (body: PhysicsBody) => boolean,
  ) {
    const filter = new ContactFilter(dispatcher, rules, this.shapeOf, this.contains);
    this.native.setDefaultCollisionHandler(filter.begin, filter.preSolve, filter.postSolve, filter.separate);
    // Lets the index extend a box in its direction of motion, so that it is not rebuilt in each step.
    this.native.activeShapes.velocityFunc = ({ body }) => cp.v(body?.vx ?? 0, body?.vy ?? 0);
    // The port calls this with the wrong arguments in a space with no static shapes, and any body of Cocos's can move.
    this.native.activeShapes.collideStatic = () => {};
  }

  readonly contains = (shape: PhysicsShape): boolean => {
    const { body } = shape;
    return body !== undefined && this.wanted(body) && body.shapes.includes(shape);
  };

  /**
   * Records a change in a body or its shapes. Removals apply as soon as possible; additions wait for `flushAdditions`.
   */
  bodyChanged(body: PhysicsBody): void {
    if (this.wanted(body)) this.pendingAdditions.add(body);
    else this.pendingAdditions.delete(body);
    if (this.installed.has(body)) this.pendingRemovals.add(body);
    this.flushRemovals();
  }

  step(seconds: number): void {
    this.flushAdditions();
    this.whileLocked(() => this.native.step(seconds));
    this.flushRemovals();
  }

  /** Brings in the bodies and shapes that wait. */
  flushAdditions(): void {
    if (this.locked) return;
    for (const body of this.pendingAdditions) {
      const natives = [body.rigid, ...body.shapes.flatMap(({ colliders }) => colliders.map(({ native }) => native))];
      // Another world, in the middle of its step, has not removed it yet.
      if (natives.some(({ space }) => space && space !== this.native)) continue;
      this.pendingAdditions.delete(body);
      this.install(body.syncWithNode());
    }
  }

  /** Nearest first. As in Chipmunk 7, a shape that the ray starts in is hit at once, and its point is the ray's end. */
  castRay(from: Point, to: Point): RayHit[] {
    const hits: RayHit[] = [];
    this.flushAdditions();
    const around = new Set<cp.Shape>();
    this.native.nearestPointQuery(from, 0, cp.ALL_LAYERS, cp.NO_GROUP, (collider, gap) => {
      const { x, y } = cp.v.sub(collider.nearestPointQuery(from).p, from);
      around.add(collider);
      hits.push({
        shape: this.shapeOf(collider),
        point: to,
        normal: { x: x / gap || 0, y: y / gap || 0 },
        fraction: 0,
      });
    });
    this.native.segmentQuery(from, to, cp.ALL_LAYERS, cp.NO_GROUP, (collider, fraction, normal) => {
      if (!around.has(collider))
        hits.push({ shape: this.shapeOf(collider), point: cp.v.lerp(from, to, fraction), normal, fraction });
    });
    return hits.filter(({ shape }) => this.contains(shape)).sort((a, b) => a.fraction - b.fraction);
  }

  /** The one that the point is deepest in comes first. */
  shapesAt(point: Point): PhysicsShape[] {
    const found: [cp.Shape, number][] = [];
    this.flushAdditions();
    this.native.nearestPointQuery(point, 0, cp.ALL_LAYERS, cp.NO_GROUP, (collider, gap) => found.push([collider, gap]));
    return this.shapesOf(found.sort((a, b) => a[1] - b[1]).map(([collider]) => collider));
  }

  /** Those whose bounding boxes meet the rectangle. */
  shapesIn({ x, y, width, height }: Rect): PhysicsShape[] {
    const found: cp.Shape[] = [];
    this.flushAdditions();
    this.native.bbQuery(cp.bb(x, y, x + width, y + height), cp.ALL_LAYERS, cp.NO_GROUP, (collider) =>
      found.push(collider),
    );
    return this.shapesOf(found);
  }

  /** From now on, nothing that separates is reported. */
  removeHandlers(): void {
    const pass = (): boolean => false;
    this.native.setDefaultCollisionHandler(pass, pass, pass, pass);
  }

  private readonly shapeOf = (collider: cp.Shape): PhysicsShape => this.owners.get(collider) as PhysicsShape;

  private shapesOf(colliders: readonly cp.Shape[]): PhysicsShape[] {
    return [...new Set(colliders.map(this.shapeOf))].filter(this.contains);
  }

  private install(body: PhysicsBody): void {
    let shapes = this.installed.get(body);
    if (!shapes) {
      this.installed.set(body.retain(), (shapes = new Set()));
      this.native.addBody(body.rigid);
    }
    for (const shape of body.shapes) {
      if (shapes.has(shape)) continue;
      shapes.add(shape.retain());
      for (const { native } of shape.colliders) {
        // Numbered by the space, so that a run does not depend on what other games in the process have made.
        native.hashid = ++this.serial;
        native.body = body.rigid;
        this.owners.set(native, shape);
        this.native.addShape(native);
      }
    }
  }

  private flushRemovals(): void {
    if (this.locked || this.pendingRemovals.size === 0) return;
    this.whileLocked(() => {
      for (const body of this.pendingRemovals) {
        this.pendingRemovals.delete(body);
        this.uninstall(body);
      }
    });
  }

  private uninstall(body: PhysicsBody): void {
    const shapes = this.installed.get(body);
    if (!shapes) return;
    for (const shape of shapes) {
      if (this.wanted(body) && body.shapes.includes(shape)) continue;
      for (const { native } of shape.colliders) this.native.removeShape(native);
      for (const { native } of shape.colliders) this.owners.delete(native);
      shapes.delete(shape);
      shape.release(GONE);
    }
    if (this.wanted(body) || shapes.size > 0) return;
    this.native.removeBody(body.rigid);
    this.installed.delete(body);
    body.release(body.node ? GONE : 'its node was destroyed, or it was taken off its node');
  }

  private whileLocked(work: () => void): void {
    this.locked = true;
    try {
      work();
    } finally {
      this.locked = false;
    }
  }
}
