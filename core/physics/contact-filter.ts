import type cp from 'chipmunk';
import type { EventDispatcher } from '../events/dispatcher.ts';
import { PhysicsContact, type ContactPhase } from './contact.ts';
import type { PhysicsRules } from './rules.ts';
import type { PhysicsShape } from './shapes.ts';

function jointPreventsCollision({ body: a }: PhysicsShape, { body: b }: PhysicsShape): boolean {
  for (const joint of a?.joints ?? []) {
    if (joint.active && !joint.collides && (joint.bodyA === b || joint.bodyB === b)) return true;
  }
  return false;
}

function shouldCollide(a: PhysicsShape, b: PhysicsShape): boolean {
  if (a.group > 0 && a.group === b.group) return true;
  return (a.categoryMask & b.collisionMask) !== 0 && (b.categoryMask & a.collisionMask) !== 0;
}

function shouldReport(a: PhysicsShape, b: PhysicsShape): boolean {
  return (a.categoryMask & b.contactMask) !== 0 && (b.categoryMask & a.contactMask) !== 0;
}

/** Applies Cocos's masks and groups to the shapes that Chipmunk finds touching, and dispatches contact events. */
export class ContactFilter {
  private readonly contacts = new WeakMap<cp.Arbiter, PhysicsContact>();

  /**
   * @param shapeOf The shape that a collider belongs to.
   * @param contains Whether a shape is still in the world. A handler may have removed it in this step.
   */
  constructor(
    private readonly dispatcher: EventDispatcher,
    private readonly rules: PhysicsRules,
    private readonly shapeOf: (collider: cp.Shape) => PhysicsShape,
    private readonly contains: (shape: PhysicsShape) => boolean,
  ) {}

  readonly begin = (arbiter: cp.Arbiter): boolean => {
    const [a, b] = [this.shapeOf(arbiter.a), this.shapeOf(arbiter.b)];
    if (!this.contains(a) || !this.contains(b) || (a.group < 0 && a.group === b.group) || jointPreventsCollision(a, b))
      return false;
    if (!this.rules.reportsStaticPairs && Math.min(arbiter.body_a.m, arbiter.body_b.m) === Infinity) return false;
    const collides = shouldCollide(a, b);
    if (!shouldReport(a, b)) return collides;
    const contact = new PhysicsContact(a, b, arbiter);
    this.contacts.set(arbiter, contact);
    contact.measure(a);
    return this.dispatch(contact, 'begin') && collides;
  };

  readonly preSolve = (arbiter: cp.Arbiter): boolean => {
    const [a, b] = [this.shapeOf(arbiter.a), this.shapeOf(arbiter.b)];
    arbiter.e = a.restitution * b.restitution;
    arbiter.u = a.friction * b.friction;
    const contact = this.contacts.get(arbiter);
    if (contact && this.contains(a) && this.contains(b)) {
      contact.measure(a);
      if (!this.dispatch(contact, 'presolve') || arbiter.state === 'ignore') return false;
    }
    return !a.sensor && !b.sensor && Math.min(arbiter.body_a.m, arbiter.body_b.m) < Infinity;
  };

  readonly postSolve = (arbiter: cp.Arbiter): void => {
    const contact = this.contacts.get(arbiter);
    if (contact && this.contains(contact.shapeA) && this.contains(contact.shapeB)) this.dispatch(contact, 'postsolve');
  };

  readonly separate = (arbiter: cp.Arbiter): void => {
    const contact = this.contacts.get(arbiter);
    this.contacts.delete(arbiter);
    if (contact) this.dispatch(contact, 'separate');
  };

  private dispatch(contact: PhysicsContact, phase: ContactPhase): boolean {
    contact.phase = phase;
    contact.collides = true;
    this.dispatcher.dispatch(contact);
    return contact.collides;
  }
}
