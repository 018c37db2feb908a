import type { Engine } from '../engine.ts';
import type { Touch } from '../events/events.ts';
import { TouchListener } from '../events/listeners.ts';
import type { Node } from '../scene/node.ts';

/** How far a finger may stray, in design points, and still be tapping. */
export const TAP_SLOP = 7;

/** Before every listener that a game could add, so that none can swallow the end of a drag. */
const PRIORITY = -Infinity;

/** Something that a finger can drag, such as the content of a scroll view. */
export interface DragTarget {
  /** A finger has come down. Returns whether to follow it, in which case `touchEnded` comes once, later. */
  acceptTouch(touch: Touch): boolean;
  /** How well the finger's travel so far suits this target. At 0 it does not want the drag. */
  dragPriority(touch: Touch): number;
  drag(touch: Touch): void;
  touchEnded(touch: Touch): void;
}

/** A node that can be dragged, which cancels the presses of its descendants. */
export interface DragHost {
  readonly dragTarget: DragTarget | undefined;
  /** False keeps its touches from the hosts around it. */
  readonly propagatesTouches?: boolean;
}

/** Something that a touch is pressing, such as a button. */
export interface Press {
  /** The touch has become a drag. */
  cancelPress(): void;
  /** Whether it has come to want the touch for itself, as an item does that a long press picks up. */
  keepsTouch?(): boolean;
}

interface Gesture {
  readonly touch: Touch;
  /** From the innermost out. */
  targets: DragTarget[];
  readonly presses: Press[];
  readonly listener: TouchListener;
  dragging: boolean;
}

/**
 * Decides whether a touch is a press or a drag, and which of several nested views it drags. It follows the touch with a
 * listener of its own, so that a drag outlives the button it began on, which a table may recycle.
 */
export class GestureArena {
  /** By the touch's id. */
  private readonly open = new Map<number, Gesture>();

  constructor(private readonly engine: Engine) {}

  /** Offers a touch that has just begun to the hosts from `first` up to the root. */
  offer(touch: Touch, first: Node | undefined, press: Press): void {
    // The end of an earlier touch with this id was missed if the dispatcher was off at the time.
    const earlier = this.open.get(touch.id);
    if (earlier && earlier.touch !== touch) this.finish(earlier);

    for (let node = first; node; node = node.parent) {
      const { dragTarget: target, propagatesTouches } = node as Partial<DragHost>;
      if (!target) continue;
      const joins = !this.open.get(touch.id)?.targets.includes(target) && target.acceptTouch(touch);
      if (joins) (this.open.get(touch.id) ?? this.start(touch)).targets.push(target);
      if (propagatesTouches === false) break;
    }
    this.open.get(touch.id)?.presses.push(press);
  }

  private start(touch: Touch): Gesture {
    const finish = (): void => this.finish(gesture);
    const listener = new TouchListener({ moved: () => this.move(gesture), ended: finish, cancelled: finish });
    const gesture: Gesture = { touch, targets: [], presses: [], listener, dragging: false };
    this.engine.dispatcher.add(listener, PRIORITY).claimed.add(touch);
    this.open.set(touch.id, gesture);
    return gesture;
  }

  private move(gesture: Gesture): void {
    const { touch, targets, presses } = gesture;
    if (!gesture.dragging) {
      if (presses.some((press) => press.keepsTouch?.())) return;
      const priorities = targets.map((target) => target.dragPriority(touch));
      const highest = Math.max(...priorities);
      if (!(highest > 0)) return;
      gesture.targets = targets.splice(priorities.indexOf(highest), 1);
      gesture.dragging = true;
      for (const loser of targets) loser.touchEnded(touch);
      for (const press of presses) press.cancelPress();
    }
    gesture.targets[0].drag(touch);
  }

  private finish({ touch, targets, listener }: Gesture): void {
    listener.remove?.();
    this.open.delete(touch.id);
    for (const target of targets) target.touchEnded(touch);
  }
}
