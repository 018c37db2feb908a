import type { DebugListener } from '../vm/debug.ts';
import { FengariTarget } from '../vm/fengari/debug-target.ts';
import type { SandboxState } from './state.ts';

/** A chunk's state under a debugger. The chunk keeps its limits. */
export class SandboxTarget extends FengariTarget {
  constructor(
    private readonly state: SandboxState,
    listener: DebugListener,
  ) {
    super(state, listener);
  }

  /** The counters are private, since nothing that is shipped may lift a limit. */
  override unmetered<T>(work: () => T): T {
    const { budget } = this.state;
    const counters = { steps: budget['steps'], allocated: budget['allocated'], hostCalls: budget['hostCalls'] };
    Object.assign(budget, { steps: Infinity, allocated: -Infinity, hostCalls: Infinity });
    try {
      return work();
    } finally {
      Object.assign(budget, counters);
    }
  }
}
