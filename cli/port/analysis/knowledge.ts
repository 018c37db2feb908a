import { posix } from 'node:path';
import { keyOf, moduleOf, splitName } from '../../../bindings/stand-ins/names.ts';
import type { Project } from '../../../core/assets/project.ts';
import { cocosFolders } from '../../../host/extensions/detect.ts';
import { Definitions } from '../../check/definitions.ts';
import { FileUse } from '../../check/file-use.ts';
import type { Script } from '../../check/script.ts';
import type { Surface } from '../../check/surface.ts';
import type { NativeApi, NativeMember, NativeOrigin, NativeTable } from '../sources/native-api.ts';

/** Who provides a name. `engine` is a table of the engine's, and `other` is any other value of the engine's. */
export type Provider = 'engine' | 'other' | 'game' | 'missing';

/** What the engine, the scripts and the C++ each define. */
export class Knowledge {
  readonly defined = new Definitions();
  readonly files: FileUse;
  /** Names that scripts give to locals and to files. A global of such a name is more likely a slip than native. */
  readonly localNames = new Set<string>();
  /** Globals that a script assigns, but that were nil when the game needed them. */
  readonly provenMissing = new Set<string>();
  private readonly frameworkFolders: readonly string[];

  constructor(
    readonly surface: Surface,
    readonly api: NativeApi,
    readonly project: Project,
    readonly scripts: readonly Script[],
    /** As `libraryGlobals` gives. */
    readonly libraries: ReadonlyMap<string, string>,
  ) {
    this.files = new FileUse(surface, project, scripts);
    this.frameworkFolders = cocosFolders(project);
    for (const script of scripts) {
      this.localNames.add(posix.basename(script.path, '.lua'));
      for (const occurrence of script.occurrences()) {
        const { node } = occurrence;
        this.defined.add(script, occurrence);
        const isLocal = node.kind === 'variable' && script.nameOf(node)?.join() !== node.variable.name;
        if (isLocal) this.localNames.add(node.variable.name);
      }
    }
  }

  /** Whether a script is in the project's copy of Cocos's Lua or of quick's, which mentions all that those have. */
  isFramework({ path }: Script): boolean {
    return this.frameworkFolders.some((folder) => path.startsWith(folder));
  }

  /** @param owner Who provides the table that would hold it. The globals are the engine's. */
  providerOf(name: string, owner: Provider): Provider {
    const { surface, defined } = this;
    const [dotted, module] = [keyOf(name), moduleOf(name)];
    if (module !== undefined) return this.files.hasModule(module) ? 'other' : 'missing';
    if (this.provenMissing.has(name)) return 'missing';
    if (owner === 'engine') {
      const steps = dotted.split('.');
      if (surface.unsupportedMessage(steps)) return defined.ownNames.has(dotted) ? 'game' : 'missing';
      if (surface.valueAt(steps) !== undefined) return surface.isTable(steps) ? 'engine' : 'other';
    }
    if (owner === 'other') return owner;
    if (defined.names.has(dotted)) return 'game';
    if (owner !== 'game') return 'missing';
    // A script may add to a native table, which then looks like the script's own.
    return !defined.ownNames.has(keyOf(splitName(name).owner)) && this.originOf(name) ? 'missing' : 'game';
  }

  /** Whether neither the engine nor any script has a function of this name. */
  isOrphan(method: string): boolean {
    return !this.defined.words.has(method) && !this.surface.functions.has(method);
  }

  /** Whether a script adds a method of this name to one of the engine's classes, as Cocos's Lua framework does. */
  isAddedToClass(method: string): boolean {
    const owners = [...this.defined.names].flatMap((name) =>
      name.endsWith(`.${method}`) ? name.slice(0, -method.length - 1) : [],
    );
    return owners.some((owner) => this.surface.isKindOf(owner, owner));
  }

  /** The C++ table that has this name in Lua. */
  tableOf(name: string): NativeTable | undefined {
    const table = name.endsWith(')') ? undefined : this.api.lineage(name).at(0);
    return table && (!table.isEngine || (table.className ?? name) === name) ? table : undefined;
  }

  memberOf(name: string): NativeMember | undefined {
    if (name.endsWith(')')) return undefined;
    const { owner, key } = splitName(name);
    const table = moduleOf(owner) ?? owner;
    const member = table ? this.api.member(table, key) : undefined;
    // The table of a plain C library is often unknown, and so its functions are loose.
    const loose = this.tableOf(table)?.members.size ? undefined : this.api.loose.get(key);
    return member ?? (loose?.isEngine ? undefined : loose);
  }

  /** Where the C++ registers a name. */
  originOf(name: string): NativeOrigin | undefined {
    const module = moduleOf(name);
    return module === undefined ? (this.tableOf(name) ?? this.memberOf(name)) : this.api.modules.get(module);
  }
}
