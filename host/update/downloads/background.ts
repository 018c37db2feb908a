import type { Engine } from '../../../core/engine.ts';
import { FatalError } from '../../../core/errors.ts';
import type { FileSource } from '../../project/manifest-project.ts';
import type { ListedFile, Manifest } from '../../project/manifest.ts';
import { asRefusal } from '../refusal.ts';
import type { BlobCache } from './blob-cache.ts';
import type { FetchOptions } from './file-fetcher.ts';
import { backgroundBatches, isScript } from './order.ts';

/** The first scene enters in these frames, and asks for its images. */
const FRAMES_BEFORE_START = 5;
/** The waits before a download that failed goes on, which double from the first to the last. */
const [FIRST_RETRY_MS, MAX_RETRY_MS] = [1000, 60_000];

/** A file that keeps coming wrong costs its whole size each time, and is left for the next start after this many passes. */
const MAX_CONTENT_FAILURES = 3;
/** In bytes. */
const ROOM_FOR_SAVES = 16 * 2 ** 20;

/** A version of a game, as `StoredFiles` is. */
interface Version extends FileSource {
  readonly manifest: Manifest;
  readonly cache: BlobCache;
  download(files: readonly ListedFile[], options: FetchOptions): Promise<void>;
  collect(): Promise<void>;
  readonly close: (() => void) | undefined;
}

/** The groups of a manifest that the player has downloaded and not removed. */
export async function keptGroups({ manifest, cache }: Version): Promise<string[]> {
  const names = [...new Set(Object.values(manifest.files).flatMap(({ groups = [] }) => groups))];
  const kept = await Promise.all(names.map((name) => cache.store.keepsGroup(name)));
  return names.filter((_, i) => kept[i]);
}

/**
 * A download that has filled the disk must leave room for the saves, so the last of what it stored is removed.
 * @param downloaded What it set out to store, in order.
 */
async function giveBackRoom(cache: BlobCache, downloaded: readonly ListedFile[], failure: string): Promise<void> {
  cache.storageFailure ??= failure;
  const garbage: string[] = [];
  let freed = 0;
  for (const { entry } of [...downloaded].reverse()) {
    if (freed >= ROOM_FOR_SAVES || !cache.isStored(entry.sha256)) continue;
    garbage.push(entry.sha256);
    freed += entry.size;
  }
  await cache.remove(garbage).catch(() => undefined);
}

/** The engine service that downloads the rest of a game's files while it runs. */
export class BackgroundDownload {
  /** False once it has ended, or has given up. */
  isActive = true;
  private versions: readonly Version[] = [];
  private pass = new AbortController();
  private retry: ReturnType<typeof setTimeout> | undefined = undefined;
  private hasWarned = false;

  constructor(private readonly engine: Engine) {
    const onFrame = (): void => {
      if (engine.frames < FRAMES_BEFORE_START) return;
      engine.events.off('frame', onFrame);
      this.restart();
    };
    engine.events.on('frame', onFrame);
    engine.events.on('end', () => this.stop());
  }

  /** @param versions The one that is running, and one that is installed for the next start. */
  follow(...versions: Version[]): void {
    this.versions = versions;
    for (const { cache } of versions) cache.onUnavailable = (message) => this.engine.report(new FatalError(message));
    this.restart();
  }

  /** Looks again at what is missing, as after a group has been removed. */
  restart(failures = 0): void {
    this.stop();
    this.isActive = true;
    if (this.engine.frames < FRAMES_BEFORE_START || this.engine.ended) return;
    const { signal } = (this.pass = new AbortController());
    // A headless run would otherwise have played all its frames before a file could come.
    const release = this.engine.background.holdRealTime();
    this.downloadAll(signal)
      .finally(() => (this.isActive &&= signal.aborted))
      .catch((error: unknown) => signal.aborted || this.failed(error, failures))
      .finally(release);
  }

  dispose(): void {
    this.stop();
    for (const { cache, close } of this.versions) void cache.settled().then(close);
  }

  private stop(): void {
    clearTimeout(this.retry);
    this.pass.abort();
  }

  private async downloadAll(signal: AbortSignal): Promise<void> {
    const versions = this.versions.filter(({ manifest }) => manifest.start);
    for (const version of versions) await this.download(version, signal);
    // To collect reads every kept manifest, which is too slow to do at each start.
    if (!signal.aborted && versions[0]?.cache.hasGrown) await versions[0].collect();
  }

  private async download(version: Version, signal: AbortSignal): Promise<void> {
    const { manifest, cache } = version;
    await cache.settled();
    if (cache.storageFailure) this.warn(`downloaded files are not kept, because ${cache.storageFailure}`);
    if (cache.storageFailure && cache.store.durable) return;
    await cache.refresh();
    const [next, all] = backgroundBatches(manifest, await keptGroups(version));
    // Without a disk it would all be in memory. Scripts are small, and are what a game most often blocks on.
    const wanted = cache.store.durable ? all : all.filter(isScript);
    const missing = wanted.filter(({ entry }) => !cache.has(entry.sha256));
    try {
      // What fails here is tried again with the rest.
      await version.download(next, { purpose: 'background', signal }).catch(() => undefined);
      await version.download(wanted, { purpose: 'background', signal });
    } catch (error) {
      if (asRefusal(error).code === 'storage') await giveBackRoom(cache, missing, asRefusal(error).message);
      throw error;
    }
  }

  private failed(error: unknown, failures: number): void {
    const { code, message } = asRefusal(error);
    if (code === 'storage') return this.warn(`downloaded files are not kept, because ${message}`);
    this.warn(`the rest of the game's files will be downloaded later: ${message}`);
    if (code === 'content' && failures >= MAX_CONTENT_FAILURES) return;
    this.isActive = true;
    const delay = Math.min(FIRST_RETRY_MS * 2 ** failures, MAX_RETRY_MS);
    this.retry = setTimeout(() => this.restart(failures + 1), delay);
    // In Node, a wait for the network is no reason for the process to go on.
    (this.retry as { unref?: () => void }).unref?.();
  }

  private warn(message: string): void {
    if (!this.hasWarned) this.engine.warn(message);
    this.hasWarned = true;
  }
}
