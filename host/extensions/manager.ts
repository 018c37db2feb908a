import type { Extension, ExtensionContent, ModuleContent } from '../../bindings/extension.ts';
import type { Binder } from '../../bindings/tolua/binder.ts';
import { addPlaceholder, addUnsupportedClasses } from '../../bindings/unsupported.ts';
import type { Project } from '../../core/assets/project.ts';
import { messageOf } from '../../core/errors.ts';
import { encodeText } from '../../vm/strings.ts';
import type { LuaFunction, LuaHost, LuaValue } from '../../vm/vm.ts';
import { moduleFile } from '../lua/modules.ts';
import { cocosFolders } from './detect.ts';
import { EXTENSIONS, isDefault } from './list.ts';
import { extensionsNamedIn, providesModule } from './names.ts';
import { type ExtensionOptions, selectExtensions } from './selection.ts';

export type LoadedExtensions = ReadonlyMap<Extension, ExtensionContent>;

/** Downloads extensions side by side. */
export async function loadExtensions(extensions: readonly Extension[]): Promise<LoadedExtensions> {
  const load = async (extension: Extension): Promise<[Extension, ExtensionContent]> => {
    try {
      return [extension, await extension.load()];
    } catch (cause) {
      throw new Error(`cannot load ${extension.title}: ${messageOf(cause)}`, { cause });
    }
  };
  return new Map(await Promise.all(extensions.map(load)));
}

function notLoaded({ name, title }: Extension, subject: string, example: string): string {
  return (
    `${subject} needs ${title}, which was not loaded: it loads when the game starts, if a script outside cocos/ names ` +
    `it (as in \`local _ = ${example}\`) or createRuntime's \`extensions\` has \`${name}: true\``
  );
}

const isSeenByLua = ({ classes, names, modules }: Extension): boolean => Boolean(classes ?? names ?? modules);

/** The engine service that installs extensions in a game's Lua state. */
export class ExtensionManager {
  /** What `require` finds when the project has no module of the name. */
  readonly modules = new Map<string, ModuleContent>();
  /** The sources of the framework's modules, by a path such as `moonstage/driver.lua`. */
  readonly framework = new Map<string, string>();
  /** The engine's extensions that this game lacks. */
  private missing = EXTENSIONS;
  /** `start` sets these three. */
  private lua!: Binder;
  private host!: LuaHost;
  private options!: ExtensionOptions;

  /** Installs the extensions that a game starts with, and placeholders for the rest. */
  start(lua: Binder, host: LuaHost, options: ExtensionOptions, loaded: LoadedExtensions): void {
    [this.lua, this.host, this.options] = [lua, host, options];
    for (const extension of EXTENSIONS.filter((each) => !loaded.has(each))) {
      const refuse = (name: string): never => {
        throw new Error(notLoaded(extension, name, extension.classes?.[0] ?? name));
      };
      lua.bind(extension.fallback?.(refuse) ?? []);
    }
    const loader = lua.vm.newFunction('loader', (name) => (typeof name === 'string' ? this.findModule(name) : ''));
    const loaders = lua.tableAt('package.loaders');
    lua.vm.rawSet(loaders, lua.vm.length(loaders) + 1, loader);
    this.install(loaded);
  }

  /**
   * Downloads and installs what the next version of a running game's files needs.
   * @param changed The paths that differ from those of the running version.
   * @returns Why the game must restart instead, if it must.
   */
  async addFor(project: Project, changed: readonly string[]): Promise<string | undefined> {
    const paths = changed.filter((path) => project.has(path));
    const wanted = selectExtensions(project, this.options, paths).filter((each) => this.missing.includes(each));
    const loaded = await loadExtensions(wanted);
    // That folder adds to whichever classes it finds as the game starts.
    const late = cocosFolders(project).length > 0 ? wanted.find(isSeenByLua) : undefined;
    if (late) return `the game now uses ${late.title}, which needs a restart`;
    if (loaded.size > 0 && !this.lua.engine.ended) this.install(loaded);
    return undefined;
  }

  /** Throws if Lua from outside the project names an extension that only `lean` kept out. */
  checkNotLeftOut(source: string): void {
    const [named] = extensionsNamedIn(source, this.missing.filter(isDefault));
    if (!named) return;
    throw new Error(
      `this names ${named.title}, which \`lean\` left out because the project's scripts do not use it; ` +
        `add \`${named.name}: true\` to createRuntime's \`extensions\``,
    );
  }

  private install(loaded: LoadedExtensions): void {
    const { lua } = this;
    for (const [extension, { globals = [], modules = {}, framework = {}, ...content }] of loaded) {
      for (const name of extension.classes ?? []) {
        if (lua.has(name)) lua.vm.setMetatable(lua.tableAt(name), undefined);
      }
      lua.bind(globals);
      for (const [name, module] of Object.entries(modules)) this.modules.set(name, module);
      for (const [path, source] of Object.entries(framework)) this.framework.set(path, source);
      content.install?.(lua, this.host);
    }
    this.missing = this.missing.filter((extension) => !loaded.has(extension));
    this.addPlaceholders();
  }

  /** A table such as `ccs` stays nil without its extension, because scripts test for it. */
  private addPlaceholders(): void {
    const { lua, missing } = this;
    const absentTables = new Set(missing.flatMap(({ names = [] }) => names));
    const canHold = (name: string): boolean => {
      const [root] = name.split('.');
      return !absentTables.has(root) || lua.has(root);
    };
    for (const extension of missing) {
      for (const name of extension.classes?.filter(canHold) ?? []) {
        addPlaceholder(lua, name, notLoaded(extension, name, name));
      }
    }
    addUnsupportedClasses(lua, canHold);
  }

  /** As a loader of `require` does, gives a function that opens the module or else a line for the error. */
  private findModule(name: string): LuaFunction | string {
    const { lua } = this;
    const module = this.modules.get(name);
    if (typeof module === 'string') return lua.vm.load(encodeText(module), `@${moduleFile(name)}`);
    if (module) {
      return lua.vm.newFunction(name, (): LuaValue =>
        typeof module === 'function' ? module(lua) : lua.tableOf(module),
      );
    }
    const provider = this.missing.find((extension) => providesModule(extension, name));
    return provider ? `\n\t${notLoaded(provider, 'it', `"${name}"`)}` : '';
  }
}
