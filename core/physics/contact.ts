import cp from 'chipmunk';
import { EventCustom } from '../events/events.ts';
import { CustomListener } from '../events/listeners.ts';
import type { Point } from '../math/geometry.ts';
import { ORIGIN } from './outlines.ts';
import type { Shape } from './shapes.ts';

const EVENT_NAME = 'PhysicsContactEvent';

export const CONTACT_PHASES = ['begin', 'presolve', 'postsolve', 'separate'] as const;
export type ContactPhase = (typeof CONTACT_PHASES)[number];

/** In world space. The normal points from the first shape to the second. */
export interface ContactData {
  readonly points: readonly Point[];
  readonly normal: Point;
}

/** Two shapes that touch: one object from when they meet until they separate. */
export class Contact extends EventCustom {
  phase: ContactPhase = 'begin';
  /** Whether the shapes should collide, in the first two phases. */
  collides = true;
  current: ContactData | undefined = undefined;
  previous: ContactData | undefined = undefined;
  readonly preSolve: PreSolve;
  readonly postSolve: Solve;

  constructor(
    readonly shapeA: Shape,
    readonly shapeB: Shape,
    private readonly arbiter: cp.Arbiter,
  ) {
    super(EVENT_NAME);
    this.preSolve = new PreSolve(arbiter);
    this.postSolve = new Solve(arbiter);
  }

  /** @param first The shape that Chipmunk has first in this step. */
  measure(first: Shape): void {
    const contacts = this.arbiter.contacts ?? [];
    const normal = contacts.at(0)?.n ?? ORIGIN;
    this.previous = this.current;
    this.current = { points: contacts.map(({ p }) => p), normal: first === this.shapeA ? normal : cp.v.neg(normal) };
  }
}

/** How a contact is solved in this step. */
export class Solve {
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

export class PreSolve extends Solve {
  /** Lets the shapes pass through each other until they separate. */
  ignore(): void {
    this.arbiter.ignore();
  }
}

/** What a `begin` or `presolve` handler returns decides whether the shapes collide; the last one called wins. */
export class ContactListener extends CustomListener {
  readonly on: Partial<Record<ContactPhase, (contact: Contact, solve: Solve | undefined) => boolean | undefined>> = {};

  constructor(readonly wants: (a: Shape, b: Shape) => boolean = () => true) {
    super(EVENT_NAME, (event) => event instanceof Contact && this.hear(event));
  }

  private hear(contact: Contact): void {
    const { phase } = contact;
    const handler = this.on[phase];
    if (!handler || !this.wants(contact.shapeA, contact.shapeB)) return;
    const solve = phase === 'presolve' ? contact.preSolve : phase === 'postsolve' ? contact.postSolve : undefined;
    contact.collides = handler(contact, solve) ?? contact.collides;
  }
}
