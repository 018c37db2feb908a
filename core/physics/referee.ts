import type cp from 'chipmunk';
import type { EventDispatcher } from '../events/dispatcher.ts';
import { Contact, type ContactPhase } from './contact.ts';
import type { Shape } from './shapes.ts';

function joinedApart({ body: a }: Shape, { body: b }: Shape): boolean {
  for (const joint of a?.joints ?? []) {
    if (joint.holds && !joint.collides && (joint.bodyA === b || joint.bodyB === b)) return true;
  }
  return false;
}

function collide(a: Shape, b: Shape): boolean {
  if (a.group > 0 && a.group === b.group) return true;
  return (a.categoryMask & b.collisionMask) !== 0 && (b.categoryMask & a.collisionMask) !== 0;
}

function report(a: Shape, b: Shape): boolean {
  return (a.categoryMask & b.contactMask) !== 0 && (b.categoryMask & a.contactMask) !== 0;
}

/** Applies Cocos's rules to the shapes that Chipmunk finds touching, and tells the listeners. */
export class Referee {
  private readonly contacts = new WeakMap<cp.Arbiter, Contact>();

  /**
   * @param shapeOf The shape that a solid belongs to.
   * @param present Whether a shape is still wanted, which a handler may have changed in this step.
   */
  constructor(
    private readonly dispatcher: EventDispatcher,
    private readonly shapeOf: (solid: cp.Shape) => Shape,
    private readonly present: (shape: Shape) => boolean,
  ) {}

  readonly begin = (arbiter: cp.Arbiter): boolean => {
    const [a, b] = [this.shapeOf(arbiter.a), this.shapeOf(arbiter.b)];
    if (!this.present(a) || !this.present(b) || (a.group < 0 && a.group === b.group) || joinedApart(a, b)) return false;
    const collides = collide(a, b);
    if (!report(a, b)) return collides;
    const contact = new Contact(a, b, arbiter);
    this.contacts.set(arbiter, contact);
    contact.measure(a);
    return this.tell(contact, 'begin') && collides;
  };

  readonly preSolve = (arbiter: cp.Arbiter): boolean => {
    const [a, b] = [this.shapeOf(arbiter.a), this.shapeOf(arbiter.b)];
    arbiter.e = a.restitution * b.restitution;
    arbiter.u = a.friction * b.friction;
    const contact = this.contacts.get(arbiter);
    if (contact && this.present(a) && this.present(b)) {
      contact.measure(a);
      if (!this.tell(contact, 'presolve') || arbiter.state === 'ignore') return false;
    }
    return !a.sensor && !b.sensor && Math.min(arbiter.body_a.m, arbiter.body_b.m) < Infinity;
  };

  readonly postSolve = (arbiter: cp.Arbiter): void => {
    const contact = this.contacts.get(arbiter);
    if (contact && this.present(contact.shapeA) && this.present(contact.shapeB)) this.tell(contact, 'postsolve');
  };

  readonly separate = (arbiter: cp.Arbiter): void => {
    const contact = this.contacts.get(arbiter);
    this.contacts.delete(arbiter);
    if (contact) this.tell(contact, 'separate');
  };

  private tell(contact: Contact, phase: ContactPhase): boolean {
    contact.phase = phase;
    contact.collides = true;
    this.dispatcher.dispatch(contact);
    return contact.collides;
  }
}
