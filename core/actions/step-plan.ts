import { Node } from '../scene/node.ts';
import type { ActionClock } from './action-clock.ts';
import type { Action, FiniteTimeAction } from './action.ts';
import { DURATION, ELAPSED, END, HEADER_LENGTH, NEXT, PART, type PlanCode, SPEED } from './plan-code.ts';

/** The members of a node that instructions call, or stand in for. */
const SETTERS = ['x', 'y', 'setPosition', 'rotation', 'setRotationSkew', 'setScale', 'opacity'];
const plainClasses = new WeakMap<object, boolean>();

/** Whether no class from this prototype up to `Node` overrides one. An override may throw or run a script. */
function hasPlainSetters(prototype: object): boolean {
  let isPlain = prototype === Node.prototype || plainClasses.get(prototype);
  if (isPlain === undefined) {
    isPlain =
      !SETTERS.some((name) => Object.hasOwn(prototype, name)) &&
      hasPlainSetters(Object.getPrototypeOf(prototype) as object);
    plainClasses.set(prototype, isPlain);
  }
  return isPlain;
}

/**
 * What a step of a running action does until its next event, such as the end of a part of a sequence, as instructions.
 * Following them gives the results of `Action.step`, but reads no action and allocates nothing.
 *
 * The actions in it are its members, and it holds their changing numbers. Whatever else uses or changes a member
 * discards the plan first, which gives those numbers back.
 */
export class StepPlan {
  /** Where it is in its `PlanCode`. */
  start = 0;
  /** The member that has no instructions, and is called after them. It may call a script, so nothing can follow it. */
  called: FiniteTimeAction | undefined = undefined;
  /** Whether the instructions that are being added come after an ease, and so may see time go back. */
  isEased = false;
  /** Of its numbers so far. */
  length = HEADER_LENGTH;
  private capacity = 0;
  private lastMember: Action | undefined = undefined;
  /** The clock that it advances; `undefined` while there is no plan. */
  private clock: ActionClock | undefined = undefined;

  constructor(
    readonly node: Node,
    private readonly code: PlanCode,
  ) {}

  /** Whether its instructions are the whole of a step. */
  get isComplete(): boolean {
    return this.clock !== undefined && this.called === undefined;
  }

  /** Plans the next steps of an action that has just been stepped, if they can be planned. */
  make(action: Action): void {
    if (!hasPlainSetters(Object.getPrototypeOf(this.node) as object)) return;
    const { code } = this;
    const { draft } = code;
    this.isEased = false;
    draft[SPEED] = 1;
    const timed = action.planSteps(this);
    if (!timed?.clock.stepped || timed.clock.over || !this.include(timed)) return this.discard();
    const clock = (this.clock = timed.clock);
    draft[ELAPSED] = clock.elapsed;
    draft[DURATION] = clock.duration;
    draft[this.length++] = END;
    if (this.length > this.capacity) {
      code.free(this.start, this.capacity);
      this.start = code.allocate((this.capacity = this.length));
    }
    for (let i = 0; i < this.length; i++) code.numbers[this.start + i] = draft[i];
  }

  /** Takes a step, unless there is no plan or the step would leave it. */
  follow(): boolean {
    if (this.clock === undefined || !this.code.follow(this.start, this.node)) return false;
    this.called?.show(this.code.t);
    return true;
  }

  discard(): void {
    this.saveTime();
    this.rewind(HEADER_LENGTH, undefined, this.clock && this.code.numbers);
    this.clock = undefined;
  }

  /** Discards it, and gives up its place. */
  free(): void {
    this.discard();
    this.code.free(this.start, this.capacity);
    this.capacity = 0;
  }

  /** Brings the clock up to date. */
  saveTime(): void {
    if (this.clock) this.clock.elapsed = this.code.numbers[this.start + ELAPSED];
  }

  linkTo(next: StepPlan | undefined): void {
    this.code.numbers[this.start + NEXT] = next?.start ?? 0;
  }

  /** Makes an action a member, and returns whether it could: one action may run in several places at once. */
  join(action: Action): boolean {
    if (action.plan) return false;
    action.plan = this;
    action.previousMember = this.lastMember;
    this.lastMember = action;
    return true;
  }

  /** Adds what an action does with the present fraction of time. It returns false as `join` does. */
  include(action: FiniteTimeAction): boolean {
    if (!this.join(action)) return false;
    const { length } = this;
    if (action.originalTarget === this.node && action.planUpdate(this)) return true;
    this.rewind(length, action);
    this.called = action;
    return true;
  }

  setSpeed(speed: number): void {
    this.code.draft[SPEED] = Math.fround(speed);
  }

  /** Goes on with a part of the time. */
  part(from: number, to: number): void {
    this.begin(PART).add(from, to);
  }

  /** Adds two numbers: a code and its first argument, or more arguments. */
  add(first: number, second: number): this {
    const { draft } = this.code;
    draft[this.length++] = first;
    draft[this.length++] = second;
    return this;
  }

  /** Adds the code of an instruction that has an even number of arguments. */
  begin(instruction: number): this {
    this.code.draft[this.length++] = instruction;
    return this;
  }

  /** Drops the later instructions and members. */
  private rewind(length: number, lastMember: Action | undefined, numbers?: Float64Array): void {
    while (this.lastMember && this.lastMember !== lastMember) {
      const member = this.lastMember;
      this.lastMember = member.previousMember;
      member.plan = member.previousMember = undefined;
      member.leavePlan(numbers, this.start);
    }
    this.length = length;
    this.called = undefined;
  }
}
