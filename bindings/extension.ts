import type { Size } from '../core/math/geometry.ts';
import type { LuaHost, LuaValue } from '../vm/vm.ts';
import type { Binder } from './tolua/binder.ts';
import type { Declaration } from './tolua/declare.ts';

/**
 * An optional feature, which is downloaded apart from the engine. Lua cannot wait for a download, so this describes
 * how to tell from a project's files that it needs the feature. Every page has every description: a file that holds
 * one imports the feature's code only inside `load`.
 */
export interface Extension {
  /** As `host/extensions.ts` exports it. Sites and releases store it, so it never changes. */
  readonly name: string;
  /** Completes "X needs ...". */
  readonly title: string;
  /** The default is `when-named`. */
  readonly loads?: LoadPolicy;
  /** Whether it runs Lua that is not among the project's scripts, which may then use any `when-reachable` extension. */
  readonly runsOtherCode?: boolean;
  /** These are loaded with it, and installed before it. */
  readonly needs?: readonly Extension[];
  /** Its classes, such as `cc.PhysicsBody`. Where it is not loaded, each is a placeholder that says how to load it. */
  readonly classes?: readonly string[];
  /**
   * Its other globals and fields, such as `ccs` or `string.pack`, and the wrappers by which a project's `cocos/` or
   * `framework/` folder offers it. A `*` at the end stands for any ending. Only the last part of a dotted name is
   * compared, since a script may have another name for the table.
   */
  readonly names?: readonly string[];
  /** Keys by which a table of options asks for it, as in `{ physics = true }`. */
  readonly optionKeys?: readonly string[];
  /** The names that it gives `require`. A `*` at the end stands for any ending. */
  readonly modules?: readonly string[];
  /** A project that has such a file needs it. */
  readonly files?: readonly FileType[];
  /**
   * The size of an image in a format that it reads, and `undefined` for any other file. It is given what an
   * `ImageReader` is. A site lists the size, so that the image need not be downloaded before the game starts.
   */
  imageSize?(bytes: Uint8Array): Size | undefined;
  /** What is bound where it is not loaded. `refuse` throws the error that says how to load it. */
  fallback?(refuse: (name: string) => never): readonly Declaration[];
  /** It is called for each game, so what it gives must hold no game's state. */
  load(): Promise<ExtensionContent>;
}

/**
 * - `when-named`: when one of the game's own scripts names it, or the project has one of its files.
 * - `unless-lean`: always, but for a built site or under `lean`, where it is as `when-named`.
 * - `when-reachable`: as `unless-lean`, and also when a script may compute its names. Nearly every real game may, so
 *   a new extension of any size takes one of the others. It has no placeholders.
 */
export type LoadPolicy = 'when-named' | 'unless-lean' | 'when-reachable';

export interface FileType {
  /** How the path ends, in any case: `.csb`, or `/framework/cocos2dx.lua`. */
  readonly ending: string;
  /** Tells its files from others with the same ending. It is given each of those, so it must be quick. */
  readonly signature?: (bytes: Uint8Array) => boolean;
}

/** What `require` gives: a table of a declaration's members, the result of Lua source, or a function's result. */
export type ModuleContent = Declaration | string | ((lua: Binder) => LuaValue);

export interface ExtensionContent {
  readonly globals?: readonly Declaration[];
  /** By name. Each is opened when it is first required, and a project's own file of that name wins. */
  readonly modules?: Readonly<Record<string, ModuleContent>>;
  /** Sources from `scripts/framework`, by a path such as `moonstage/driver.lua`. They reload as a game's own do. */
  readonly framework?: Readonly<Record<string, string>>;
  /** Whatever else it sets up, such as `CSLoader.nodeReaders` or `TextureCache.imageReaders`, once `globals` are bound. */
  install?(lua: Binder, host: LuaHost): void;
}

/** Dotted names, from a prefix and words that are separated by white space. */
export function prefixed(prefix: string, words: string): string[] {
  return words
    .trim()
    .split(/\s+/)
    .map((word) => prefix + word);
}
