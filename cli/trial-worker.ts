/** The thread of `trialBoot`. It tells of each thing as it happens, since the game may never return. */

import { workerData } from 'node:worker_threads';
import { LocalProject } from '../core/assets/project.ts';
import { messageOf } from '../core/errors.ts';
import { listExtensions } from '../host/extensions/selection.ts';
import { readBytes } from '../host/node/disk.ts';
import type { Runtime } from '../host/runtime.ts';
import { loadBindings } from './bindings/load.ts';
import type { TrialEvent, TrialFiles, TrialJob } from './common/trial-boot.ts';
import { disconnectThread, play, post, startOffline } from './common/trial/offline-game.ts';

const MAX_ERRORS = 50;

class TrialProject extends LocalProject {
  constructor(
    private readonly files: TrialFiles,
    private readonly onRead?: (path: string) => void,
  ) {
    super();
  }

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  read(path: string): Uint8Array | undefined {
    const file = this.files.get(path);
    if (file !== undefined) this.onRead?.(path);
    return typeof file === 'string' ? readBytes(file) : file;
  }
}

const job = workerData as TrialJob & Required<Pick<TrialJob, 'frames' | 'seconds'>>;
const [paths, errors] = [new Set<string>(), new Set<string>()];
const tell = (event: TrialEvent): void => post({ event });
let runtime: Runtime | undefined;
const frame = (): number => (runtime ? runtime.engine.frames + 1 : 0);

function onRead(path: string): void {
  if (!paths.has(path)) tell({ read: { path, frame: frame() } });
  paths.add(path);
}

function onError(message: string): void {
  if (errors.has(message) || errors.size === MAX_ERRORS) return;
  errors.add(message);
  tell({ error: { message, frame: frame() } });
}

disconnectThread();
const bindings = job.folder === undefined ? undefined : await loadBindings(job.folder);
try {
  // With this list, the engine reads no file to choose its extensions.
  const extensions = job.extensions ?? listExtensions(new TrialProject(job.files), bindings);
  const { platform, vm } = job;
  post('frame');
  runtime = await startOffline(new TrialProject(job.files, onRead), { bindings, extensions, platform, vm, onError });
} catch (error) {
  onError(messageOf(error));
}
if (runtime) {
  const { director } = runtime.engine;
  const deadline = performance.now() + 1000 * job.seconds;
  let hasScene = false;
  await play(runtime, (frames) => {
    if (!hasScene && director.runningScene) tell({ firstScene: frames });
    hasScene ||= director.runningScene !== undefined;
    return frames < job.frames && performance.now() < deadline;
  });
}
post('done');
