/** A game in a thread of `runThread`, with no network and with saves in memory. */

import { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import type { Project } from '../../../core/assets/project.ts';
import type { Transport } from '../../../core/net/network.ts';
import { startRuntime } from '../../../host/boot.ts';
import { nodeEnvironment } from '../../../host/node/environment.ts';
import type { RuntimeOptions } from '../../../host/options.ts';
import type { Runtime } from '../../../host/runtime.ts';
import type { ThreadMessage } from './thread.ts';

const OFFLINE = 'there is no network';

const NO_NETWORK: Transport = {
  fetch: () => Promise.reject(new Error(OFFLINE)),
  connect() {
    throw new Error(OFFLINE);
  },
};

const ignore = (): void => undefined;

export const post = <Event>(message: ThreadMessage<Event>): void => parentPort?.postMessage(message);

/**
 * Fails every connection that this thread makes, those of a project's bindings too. Not even loopback is reached,
 * where a developer's own servers may be running. Call it before the bindings are loaded.
 */
export function disconnectThread(): void {
  Socket.prototype.connect = function (this: Socket) {
    process.nextTick(() => this.destroy(new Error(OFFLINE)));
    return Object.assign(this, { connecting: true });
  };
  // In a page, a request that fails with no handler does not end the game either.
  process.on('unhandledRejection', ignore);
}

export function startOffline(
  project: Project,
  options: Omit<RuntimeOptions, 'project' | 'data'>,
  prepare?: (runtime: Runtime) => void,
): Promise<Runtime> {
  return startRuntime(
    { project: {}, seed: 1, allowHosts: [], onPrint: ignore, onWarning: ignore, ...options },
    { ...nodeEnvironment, openProject: async () => project, openTransport: () => NO_NETWORK },
    (runtime) => {
      prepare?.(runtime);
      post('frame');
    },
  );
}

/** Steps as fast as the game will go, while `goesOn` is true of the number of frames played. */
export async function play(runtime: Runtime, goesOn: (frames: number) => boolean): Promise<void> {
  for (let frames = 0; !runtime.ended; frames++) {
    await runtime.engine.background.settled();
    if (!goesOn(frames)) return;
    runtime.step();
    post('frame');
    await setImmediate();
  }
}
