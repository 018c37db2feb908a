import { toWritablePath } from '../../../core/assets/files.ts';
import { asFolder } from '../../../core/assets/paths.ts';
import { writeAll } from '../../../core/assets/save-changes.ts';
import { decodeTextFile } from '../../../core/assets/text-file.ts';
import { UserDefault } from '../../../core/assets/user-default.ts';
import { placeZip } from '../../../core/assets/zip-folder.ts';
import type { Engine } from '../../../core/engine.ts';
import { messageOf } from '../../../core/errors.ts';
import { Network } from '../../../core/net/network.ts';
import { Ref } from '../../../core/ref.ts';
import { DEFAULT_TIMEOUT, download, type DownloadRequest } from '../download.ts';
import { MAX_FILE_BYTES } from '../limits.ts';

/** In the order of Cocos's numbers. */
export const ZIP_ERRORS = ['CREATE_FILE', 'NETWORK', 'NO_NEW_VERSION', 'UNCOMPRESS'] as const;
type ZipError = (typeof ZIP_ERRORS)[number];

const MAX_VERSION_BYTES = 2 ** 16;

/** Cocos's first updater. When the text at one address changes, it unpacks the zip at another into a search path. */
export class ZipManager extends Ref {
  /** Seconds that may pass without any data; 0 is the usual limit. */
  timeout = 0;
  onProgress: ((percent: number) => void) | undefined = undefined;
  onSuccess: (() => void) | undefined = undefined;
  onError: ((code: number) => void) | undefined = undefined;
  private isBusy = false;

  constructor(
    private readonly engine: Engine,
    public packageUrl: string,
    public versionUrl: string,
    private folder: string,
  ) {
    super();
  }

  get storagePath(): string {
    return asFolder(this.folder);
  }
  set storagePath(path: string) {
    this.folder = path;
  }

  /** The version that was last installed from this package's address. */
  get version(): string {
    return this.engine.service(UserDefault).get(versionKey(this.packageUrl)) ?? '';
  }

  deleteVersion(): void {
    this.engine.service(UserDefault).set(versionKey(this.packageUrl), undefined);
  }

  /** Returns whether it started. The manager lives until it has told of the result. */
  update(): boolean {
    if (this.isBusy || this.versionUrl === '') return false;
    const { engine } = this;
    const controller = new AbortController();
    const untrack = engine.service(Network).track(() => controller.abort());
    this.retain().isBusy = true;
    void this.run(controller.signal).then((conclude) =>
      engine.background.post(() => {
        untrack();
        this.isBusy = false;
        try {
          conclude();
        } finally {
          this.release('its update ended');
        }
      }),
    );
    return true;
  }

  /** Gives what is left to do inside a frame. It never rejects. */
  private async run(signal: AbortSignal): Promise<() => void> {
    const { engine, packageUrl, versionUrl, storagePath } = this;
    const { saves } = engine.files;
    let failure: ZipError = 'NETWORK';
    try {
      const version = decodeTextFile(await this.fetch({ url: versionUrl, limit: MAX_VERSION_BYTES, signal }));
      if (version === this.version) {
        return () => {
          this.searchFirst(storagePath);
          this.onError?.(ZIP_ERRORS.indexOf('NO_NEW_VERSION'));
        };
      }
      failure = 'CREATE_FILE';
      // This throws, before the download, for a folder that cannot be written.
      toWritablePath(`${storagePath}file`);
      failure = 'NETWORK';
      const zip = await this.fetchPackage(packageUrl, signal);
      failure = 'UNCOMPRESS';
      const changes = placeZip(zip, storagePath);
      failure = 'CREATE_FILE';
      signal.throwIfAborted();
      if (saves.commit) await saves.commit(changes);
      else writeAll(saves, changes);
      return () => {
        engine.service(UserDefault).set(versionKey(packageUrl), version);
        this.searchFirst(storagePath);
        this.onSuccess?.();
      };
    } catch (error) {
      return () => {
        engine.warn(`cannot update from ${packageUrl}: ${messageOf(error)}`);
        this.onError?.(ZIP_ERRORS.indexOf(failure));
      };
    }
  }

  private async fetchPackage(url: string, signal: AbortSignal): Promise<Uint8Array> {
    let told = -1;
    const tell = (percent: number): void => {
      if (percent <= told) return;
      told = percent;
      this.engine.background.post(() => this.onProgress?.(percent));
    };
    const onBytes = (received: number, total: number): void =>
      tell(total && Math.min(99, Math.floor((100 * received) / total)));
    const bytes = await this.fetch({ url, limit: MAX_FILE_BYTES, signal, onBytes });
    tell(100);
    return bytes;
  }

  private fetch(request: Pick<DownloadRequest, 'url' | 'limit' | 'signal' | 'onBytes'>): Promise<Uint8Array> {
    const network = this.engine.service(Network);
    const fetch = (url: string, init: RequestInit): Promise<Response> => network.fetch(url, init);
    return download({
      ...request,
      name: request.url,
      timeout: this.timeout || DEFAULT_TIMEOUT,
      cache: 'no-store',
      fetch,
    });
  }

  private searchFirst(folder: string): void {
    const { files } = this.engine;
    files.changeSearch({ searchPaths: [folder, ...files.searchPaths.filter((path) => path !== folder)] });
  }
}

const versionKey = (packageUrl: string): string => `current-version-code:${packageUrl}`;
