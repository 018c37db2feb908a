import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import pMap from 'p-map';
import { WRITABLE_PATH } from '../../../core/assets/files.ts';
import { asFolder, folderOf, normalizePath } from '../../../core/assets/paths.ts';
import type { Engine } from '../../../core/engine.ts';
import { messageOf } from '../../../core/errors.ts';
import { EventCustom } from '../../../core/events/events.ts';
import { Network } from '../../../core/net/network.ts';
import { Ref } from '../../../core/ref.ts';
import { MAX_FILE_BYTES, MAX_MANIFEST_BYTES } from '../limits.ts';
import { download, type DownloadRequest, DEFAULT_TIMEOUT } from '../download.ts';
import { type Asset, CocosManifest, compareVersions } from './manifest.ts';
import { AssetStorage, unpackAsset } from './storage.ts';

// Cocos numbers both lists from 0.
export const EVENT_CODES = [
  'ERROR_NO_LOCAL_MANIFEST',
  'ERROR_DOWNLOAD_MANIFEST',
  'ERROR_PARSE_MANIFEST',
  'NEW_VERSION_FOUND',
  'ALREADY_UP_TO_DATE',
  'UPDATE_PROGRESSION',
  'ASSET_UPDATED',
  'ERROR_UPDATING',
  'UPDATE_FINISHED',
  'UPDATE_FAILED',
  'ERROR_DECOMPRESS',
] as const;
export const STATES = [
  'UNCHECKED',
  'PREDOWNLOAD_VERSION',
  'DOWNLOADING_VERSION',
  'VERSION_LOADED',
  'PREDOWNLOAD_MANIFEST',
  'DOWNLOADING_MANIFEST',
  'MANIFEST_LOADED',
  'NEED_UPDATE',
  'UPDATING',
  'UNZIPPING',
  'UP_TO_DATE',
  'FAIL_TO_UPDATE',
] as const;
export const VERSION_ID = '@version';
export const MANIFEST_ID = '@manifest';

type EventCode = (typeof EVENT_CODES)[number];
type State = (typeof STATES)[number];

class ManagerCount {
  made = 0;
}

export class AssetsEvent extends EventCustom {
  readonly percent: number;
  readonly percentByFile: number;

  constructor(
    readonly manager: AssetsManager,
    readonly code: EventCode,
    readonly assetId: string,
    readonly message: string,
  ) {
    super(manager.eventName);
    ({ percent: this.percent, percentByFile: this.percentByFile } = manager);
  }
}

/** Cocos2d-x's AssetsManagerEx. Its events come inside frames, and it waits for each before it goes on. */
export class AssetsManager extends Ref {
  readonly eventName: string;
  readonly storage: AssetStorage;
  state: State = 'UNCHECKED';
  local = new CocosManifest();
  remote = new CocosManifest();
  percent = 0;
  percentByFile = 0;
  maxConcurrent = 32;
  private readonly downloads = { lastDataAt: 0 };
  compare: (a: string, b: string) => number = compareVersions;
  /** Replaces the check of an asset's MD5. */
  verify: ((path: string, asset: Asset) => boolean) | undefined = undefined;
  private localError = '';
  private busy = false;
  private readonly controller = new AbortController();

  constructor(
    private readonly engine: Engine,
    manifestName: string,
    storagePath: string,
  ) {
    super();
    this.eventName = `assets-manager-${++engine.service(ManagerCount).made}`;
    this.storage = new AssetStorage(engine.files, asFolder(`/${normalizePath(storagePath) ?? ''}`));
    try {
      this.useManifest(this.newestLocal(manifestName));
    } catch (error) {
      this.localError = `cannot use the manifest "${manifestName}": ${messageOf(error)}`;
      engine.warn(this.localError);
    }
  }

  checkUpdate(): void {
    this.start(async () => {
      if (await this.findNewer()) await this.finish('NEW_VERSION_FOUND', 'NEED_UPDATE');
    });
  }

  /** It fetches only what is not yet staged, so it also tries failed assets again. */
  update(): void {
    this.start(async () => {
      const isKnown = this.state === 'NEED_UPDATE' || this.state === 'FAIL_TO_UPDATE';
      if (!(isKnown && this.remote.level)) {
        if (!(await this.findNewer())) return;
        await this.dispatch('NEW_VERSION_FOUND');
      }
      if (this.remote.level === 'whole' || (await this.fetchManifest())) await this.fetchAssets();
    });
  }

