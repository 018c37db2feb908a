import type { SandboxState } from '../../sandbox/state.ts';

/** Through this, a debugger hears of each chunk that a game opens. */
export class SandboxWatcher {
  onState: ((state: SandboxState) => void) | undefined = undefined;
}
