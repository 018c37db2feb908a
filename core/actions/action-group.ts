import { ActionInterval, checkDuration, type FiniteTimeAction } from './action.ts';
import { MIN_DURATION } from './action-clock.ts';

/** An action that owns and drives several others. */
export abstract class ActionGroup extends ActionInterval {
  actions: readonly FiniteTimeAction[] = [];

  /** Takes these in place of those that it has. One that is under way starts over. */
  setActions(actions: readonly FiniteTimeAction[]): void {
    if (actions.length === 0) throw new Error('at least one action is needed');
    // A group under construction cannot be in any action yet.
    if (this.actions.length > 0 && actions.some((action) => action.contains(this)))
      throw new Error('an action cannot be a part of itself');
    const previous = this.actions;
    for (const action of actions) action.retain();
    this.actions = actions;
    this.duration = checkDuration(Math.max(this.measure(), MIN_DURATION));
    for (const action of previous) action.release('the action that held it was given others');
    if (this.target) this.start(this.target);
  }

  /** Gives the seconds that the actions take. */
  protected abstract measure(): number;

  protected override get parts(): readonly FiniteTimeAction[] {
    return this.actions;
  }

  protected clones(): FiniteTimeAction[] {
    return this.actions.map((action) => action.clone());
  }

  protected reverses(): FiniteTimeAction[] {
    const reverses: FiniteTimeAction[] = [];
    try {
      for (const action of this.actions) reverses.push(action.reverse());
    } catch (error) {
      for (const unwanted of reverses) unwanted.retain().release();
      throw error;
    }
    return reverses;
  }

  protected override dispose(): void {
    for (const action of this.actions) action.release('the action that held it ended');
  }
}
