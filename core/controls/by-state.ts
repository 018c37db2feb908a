import { ControlState } from './control.ts';

/** What a button shows in each `ControlState`. */
export class ByState<T> extends Map<number, T> {
  /** A state without a value of its own has that of the normal state. */
  for(state: number): T | undefined {
    return this.get(state) ?? this.get(ControlState.NORMAL);
  }
}
