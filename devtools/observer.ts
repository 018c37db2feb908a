import type { Observer } from '../host/observer.ts';
import type { Rebuilder } from './rebuilder.ts';
import type { Recorder } from './recorder.ts';

export function observerOf(recorder: Recorder, rebuilder: Rebuilder): Observer {
  return {
    dialog: (...step) => recorder.dialog(...step),
    reloaded: (...outcome) => recorder.reloaded(...outcome),
    swapped: (...swap) => rebuilder.swapped(...swap),
    isOutdated: (maker, panel) => rebuilder.isOutdated(maker, panel),
  };
}
