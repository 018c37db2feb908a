import { moduleOf } from '../../bindings/stand-ins/names.ts';
import { textFromLua } from '../../bindings/tolua/text.ts';
import { parseAtlas } from '../../core/assets/atlas-file.ts';
import { Files } from '../../core/assets/files.ts';
import { PACKED_PAGE } from '../../core/assets/packed-images.ts';
import { asFolder, normalizePath } from '../../core/assets/paths.ts';
import { readSettings } from '../../core/assets/project-settings.ts';
import type { Project } from '../../core/assets/project.ts';
import { MemorySaveStore } from '../../core/assets/save-store.ts';
import { findModule, moduleFile } from '../../host/lua/modules.ts';
import type { Finding, Script } from './script.ts';
import { standInsOf } from './stand-ins.ts';
import type { Surface } from './surface.ts';
import { calleeName, type Occurrence, stringOf } from '../../vm/syntax/walk.ts';

type Problem = Pick<Finding, 'level' | 'message' | 'line'> | undefined;

const ASSET_ENDINGS =
  'png|jpe?g|webp|tga|pkm|pvr|pvr\\.ccz|pvr\\.gz|plist|fnt|ttf|otf|tmx|ccbi|csb|ExportJson|atlas|skel|mp3|ogg|wav|m4a|aac|fsh|vsh';
/** Not a format, a pattern, an address or a bare extension. */
const ASSET = new RegExp(`^[^%*?:\\n]*[^%*?:\\n./]\\.(?:${ASSET_ENDINGS})$`, 'i');
/** Calls that take the name of a file that need not exist. */
const NEEDS_NO_FILE =
  /^(?:is|exists|fullPath|save|write|capture|remove|rename|unload|open$|print|g?sub$|find$|g?match$)/;
/** The tables of Cocos's Lua framework that pass a name straight to the engine. */
const FRAMEWORK_LOADERS = ['display', 'audio', 'AudioEngine'];

/** A damaged plist, or one of another kind, has no frames. */
function framesOf(bytes: Uint8Array): string[] {
  try {
    return parseAtlas(bytes).frames.flatMap(({ name, aliases }) => [name, ...aliases]);
  } catch {
    return [];
  }
}

/** `a/b/c`, `b/c` and `c`, in lower case. */
function endingsOf(path: string): string[] {
  const segments = path.toLowerCase().split('/');
  return segments.map((_, i) => segments.slice(i).join('/'));
}

/** Finds the modules and the assets that scripts name and the project lacks. */
export class FileUse {
  private readonly files: Files;
  private readonly frames = new Set<string>();
  private readonly endings = new Set<string>();
  private readonly preloaded = new Set<string>();
  /** False once a script computes where to search. Any folder may then be meant. */
  private knowsSearchPaths = true;

  constructor(
    private readonly surface: Surface,
    project: Project,
    scripts: readonly Script[],
  ) {
    this.files = new Files(project, new MemorySaveStore());
    this.files.changeSearch({ searchPaths: readSettings(project).searchPaths });
    for (const path of project.paths()) {
      const bytes = path.endsWith('.plist') ? project.read(path) : undefined;
      const frames = bytes ? framesOf(bytes) : [];
      // A packed image is found by its path, and so also through a search path.
      for (const frame of frames) this.frames.add(frame);
      if (PACKED_PAGE.test(path)) for (const ending of frames.flatMap(endingsOf)) this.frames.add(ending);
      for (const ending of [path, ...frames].flatMap(endingsOf)) this.endings.add(ending);
    }
    for (const script of scripts) {
      for (const occurrence of script.isFramework ? [] : script.occurrences()) this.noteSearch(script, occurrence);
      for (const module of standInsOf(script).flatMap(({ name }) => moduleOf(name) ?? [])) this.preloaded.add(module);
    }
  }

  check(script: Script, { node, parent, line }: Occurrence): Problem {
    const literal = stringOf(node);
    if (literal === undefined) return undefined;
    const [text, outer] = [textFromLua(literal), parent?.node];
    const callee = calleeName(outer);
    if (outer?.kind === 'call' && outer.callee.kind === 'global' && callee === 'require') {
      const message = `there is no module "${text}"`;
      return this.hasModule(text) ? undefined : { level: 'error', message, line };
    }
    const isPart = outer?.kind === 'index' || (outer?.kind === 'binary' && !['and', 'or'].includes(outer.operator));
    const owner = outer?.kind === 'call' ? script.nameOf(outer.callee)?.[0] : undefined;
    // Only Spine's calls are sure to take a JSON file from the project.
    const isAsset = ASSET.test(text) || (owner === 'sp' && text.endsWith('.json'));
    if (!isAsset || isPart || NEEDS_NO_FILE.test(callee ?? '')) return undefined;

    // A function of the game's own may put a folder in front of the name.
    const isEngineCall =
      outer?.kind === 'call' && outer.method !== undefined && this.surface.functions.has(outer.method);
    const isLoaded = isEngineCall || FRAMEWORK_LOADERS.includes(owner ?? '');
    const name = text.replace(/^#/, '');
    if (this.frames.has(name) || (isLoaded ? this.finds(name) : this.endsAnyPath(name))) return undefined;
    const message = `there is no file or sprite frame "${name}"`;
    return { level: isLoaded ? 'error' : 'warning', message, line: script.lineWith(literal, line) };
  }

  private noteSearch(script: Script, { node }: Occurrence): void {
    const name = node.kind === 'index' ? script.nameOf(node) : undefined;
    if (name?.[0] === 'package' && name.length === 3) this.preloaded.add(name[2]);
    if (node.kind !== 'call' || !/^(?:add|set|load)(?:Search|FilenameLookup)/.test(node.method ?? '')) return;
    const folder = node.method === 'addSearchPath' ? stringOf(node.args[0]) : undefined;
    if (folder === undefined) this.knowsSearchPaths = false;
    else this.files.changeSearch({ searchPaths: [...this.files.searchPaths, asFolder(textFromLua(folder))] });
  }

  hasModule(name: string): boolean {
    if (
      this.surface.hasModule(name) ||
      this.preloaded.has(name) ||
      findModule(this.files, this.surface.framework, name)
    )
      return true;
    // `package.path` may lead anywhere.
    const file = moduleFile(name);
    return [file, file.replace(/\.lua$/, '/init.lua')].some((each) => this.endsAnyPath(each));
  }

  /** Whether a name is a frame of any atlas, or the end of any file's path. */
  mayFind(name: string): boolean {
    return this.frames.has(name) || this.endsAnyPath(name);
  }

  private finds(name: string): boolean {
    return this.files.find(name) !== undefined || (!this.knowsSearchPaths && this.endsAnyPath(name));
  }

  private endsAnyPath(name: string): boolean {
    return this.endings.has(normalizePath(name.replace(/^(?:\.\.[\\/])+/, ''))?.toLowerCase() ?? '');
  }
}
