import type { Node } from '../scene/node.ts';
import type { ActionList } from './action-list.ts';
import { NEXT, PlanCode } from './plan-code.ts';

/** A manager's action lists, in the order in which they are stepped. A list that is all plans is stepped unread. */
export class StepOrder {
  readonly code = new PlanCode();
  /** A removed list leaves a gap. */
  readonly lists: (ActionList | undefined)[] = [];
  /** Where the first plan of each list is; 0 if the list must be read. */
  readonly firstPlans: number[] = [];
  private readonly nodes: (Node | undefined)[] = [];
  private gaps = 0;

  add(list: ActionList): void {
    this.put(list, this.lists.length, 0);
  }

  remove({ index }: ActionList): void {
    this.lists[index] = this.nodes[index] = undefined;
    this.firstPlans[index] = 0;
    this.gaps++;
  }

  /** Closes the gaps, once there are many. It must not be called during a step. */
  compact(): void {
    const { lists, firstPlans } = this;
    if (this.gaps * 2 <= lists.length) return;
    let count = 0;
    for (let index = 0; index < lists.length; index++) {
      const list = lists[index];
      if (list) this.put(list, count++, firstPlans[index]);
    }
    lists.length = firstPlans.length = this.nodes.length = count;
    this.gaps = 0;
  }

  /** Follows plans from an index on. It returns the index of the first list that has entries left to step. */
  follow(from: number): number {
    const { code, firstPlans, nodes } = this;
    for (let index = from; index < firstPlans.length; index++) {
      let start = firstPlans[index];
      if (start === 0) return index;
      for (let followed = 0; start !== 0; followed++, start = code.numbers[start + NEXT] | 0) {
        if (code.follow(start, nodes[index] as Node)) continue;
        this.lists[index]?.skip(followed);
        return index;
      }
    }
    return firstPlans.length;
  }

  private put(list: ActionList, index: number, firstPlan: number): void {
    this.lists[(list.index = index)] = list;
    this.nodes[index] = list.node;
    this.firstPlans[index] = firstPlan;
  }
}
