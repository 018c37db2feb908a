/** The thread of `trialBoot`. It tells of each thing as it happens, since the game may never return. */

import { workerData } from 'node:worker_threads';
import type { Project } from '../core/assets/project.ts';
import { messageOf } from '../core/errors.ts';
import type { Size } from '../core/math/geometry.ts';
import { listExtensions } from '../host/extensions/selection.ts';
import { errorSignature } from '../host/lua/traceback.ts';
import { readBytes } from '../host/node/disk.ts';
import { describeFile } from '../host/project/describe.ts';
import type { FileEntry } from '../host/project/manifest.ts';
import type { Runtime } from '../host/runtime.ts';
import { loadBindings } from './bindings/load.ts';
import type { TrialEvent, TrialFiles, TrialJob } from './common/trial-boot.ts';
import { disconnectThread, play, post, startOffline } from './common/trial/offline-game.ts';
import { bindOfflineUpdates } from './common/trial/offline-updates.ts';
import { requireChanged, swapTo } from './common/trial/swap.ts';

const MAX_ERRORS = 50;
/** Two seconds, which are played before a live update and after it. */
const SWAP_FRAMES = 120;

/** It describes its files as a manifest does, so that the game reads just what it would read in a player's hands. */
class TrialProject implements Project {
  private readonly entries = new Map<string, FileEntry>();

  constructor(
    private readonly files: TrialFiles,
    private readonly onRead?: (path: string, isAsync?: true) => void,
  ) {}

  paths(): Iterable<string> {
    return this.files.keys();
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  read(path: string): Uint8Array | undefined {
    return this.take(path);
  }

  async load(path: string): Promise<Uint8Array> {
    const bytes = this.take(path, true);
    if (!bytes) throw new Error(`the project has no file ${path}`);
    return bytes;
  }

  entry(path: string): FileEntry | undefined {
    const bytes = this.entries.has(path) ? undefined : this.bytesOf(path);
    if (bytes) this.entries.set(path, describeFile(bytes));
    return this.entries.get(path);
  }

  /** A headless game asks for no more of a texture than this. */
  imageSize(path: string): Size | undefined {
    const { width, height } = this.entry(path) ?? {};
    if (!width || !height) return undefined;
    this.onRead?.(path, true);
    return { width, height };
  }

  private take(path: string, isAsync?: true): Uint8Array | undefined {
    if (this.has(path)) this.onRead?.(path, isAsync);
    return this.bytesOf(path);
  }

  private bytesOf(path: string): Uint8Array | undefined {
    const file = this.files.get(path);
    return typeof file === 'string' ? readBytes(file) : file;
  }
}

const job = workerData as TrialJob & Required<Pick<TrialJob, 'frames' | 'seconds'>>;
const [reads, errors] = [new Set<string>(), new Set<string>()];
const tell = (event: TrialEvent): void => post({ event });
let runtime: Runtime | undefined;
let swapErrors: string[] | undefined;
const frame = (): number => (runtime ? runtime.engine.frames + 1 : 0);

function onRead(path: string, isAsync?: true): void {
  const key = `${isAsync} ${path}`;
  if (!reads.has(key)) tell({ read: { path, frame: frame(), isAsync } });
  reads.add(key);
}

function onError(message: string): void {
  const signature = errorSignature(message);
  if (errors.has(signature) || errors.size === MAX_ERRORS) return;
  errors.add(signature);
  if (swapErrors) swapErrors.push(message);
  else tell({ error: { message, frame: frame() } });
}

disconnectThread();
const bindings = job.folder === undefined ? undefined : await loadBindings(job.folder);
try {
  // With this list, the engine reads no file to choose its extensions. A live update must be free to add to them.
  const extensions = job.swap ? undefined : (job.extensions ?? listExtensions(new TrialProject(job.files), bindings));
  const options = { bindings, extensions, lean: true, platform: job.platform, onError };
  runtime = await startOffline(
    new TrialProject(job.files, onRead),
    options,
    job.hasUpdates ? bindOfflineUpdates : undefined,
  );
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
if (runtime && !runtime.ended && job.swap) {
  const { files, changed } = job.swap;
  const untried = requireChanged(runtime, changed);
  await play(runtime, (frames) => frames < SWAP_FRAMES);
  swapErrors = [];
  const result = await swapTo(runtime, new TrialProject(files), changed);
  await play(runtime, (frames) => frames < SWAP_FRAMES);
  tell({ swap: { result, untried, errors: swapErrors } });
}
post('done');
