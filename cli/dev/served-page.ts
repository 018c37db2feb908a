import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { HostPolicy } from '../../core/net/policy.ts';
import type { PageState } from '../../devtools/page/live-edits.ts';
import { readFolderSettings } from '../../host/node/folder-project.ts';
import { hashBytes } from '../../host/project/hash.ts';
import { BINDINGS_SCRIPT, bundleForBrowser } from '../bindings/bundle.ts';
import { type PlayerOptions, playerPage } from './player-page.ts';

export interface ServedPageOptions extends PlayerOptions {
  readonly folder: string;
  /** The folder of the engine's browser bundle. */
  readonly engineFolder: string;
  /** Whether to leave the project's `page` out. */
  readonly isPlain?: boolean;
}

const hashOf = (text: string): string => hashBytes(Buffer.from(text)).slice(0, 12);
/** Stands in a page until its version, which is the hash of the rest, is known. */
const UNKNOWN_VERSION = 'data-version=""';

/** The page of `dev` with the project's template and bindings. Unlike Lua, these change only by loading the page again. */
export class ServedPage {
  /** By the path from the page, which is empty for the page itself. After an error they stay as they were. */
  files: ReadonlyMap<string, string | Uint8Array> = new Map();
  /** The files on disk that they were made from. */
  inputs: readonly string[] = [];
  private state: PageState = { version: '' };
  private madeFrom = '';
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: ServedPageOptions) {}

  /** Makes the files again if what they are made from has changed. */
  refresh(): Promise<PageState> {
    const refreshed = this.queue.then(async () => {
      try {
        if (this.state.error !== undefined || this.madeFrom !== this.describeInputs()) await this.make();
      } catch (error) {
        this.state = { ...this.state, error: messageOf(error) };
      }
      return this.state;
    });
    this.queue = refreshed;
    return refreshed;
  }

  private describeInputs(): string {
    const { bindings, page } = readFolderSettings(this.options.folder);
    const times = this.inputs.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs);
    return JSON.stringify([bindings, page, this.inputs, times]);
  }

  private async make(): Promise<void> {
    const { engineFolder, allowHosts, isPlain } = this.options;
    const folder = resolve(this.options.folder);
    const settings = readFolderSettings(folder);
    const template = isPlain ? undefined : settings.page;
    // These are watched even if they cannot be used, so that mending them is noticed.
    const named = [settings.bindings, template?.template].flatMap((path) => (path ? resolve(folder, path) : []));
    this.inputs = [...new Set([...this.inputs, ...named])];
    // It is taken first, so that an edit during the bundling is not missed.
    const madeFrom = this.describeInputs();

    const bundle = settings.bindings && (await bundleForBrowser(folder, settings.bindings, engineFolder, 'dev'));
    const script = bundle ? `engine/${BINDINGS_SCRIPT}` : undefined;
    const saves = `dev-${hashOf(folder)}`;
    const plain = playerPage(basename(folder), saves, this.options, { bindings: script, hasPolicy: Boolean(template) });
    const policy = allowHosts && new HostPolicy(allowHosts);
    const page = template && (await import('../page/template.ts')).projectPage(folder, template, plain, policy);

    const html = page?.html ?? plain;
    const version = hashOf(html + (bundle ? bundle.code : ''));
    this.files = new Map<string, string | Uint8Array>([
      ['', html.replace(UNKNOWN_VERSION, `data-version="${version}"`)],
      ...(script && bundle ? [[script, bundle.code] as const] : []),
      ...(page?.files ?? []),
    ]);
    const used = [...(bundle ? bundle.inputs : []), ...(page?.inputs ?? [])].map((path) => resolve(folder, path));
    this.inputs = [...new Set([...named, ...used])].filter((file) => !file.includes('node_modules'));
    [this.state, this.madeFrom] = [{ version }, madeFrom];
  }
}
