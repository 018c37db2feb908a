import type { Engine } from '../engine.ts';
import type { Touch, TouchPhase } from '../events/events.ts';
import { MultiTouchListener } from '../events/listeners.ts';
import { rectContains } from '../math/geometry.ts';
import { compareDrawOrder } from '../scene/draw-order.ts';
import type { Node } from '../scene/node.ts';
import { cascadeBox } from './cascade-box.ts';

/** How one node takes part in node touch. */
export class TouchSettings {
  enabled = false;
  /** Whether the node and its descendants can be touched at all. */
  captures = true;
  /** Whether a touch that it takes is kept from the nodes behind it. */
  swallows = true;
  oneByOne = true;
}

export interface NodeTouchEvent {
  /** `added` and `removed` are for the further fingers of a target that hears all at once. */
  readonly name: TouchPhase | 'added' | 'removed';
  readonly phase: 'capturing' | 'targeting';
  readonly oneByOne: boolean;
  readonly touches: readonly Touch[];
}

/** A node that has taken a gesture. */
interface Target {
  readonly node: Node;
  /** The finger that it follows; `undefined` when it hears all at once. */
  readonly finger: Touch | undefined;
}

/** It comes after the listeners of single touches, such as widgets, and before other listeners of several. */
const PRIORITY = -1;

/**
 * The node touch of quick-cocos2d-x 3. A gesture's first touch goes to the enabled nodes under it, from the front. Each
 * event is captured along the path from the scene down to such a target, and then given to the target.
 */
export class NodeTouches {
  /** Returns false to refuse a gesture as it begins. */
  deliver: (node: Node, event: NodeTouchEvent) => boolean = () => true;
  private readonly settings = new Map<Node, TouchSettings>();
  private readonly watched = new WeakSet<Node>();
  private readonly fingers = new Set<Touch>();
  private targets: Target[] = [];
  private readonly listener = new MultiTouchListener({
    began: (touches) => this.begin(touches),
    moved: (touches) => this.tellTargets('moved', touches),
    ended: (touches) => this.end('ended', touches),
    cancelled: (touches) => this.end('cancelled', touches),
  }).retain();

  constructor(private readonly engine: Engine) {}

  find(node: Node): TouchSettings | undefined {
    return this.settings.get(node);
  }

  /** From its first call, the node also captures the touches of its descendants. */
  settingsOf(node: Node): TouchSettings {
    if (!this.listener.remove) this.engine.dispatcher.add(this.listener, PRIORITY);
    if (!this.watched.has(node)) node.attach({ nodeDied: () => this.remove(node) });
    this.watched.add(node);
    const settings = this.settings.get(node) ?? new TouchSettings();
    this.settings.set(node, settings);
    return settings;
  }

  remove(node: Node): void {
    this.settings.delete(node);
    this.targets = this.targets.filter((target) => target.node !== node);
  }

  private begin(touches: readonly Touch[]): void {
    // A finger's end is missed if a listener swallows it, or during a transition. Its id is then used again.
    for (const finger of this.fingers) if (touches.some(({ id }) => id === finger.id)) this.lift([finger]);
    for (const touch of touches) this.fingers.add(touch);
    if (this.targets.length > 0) return this.tellTargets('added', touches);

    const candidates = [...this.settings.keys()].filter((node) => this.isTouchable(node));
    for (const node of candidates.sort((a, b) => compareDrawOrder(b, a))) {
      const settings = this.settings.get(node);
      // An earlier target's listener may have changed it.
      if (!settings || !this.isTouchable(node)) continue;
      const box = cascadeBox(node);
      const hit = box.width > 0 && touches.find(({ location }) => rectContains(box, location));
      if (!hit) continue;
      const target = { node, finger: settings.oneByOne ? hit : undefined };
      if (!this.tell(target, 'began', touches)) continue;
      if (this.settings.has(node)) this.targets.push(target);
      if (settings.swallows) return;
    }
  }

  private end(name: 'ended' | 'cancelled', touches: readonly Touch[]): void {
    const isLast = [...this.fingers].every((finger) => touches.includes(finger));
    this.tellTargets(isLast || name === 'cancelled' ? name : 'removed', touches);
    this.lift(touches);
  }

  private lift(touches: readonly Touch[]): void {
    for (const touch of touches) this.fingers.delete(touch);
    this.targets = this.targets.filter(({ finger }) => (finger ? this.fingers.has(finger) : this.fingers.size > 0));
  }

  private isTouchable(node: Node): boolean {
    if (!this.settings.get(node)?.enabled || !node.running || !node.shown) return false;
    return this.pathTo(node).every((each) => this.settings.get(each)?.captures);
  }

  /** Those that capture its events, from the outermost to itself. */
  private pathTo(node: Node): Node[] {
    const path = [];
    for (let each: Node | undefined = node; each; each = each.parent) if (this.settings.has(each)) path.push(each);
    return path.reverse();
  }

  private tellTargets(name: NodeTouchEvent['name'], touches: readonly Touch[]): void {
    this.targets = this.targets.filter(({ node }) => node.running);
    for (const target of this.targets) {
      const { finger } = target;
      if (!finger) this.tell(target, name, touches);
      else if (touches.includes(finger)) this.tell(target, name === 'removed' ? 'ended' : name, touches);
    }
  }

  /** Returns whether the target takes the gesture, which only one that hears single touches can refuse. */
  private tell({ node, finger }: Target, name: NodeTouchEvent['name'], touches: readonly Touch[]): boolean {
    const event = { name, oneByOne: finger !== undefined, touches: finger ? [finger] : touches };
    const passes = (each: Node, phase: NodeTouchEvent['phase']): boolean =>
      !this.settings.has(each) || this.deliver(each, { ...event, phase }) || name !== 'began' || !finger;
    return this.pathTo(node).every((each) => passes(each, 'capturing')) && passes(node, 'targeting');
  }
}
