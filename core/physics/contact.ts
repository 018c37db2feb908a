import cp from 'chipmunk';
import { EventCustom } from '../events/events.ts';
import { CustomListener } from '../events/listeners.ts';
import type { Point } from '../math/geometry.ts';
import { ontoSurface } from './colliders.ts';
import { ORIGIN } from './geometry.ts';
import type { PhysicsShape } from './shapes.ts';

const EVENT_NAME = 'PhysicsContactEvent';

export const CONTACT_PHASES = ['begin', 'presolve', 'postsolve', 'separate'] as const;
export type ContactPhase = (typeof CONTACT_PHASES)[number];

/** In world space. The points lie on the first shape, and the normal points from the first shape to the second. */
export interface ContactData {
  readonly points: readonly Point[];
  readonly normal: Point;
}

/** Two shapes that touch: one object from when they meet until they separate. */
export class PhysicsContact extends EventCustom {
  phase: ContactPhase = 'begin';
  /** Whether the shapes should collide, in the first two phases. */
  collides = true;
  current: ContactData | undefined = undefined;
  previous: ContactData | undefined = undefined;
  readonly preSolve: ContactPreSolve;
  readonly postSolve: ContactSolve;

  constructor(
    readonly shapeA: PhysicsShape,
    readonly shapeB: PhysicsShape,
    private readonly arbiter: cp.Arbiter,
  ) {
    super(EVENT_NAME);
    this.preSolve = new ContactPreSolve(arbiter);
    this.postSolve = new ContactSolve(arbiter);
  }

  /** @param first The shape that Chipmunk has first in this step. */
  measure(first: PhysicsShape): void {
    const contacts = this.arbiter.contacts ?? [];
    const isFirst = first === this.shapeA;
    const along = contacts.at(0)?.n ?? ORIGIN;
    const normal = isFirst ? along : cp.v.neg(along);
    const points = contacts.map(({ p }) => ontoSurface(isFirst ? this.arbiter.a : this.arbiter.b, p, normal));
    this.previous = this.current;
    this.current = { points: points.sort((a, b) => cp.v.cross(normal, a) - cp.v.cross(normal, b)), normal };
  }
}

/** How a contact is solved in this step. */
export class ContactSolve {
  constructor(protected readonly arbiter: cp.Arbiter) {}

  get restitution(): number {
    return this.arbiter.e;
  }
  set restitution(restitution: number) {
    this.arbiter.e = restitution;
  }

  get friction(): number {
    return this.arbiter.u;
  }
  set friction(friction: number) {
    this.arbiter.u = friction;
  }

  /** Of the first shape's surface, as seen from the second. */
  get surfaceVelocity(): Point {
    return cp.v.sub(ORIGIN, this.arbiter.surface_vr);
  }
  set surfaceVelocity(velocity: Point) {
    this.arbiter.surface_vr = cp.v.neg(velocity);
  }
}

export class ContactPreSolve extends ContactSolve {
  /** Lets the shapes pass through each other until they separate. */
  ignore(): void {
    this.arbiter.ignore();
  }
}

/** What a `begin` or `presolve` handler returns decides whether the shapes collide; the last listener wins, and one with no handler says yes. */
export class ContactListener extends CustomListener {
  readonly on: Partial<
    Record<ContactPhase, (contact: PhysicsContact, solve: ContactSolve | undefined) => boolean | undefined>
  > = {};

  constructor(readonly wants: (a: PhysicsShape, b: PhysicsShape) => boolean = () => true) {
    super(EVENT_NAME, (event) => event instanceof PhysicsContact && this.hear(event));
  }

  private hear(contact: PhysicsContact): void {
    const { phase } = contact;
    const handler = this.on[phase];
    contact.collides = true;
    if (!handler || !this.wants(contact.shapeA, contact.shapeB)) return;
    const solve = phase === 'presolve' ? contact.preSolve : phase === 'postsolve' ? contact.postSolve : undefined;
    contact.collides = handler(contact, solve) ?? true;
  }
}
