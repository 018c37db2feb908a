import type { Binder } from '../bindings/tolua/binder.ts';
import type { Declaration } from '../bindings/tolua/declare.ts';
import type { PlatformName } from '../core/assets/project-settings.ts';
import type { FileMap, Project } from '../core/assets/project.ts';
import type { SaveStore } from '../core/assets/save-store.ts';
import type { Transport } from '../core/net/network.ts';
import type { Heap } from '../vm/vm.ts';
import type { Observer } from './observer.ts';
import type { Manifest } from './project/manifest.ts';
import type { FetchSync } from './project/site.ts';
import type { UpdateOptions } from './update/options.ts';
import type { UpdateStore } from './update/store.ts';

export const VM_NAMES = ['compiled', 'fengari'] as const;
export type VmName = (typeof VM_NAMES)[number];
export const DEFAULT_VM: VmName = 'compiled';

export interface RuntimeOptions {
  /** A site's URL, a folder (in Node), or the files themselves by path. */
  readonly project: string | URL | FileMap;
  /** Without one, the game runs headless. */
  readonly canvas?: HTMLCanvasElement;
  /**
   * `compiled`, the default, turns Lua into JavaScript. `fengari` interprets it, and is the default with `js` and where
   * the page forbids `eval`.
   */
  readonly vm?: VmName;
  /** On the compiled runtime, lets developer tools show, break and step in the Lua source. It slows loading. */
  readonly sourceMaps?: boolean;
  /** Makes a run repeatable: it seeds every random number, and Lua's clocks follow the frames from a fixed date. */
  readonly seed?: number;
  /**
   * Where saves and downloads are kept: a folder in Node, a name in the browser's storage. By default that is memory in Node, and a
   * name made from the site's or the page's address in a browser. `null` is always memory.
   */
  readonly data?: string | null;
  /** The embedder's own classes and namespaces, bound before any script runs. */
  readonly bindings?: readonly Declaration[];
  /** What `getTargetPlatform` reports, in place of the `platform` of `moonstage.json`. The default is `linux`. */
  readonly platform?: PlatformName;
  /** Switches on `require "js"`, which gives scripts the whole page or process. It is fengari's alone. */
  readonly js?: boolean;
  /**
   * By name, the extensions to load or to leave out, whatever the project uses. One that a loaded extension needs is
   * always loaded.
   */
  readonly extensions?: Readonly<Record<string, boolean>>;
  /** The same as `extensions.physics`. */
  readonly physics?: boolean;
  /** The same as `extensions.studio`. */
  readonly studio?: boolean;
  /**
   * Downloads only the extensions that the project's scripts can reach. The game cannot tell, but `call`, `evaluate`
   * and `reload` have only those. For `reload` itself, add `extensions: { reload: true }`.
   */
  readonly lean?: boolean;
  /** With a list, even an empty one, scripts reach only loopback and these hosts. Without one, any host. */
  readonly allowHosts?: readonly string[];
  /** Boots the newest good release of an update site, in place of the project's own files. */
  readonly update?: UpdateOptions;
  /** Takes each line that Lua prints, without its end. */
  readonly onPrint?: (line: string) => void;
  readonly onWarning?: (message: string) => void;
  /** Takes each error that no script caught, or that `__G__TRACKBACK__` did, with its traceback. */
  readonly onError?: (message: string) => void;
}

/** What differs between a browser and Node. */
export interface Environment {
  openProject(options: RuntimeOptions): Promise<Project>;
  /** The size and the hash of each file, where there is a quicker way to them than to read every file. */
  describeProject?(project: Project, options: RuntimeOptions): Manifest | undefined;
  openFetchSync(): FetchSync;
  openSaves(options: RuntimeOptions, warn: (message: string) => void): SaveStore | Promise<SaveStore>;
  openTransport(options: RuntimeOptions): Transport;
  /** `undefined` when the game keeps its data in memory. */
  openUpdates(options: RuntimeOptions): Promise<UpdateStore | undefined>;
  /** Is told of the files that are about to run, which may be a release's, before the canvas is measured. */
  onLaunch?(project: Project): void;
  /** Is told of the Lua state before it has loaded any script. */
  readonly onOpen?: (lua: Binder) => void;
  /** Starts the game afresh, where that can be done. */
  readonly restart?: () => void;
  /** Present where a collection can be forced. */
  readonly openHeap?: () => Heap;
  /** Present under `dev`. */
  readonly observer?: Observer;
  /** Takes Lua's output byte for byte, where there is a stream for it. */
  readonly stdout?: (bytes: Uint8Array) => void;
}
