import cp from 'chipmunk';
import type { EventDispatcher } from '../events/dispatcher.ts';
import type { Point, Rect } from '../math/geometry.ts';
import type { Body } from './body.ts';
import { Referee } from './referee.ts';
import type { Shape } from './shapes.ts';

export interface RayHit {
  readonly shape: Shape;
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
  /** The bodies in the space, with the shapes of theirs that are. */
  readonly installed = new Map<Body, Set<Shape>>();
  private readonly owners = new Map<cp.Shape, Shape>();
  private readonly leaving = new Set<Body>();
  private readonly arriving = new Set<Body>();
  private busy = false;
  private serial = 0;

  /** @param wanted Whether a body should be in the space. */
  constructor(
    dispatcher: EventDispatcher,
    private readonly wanted: (body: Body) => boolean,
  ) {
    const referee = new Referee(dispatcher, this.shapeOf, this.present);
    this.native.setDefaultCollisionHandler(referee.begin, referee.preSolve, referee.postSolve, referee.separate);
    // Lets the index leave room ahead of what moves, so that it is not rebuilt in each step.
    this.native.activeShapes.velocityFunc = ({ body }) => cp.v(body?.vx ?? 0, body?.vy ?? 0);
    // The port calls this with the wrong arguments in a space with no static shapes, and any body of Cocos's can move.
    this.native.activeShapes.collideStatic = () => {};
  }

  readonly present = (shape: Shape): boolean => {
    const { body } = shape;
    return body !== undefined && this.wanted(body) && body.shapes.includes(shape);
  };

  /** Notes a change in a body or its shapes. What has to go does so as soon as it can; the rest waits for `admit`. */
  review(body: Body): void {
    if (this.wanted(body)) this.arriving.add(body);
    else this.arriving.delete(body);
    if (this.installed.has(body)) this.leaving.add(body);
    this.evict();
  }

  step(seconds: number): void {
    this.admit();
    this.whileBusy(() => this.native.step(seconds));
    this.evict();
  }

  /** Brings in the bodies and shapes that wait. */
  admit(): void {
    if (this.busy) return;
    for (const body of this.arriving) {
      const natives = [body.rigid, ...body.shapes.flatMap(({ solids }) => solids.map(({ native }) => native))];
      // Another world, in the middle of its step, has yet to let go of it.
      if (natives.some(({ space }) => space && space !== this.native)) continue;
      this.arriving.delete(body);
      this.install(body.placed());
    }
  }

  /** Nearest first. */
  castRay(from: Point, to: Point): RayHit[] {
    const hits: RayHit[] = [];
    this.admit();
    this.native.segmentQuery(from, to, cp.ALL_LAYERS, cp.NO_GROUP, (solid, fraction, normal) =>
      hits.push({ shape: this.shapeOf(solid), point: cp.v.lerp(from, to, fraction), normal, fraction }),
    );
    return hits.filter(({ shape }) => this.present(shape)).sort((a, b) => a.fraction - b.fraction);
  }

  /** The one that the point is deepest in comes first. */
  shapesAt(point: Point): Shape[] {
    const found: [cp.Shape, number][] = [];
    this.admit();
    this.native.nearestPointQuery(point, 0, cp.ALL_LAYERS, cp.NO_GROUP, (solid, gap) => found.push([solid, gap]));
    return this.shapesOf(found.sort((a, b) => a[1] - b[1]).map(([solid]) => solid));
  }

  /** Those whose bounding boxes meet the rectangle. */
  shapesIn({ x, y, width, height }: Rect): Shape[] {
    const found: cp.Shape[] = [];
    this.admit();
    this.native.bbQuery(cp.bb(x, y, x + width, y + height), cp.ALL_LAYERS, cp.NO_GROUP, (solid) => found.push(solid));
    return this.shapesOf(found);
  }

  /** From now on, nothing that separates is reported. */
  silence(): void {
    const pass = (): boolean => false;
    this.native.setDefaultCollisionHandler(pass, pass, pass, pass);
  }

  private readonly shapeOf = (solid: cp.Shape): Shape => this.owners.get(solid) as Shape;

  private shapesOf(solids: readonly cp.Shape[]): Shape[] {
    return [...new Set(solids.map(this.shapeOf))].filter(this.present);
  }

  private install(body: Body): void {
    let shapes = this.installed.get(body);
    if (!shapes) {
      this.installed.set(body.retain(), (shapes = new Set()));
      this.native.addBody(body.rigid);
    }
    for (const shape of body.shapes) {
      if (shapes.has(shape)) continue;
      shapes.add(shape.retain());
      for (const { native } of shape.solids) {
        // Numbered by the space, so that a run does not depend on what other games in the process have made.
        native.hashid = ++this.serial;
        native.body = body.rigid;
        this.owners.set(native, shape);
        this.native.addShape(native);
      }
    }
  }

  private evict(): void {
    if (this.busy || this.leaving.size === 0) return;
    this.whileBusy(() => {
      for (const body of this.leaving) {
        this.leaving.delete(body);
        this.uninstall(body);
      }
    });
  }

  private uninstall(body: Body): void {
    const shapes = this.installed.get(body);
    if (!shapes) return;
    for (const shape of shapes) {
      if (this.wanted(body) && body.shapes.includes(shape)) continue;
      for (const { native } of shape.solids) this.native.removeShape(native);
      for (const { native } of shape.solids) this.owners.delete(native);
      shapes.delete(shape);
      shape.release(GONE);
    }
    if (this.wanted(body) || shapes.size > 0) return;
    this.native.removeBody(body.rigid);
    this.installed.delete(body);
    body.release(body.node ? GONE : 'its node was destroyed, or it was taken off its node');
  }

  private whileBusy(work: () => void): void {
    this.busy = true;
    try {
      work();
    } finally {
      this.busy = false;
    }
  }
}
