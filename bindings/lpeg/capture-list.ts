import type { LuaValue } from '../../vm/vm.ts';
import type { Capture } from './tree.ts';

const NONE = -1;
/** Where the captures inside one that is still open end. */
const UNKNOWN = 2 ** 30 - 1;

/** The captures that a match has made so far. Each is followed by those inside it. */
export class CaptureList {
  /** To lower it drops the latest. */
  count = 0;
  readonly captures: Capture[] = [];
  /** Offsets in the subject. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** The index after the last capture inside each. */
  readonly nexts: number[] = [];
  private readonly parents: number[] = [];
  private innermost = NONE;

  /** Gives its index. */
  open(capture: Capture, start: number): number {
    const index = this.count++;
    this.captures[index] = capture;
    this.starts[index] = this.ends[index] = start;
    this.nexts[index] = UNKNOWN;
    this.parents[index] = this.innermost;
    return (this.innermost = index);
  }

  /** It is also called after a failure. Gives `end`. */
  close(index: number, end: number): number {
    this.ends[index] = end;
    this.nexts[index] = this.count;
    this.innermost = this.parents[index];
    return end;
  }

  /** The latest group of a name that ended before a capture, and is inside no other that did. */
  findGroup(name: LuaValue, before: number): number | undefined {
    const { captures, nexts, parents } = this;
    const hasEnded = (index: number): boolean => index !== NONE && nexts[index] <= before;
    for (let i = before - 1; i >= 0; i--) {
      while (hasEnded(parents[i])) i = parents[i];
      const capture = captures[i];
      if (capture.kind === 'group' && capture.name === name && hasEnded(i)) return i;
    }
    return undefined;
  }
}