  protected override dispose(): void {
    this.controller.abort();
  }

  /** If the bundled manifest is at least as new as the cached one, it is used and the cache is deleted. */
  private newestLocal(name: string): CocosManifest {
    const { files } = this.engine;
    const found = [...files.candidates(name)].filter((path) => files.exists(path));
    const path = found.find((each) => !each.startsWith(WRITABLE_PATH)) ?? files.locate(name);
    const bundled = CocosManifest.parse(files.read(path), folderOf(path), 'whole');
    const cached = this.storage.cached();
    if (cached && (folderOf(path) === this.storage.root || this.isNewer(cached, bundled))) return cached;
    if (cached) this.storage.clear();
    return bundled;
  }

  private useManifest(manifest: CocosManifest): void {
    const { files } = this.engine;
    this.local = manifest;
    files.changeSearch({ searchPaths: [...new Set([...manifest.searchPaths, ...files.searchPaths])] });
  }

  private isNewer(manifest: CocosManifest, than = this.local): boolean {
    return this.compare(than.version, manifest.version) < 0;
  }

  /** The manager lives until its work is done, whether or not the script has retained it. */
  private start(work: () => Promise<unknown>): void {
    if (this.busy) return this.engine.warn('this AssetsManagerEx is still checking or updating');
    this.busy = true;
    this.retain();
    const untrack = this.engine.service(Network).track(() => this.controller.abort());
    const steps = this.local.level
      ? work().catch((error: unknown) => this.finish('UPDATE_FAILED', 'FAIL_TO_UPDATE', '', messageOf(error)))
      : this.finish('ERROR_NO_LOCAL_MANIFEST', 'UNCHECKED', '', this.localError);
    void steps.then(() => {
      untrack();
      this.engine.background.post(() => this.release('its update ended, and no script had retained it'));
    });
  }

  private inFrame<T>(work: () => T): Promise<T> {
    return new Promise((resolve) => this.engine.background.post(() => resolve(work())));
  }

  private dispatch(code: EventCode, assetId = '', message = ''): Promise<void> {
    const event = new AssetsEvent(this, code, assetId, message);
    return this.inFrame(() => this.engine.dispatcher.deliver(event));
  }

  /** Dispatches the last event of a check or an update. Its listener may start the next one. */
  private async finish(code: EventCode, state: State, assetId = '', message = ''): Promise<false> {
    await this.inFrame(() => {
      [this.busy, this.state] = [false, state];
      this.engine.dispatcher.deliver(new AssetsEvent(this, code, assetId, message));
    });
    return false;
  }

  private fetch(
    request: Pick<DownloadRequest, 'url' | 'name' | 'limit' | 'onBytes' | 'validate'>,
  ): Promise<Uint8Array> {
    const network = this.engine.service(Network);
    const send = (url: string, init: RequestInit): Promise<Response> => network.fetch(url, init);
    return download({
      ...request,
      fetch: send,
      timeout: DEFAULT_TIMEOUT,
      group: this.downloads,
      cache: 'no-cache',
      signal: this.controller.signal,
    });
  }

  /** When it returns false, it has already dispatched the event that says why. A bad version file is skipped. */
  private async findNewer(): Promise<boolean> {
    const { versionUrl: url } = this.local;
    [this.state, this.remote] = ['DOWNLOADING_VERSION', new CocosManifest()];
    try {
      const bytes = url && (await this.fetch({ url, name: url, limit: MAX_MANIFEST_BYTES }));
      if (bytes) this.remote = CocosManifest.parse(bytes, this.storage.root, 'version');
    } catch (error) {
      this.engine.warn(`the version file is passed over: ${messageOf(error)}`);
    }
    return this.remote.level ? this.checkRemoteVersion() : this.fetchManifest();
  }

  private async checkRemoteVersion(): Promise<boolean> {
    if (!this.isNewer(this.remote)) return this.finish('ALREADY_UP_TO_DATE', 'UP_TO_DATE');
    this.state = 'NEED_UPDATE';
    return true;
  }

