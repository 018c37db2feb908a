import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { createContext, runInContext } from 'node:vm';
import type { Heap } from '../../vm/vm.ts';

export class NodeHeap implements Heap {
  private context: object | undefined = undefined;

  collect(): void {
    if (!this.context) {
      setFlagsFromString('--expose-gc');
      this.context = createContext({}, { microtaskMode: 'afterEvaluate' });
    }
    // V8 keeps what a WeakRef has given out until a microtask queue is drained. This context has a queue of its own,
    // which is drained after each script, so the first script lets those objects go and no other code runs.
    runInContext('', this.context);
    runInContext('gc()', this.context);
  }

  usedBytes(): number {
    return getHeapStatistics().used_heap_size;
  }
}
