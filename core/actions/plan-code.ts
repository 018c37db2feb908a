/** The instructions of a `StepPlan`, and the array that holds the plans of one manager. */

import { toChannel } from '../math/color.ts';
import type { Node } from '../scene/node.ts';
import { roundElapsed, SINGLE_PRECISION_LIMIT } from '../time/elapsed.ts';
import { ratio } from './action-clock.ts';
import { CURVE_LIST, type Easing, mix, mixChannel } from './easing.ts';

// The first numbers of a plan.
/** Where the plan of the node's next action is; 0 after the last. */
export const NEXT = 0;
export const ELAPSED = 1;
export const DURATION = 2;
export const SPEED = 3;
export const HEADER_LENGTH = 4;

// An instruction is its code and then its arguments. It reads or changes `t`, the fraction of the time that has passed.
export const END = 0;
/** `from`, `to`: goes on with the time between them, which becomes the whole. */
export const PART = 1;
/** `end`, `rounds`, `completed`: goes on with one of several equal rounds. */
export const ROUND = 2;
/** `index`, `shape`: eases along a curve of `CURVE_LIST`. */
export const EASE = 3;
/** A number in which it keeps `t`. */
export const SAVE = 4;
/** `offset`: takes `t` from there in the plan. */
export const RESTORE = 5;
/** `from`, `to`. */
export const FADE = 6;
/** `from` and `to`, each an x and a y. */
export const ROTATE = 7;
export const SCALE = 8;
/** The same, and then the origin of the path and where it last put the node. */
export const MOVE = 9;
export const ORIGIN = 4;
export const LAST = 6;

/** Holds plans side by side and follows them, so that a frame reads little memory, and that in order. */
export class PlanCode implements Easing {
  numbers = new Float64Array(256);
  /** Of the present step. These are fields, because a fraction that is passed to a call is allocated. */
  seconds = NaN;
  t = NaN;
  shape = NaN;
  /** Where a plan is put together. */
  readonly draft = [0, NaN, NaN, NaN];
  readonly position = [NaN, NaN];
  /** 0 stands for no plan. */
  private used = 1;
  /** The places that can be used again, by their length. */
  private readonly unused: number[][] = [];

  allocate(length: number): number {
    const start = this.unused[length]?.pop() ?? (this.used += length) - length;
    const { numbers } = this;
    if (this.used > numbers.length) (this.numbers = new Float64Array(2 * this.used)).set(numbers);
    return start;
  }

  free(start: number, length: number): void {
    if (length > 0) (this.unused[length] ??= []).push(start);
  }

  /**
   * Takes a step of the plan at `start`, and sets `t`. It returns false if the step would leave the plan. The action then
   * takes that step itself, which sets the values that were set so far once more.
   */
  follow(start: number, node: Node): boolean {
    const { numbers } = this;
    const seconds = Math.fround(this.seconds * numbers[start + SPEED]);
    const elapsed = roundElapsed(numbers[start + ELAPSED] + seconds);
    if (!(seconds >= 0 && elapsed < roundElapsed(numbers[start + DURATION]))) return false;
    let t = ratio(elapsed, numbers[start + DURATION]);
    // The cases spell out `ratio` and `roundElapsed`: a rare call is not inlined, and would have every `t` allocated.
    for (let at = start + HEADER_LENGTH; ;) {
      this.t = t;
      const instruction = numbers[at++] | 0;
      switch (instruction) {
        case PART:
          if (!(t >= numbers[at] && t < numbers[at + 1])) return false;
          t = Math.fround(Math.fround(t - numbers[at]) / Math.fround(numbers[at + 1] - numbers[at]));
          at += 2;
          break;
        case ROUND:
          if (!(t < numbers[at])) return false;
          t = t * numbers[at + 1];
          t = (t < SINGLE_PRECISION_LIMIT ? Math.fround(t) : t) - numbers[at + 2];
          at += 3;
          break;
        case EASE:
          this.shape = numbers[at + 1];
          if (t !== 0 && t !== 1) CURVE_LIST[numbers[at] | 0](this);
          t = Math.fround(this.t);
          at += 2;
          break;
        case SAVE:
          numbers[at++] = t;
          break;
        case RESTORE:
          t = numbers[start + (numbers[at++] | 0)];
          break;
        case END:
          numbers[start + ELAPSED] = elapsed;
          return true;
        default:
          at += SETTERS[instruction - FADE](node, at, this);
      }
    }
  }
}

/**
 * The instructions from `FADE` on. Each returns how many arguments it has. As functions of a table they are optimised
 * one by one, each with the node's methods inlined, so that no fraction is allocated for a call.
 */
const SETTERS: readonly ((node: Node, at: number, code: PlanCode) => number)[] = [
  function fade(node, at, { numbers, t }) {
    node.opacity = toChannel(mixChannel(numbers[at], numbers[at + 1], t)) | 0;
    return 2;
  },
  function rotate(node, at, { numbers, t }) {
    node.setRotationSkew(mix(numbers[at], numbers[at + 2], t), mix(numbers[at + 1], numbers[at + 3], t));
    return 4;
  },
  function scale(node, at, { numbers, t }) {
    node.setScale(mix(numbers[at], numbers[at + 2], t), mix(numbers[at + 1], numbers[at + 3], t));
    return 4;
  },
  // As `PathAction.moveTo`.
  function move(node, at, { numbers, t, position }) {
    node.readPosition(position, 0);
    for (let axis = 0; axis < 2; axis++, at++) {
      const origin = (numbers[at + ORIGIN] += position[axis] - numbers[at + LAST]);
      position[axis] = numbers[at + LAST] = origin + mix(numbers[at], numbers[at + 2], t);
    }
    node.setPosition(position[0], position[1]);
    return 8;
  },
];