  private async fetchManifest(): Promise<boolean> {
    const url = this.remote.manifestUrl || this.local.manifestUrl;
    let bytes: Uint8Array | undefined;
    this.state = 'DOWNLOADING_MANIFEST';
    try {
      if (!url) throw new Error('the local manifest has no remoteManifestUrl');
      bytes = await this.fetch({ url, name: url, limit: MAX_MANIFEST_BYTES });
      this.remote = CocosManifest.parse(bytes, this.storage.root, 'whole');
    } catch (error) {
      if (bytes) return this.finish('ERROR_PARSE_MANIFEST', 'UNCHECKED', MANIFEST_ID, `${url}: ${messageOf(error)}`);
      return this.finish('ERROR_DOWNLOAD_MANIFEST', 'FAIL_TO_UPDATE', MANIFEST_ID, messageOf(error));
    }
    return this.checkRemoteVersion();
  }

  private async fetchAssets(): Promise<void> {
    const { storage, remote, local, engine } = this;
    const changed = [...remote.assets.values()].filter(({ key, md5: sum }) => local.assets.get(key)?.md5 !== sum);
    storage.dropStaged(new Set(changed.map((asset) => storage.stagedPath(asset, remote))));
    const wanted = changed.filter((asset) => !engine.files.exists(storage.stagedPath(asset, remote)));
    const hasSizes = wanted.every(({ size }) => size > 0);
    const total = wanted.reduce((sum, { size }) => sum + size, 0);
    let [done, bytes, failed] = [0, 0, 0];
    [this.state, this.percent, this.percentByFile] = ['UPDATING', 0, 0];
    if (wanted.length > 0) await this.dispatch('UPDATE_PROGRESSION', '', `${wanted.length} files are to be downloaded`);

    const fetchAsset = async (asset: Asset): Promise<void> => {
      let counted = 0;
      const count = (received: number): void => {
        const [before, now] = [this.percent, Math.min(received, asset.size)];
        if (!hasSizes || now <= counted) return;
        [bytes, counted] = [bytes + now - counted, now];
        this.percent = (100 * bytes) / total;
        if (Math.floor(this.percent) > before) void this.dispatch('UPDATE_PROGRESSION', asset.key);
      };
      try {
        await this.stage(asset, count);
        count(asset.size);
        this.percentByFile = (100 * ++done) / wanted.length;
        if (!hasSizes) this.percent = this.percentByFile;
        void this.dispatch('UPDATE_PROGRESSION');
        void this.dispatch('ASSET_UPDATED', asset.key);
      } catch (error) {
        failed++;
        void this.dispatch('ERROR_UPDATING', asset.key, messageOf(error));
      }
    };
    await pMap(wanted, fetchAsset, { concurrency: this.maxConcurrent });
    if (failed > 0) throw new Error(`${failed} of ${wanted.length} files failed`);
    await storage.install(remote);
    this.useManifest(remote);
    this.percent = this.percentByFile = 100;
    await this.finish('UPDATE_FINISHED', 'UP_TO_DATE');
  }

  private async stage(asset: Asset, onBytes: (received: number) => void): Promise<void> {
    const { files } = this.engine;
    const { verify, remote } = this;
    // Many publishers put an arbitrary tag in this field, and Cocos checks nothing.
    const isChecked = !verify && /^[0-9a-f]{32}$/i.test(asset.md5) && !remote.isManifest(asset);
    const sum = isChecked ? asset.md5.toLowerCase() : undefined;
    const validate = async (body: Uint8Array): Promise<string | undefined> =>
      sum && bytesToHex(md5(body)) !== sum ? 'has the wrong MD5' : undefined;
    const url = (remote.packageUrl || this.local.packageUrl) + asset.address;
    const bytes = await this.fetch({ url, name: asset.path, limit: MAX_FILE_BYTES, onBytes, validate });
    try {
      unpackAsset(asset, bytes, (message) => this.engine.warn(message));
    } catch (cause) {
      const message = `cannot unpack ${asset.path}: ${messageOf(cause)}`;
      void this.dispatch('ERROR_DECOMPRESS', asset.key, message);
      throw new Error(message, { cause });
    }
    const path = this.storage.stagedPath(asset, remote);
    await this.storage.stage(path, bytes);
    if (!verify || verify(path, asset)) return;
    files.remove(path);
    throw new Error(`${asset.path} was refused by the verify callback`);
  }
}
