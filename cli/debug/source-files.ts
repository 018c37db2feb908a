import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { messageOf } from '../../core/errors.ts';
import type { BreakpointSetting, FileBreakpoints, SourceIdentity } from '../../devtools/debugger/protocol.ts';
import { fingerprintOf, stopLinesOf } from '../../devtools/debugger/sources.ts';
import type { FolderProject } from '../../host/node/folder-project.ts';
import { sourceText } from '../../vm/lib/source.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import type { ByteString } from '../../vm/vm.ts';

/** Where `moonstage types` puts a copy of the engine's Lua. */
const DEFINITIONS = '.moonstage/lua';

const textOf = (file: string): ByteString => sourceText(readFileSync(file), `@${basename(file)}`);

/** `undefined` for what is not a file of source. */
function fingerprintOfFile(file: string): number | undefined {
  try {
    return statSync(file).isFile() ? fingerprintOf(textOf(file)) : undefined;
  } catch {
    return undefined;
  }
}

const realPathOf = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);

/** For each line, where a breakpoint stops or else why it cannot. */
function placesIn(file: string): (line: number) => number | string {
  try {
    const stopLineOf = stopLinesOf(textOf(file));
    return (line) => stopLineOf(line) ?? 'there is no code on or after this line';
  } catch (error) {
    return () => (error instanceof LuaSyntaxError ? `line ${error.line}: ${error.reason}` : messageOf(error));
  }
}

/** The editor's files: their breakpoints, and which of them a running chunk came from. */
export class SourceFiles {
  /** As the editor spells it. */
  private project = '.';
  /** The game's names for each script that it had at the launch, by where the file really is. */
  private readonly pathsByFile = new Map<string, string[]>();
  private readonly breakpoints = new Map<string, BreakpointSetting[]>();
  private lastId = 0;

  open({ folder, files }: FolderProject): void {
    this.project = folder;
    for (const [path, file] of files) {
      if (!path.endsWith('.lua')) continue;
      const real = realPathOf(file);
      this.pathsByFile.set(real, [...(this.pathsByFile.get(real) ?? []), path]);
    }
  }

  /** One in a file that does not compile is kept, for when it has been mended. */
  setBreakpoints(file: string, wanted: readonly DebugProtocol.SourceBreakpoint[]): DebugProtocol.Breakpoint[] {
    const placeOf = placesIn(file);
    const settings: BreakpointSetting[] = [];
    this.breakpoints.set(file, settings);
    return wanted.map(({ line, condition, logMessage, hitCondition }) => {
      const [id, hits, place] = [++this.lastId, Number(hitCondition || 1), placeOf(line)];
      if (!Number.isInteger(hits)) return { id, line, verified: false, message: 'a hit count is a whole number' };
      settings.push({ id, line, condition, logMessage, hits });
      return typeof place === 'number'
        ? { id, line: place, verified: true }
        : { id, line, verified: false, message: place };
    });
  }

  /** As the files are now. */
  describe(): FileBreakpoints[] {
    return [...this.breakpoints]
      .filter(([, breakpoints]) => breakpoints.length > 0)
      .map(([file, breakpoints]) => ({
        paths: this.pathsOf(file),
        fingerprint: fingerprintOfFile(file),
        breakpoints,
      }));
  }

  /** The file with a chunk's text. There is none for a version that has been edited since, and the game gives the text. */
  locate({ path, fingerprint }: SourceIdentity): string | undefined {
    for (const file of this.candidatesFor(path)) if (fingerprintOfFile(file) === fingerprint) return file;
    return undefined;
  }

  /** The editor and the game may each reach a file through a link. */
  private pathsOf(file: string): string[] {
    const real = realPathOf(file);
    const paths = [relative(this.project, file), relative(realPathOf(this.project), real)];
    return [...paths.map((path) => path.replaceAll('\\', '/').normalize('NFC')), ...(this.pathsByFile.get(real) ?? [])];
  }

  private *candidatesFor(path: string): Generator<string> {
    const { project } = this;
    // As the editor spells it, so that it does not open the file a second time.
    yield* [...this.breakpoints.keys()].filter((file) => this.pathsOf(file).includes(path));
    yield resolve(project, path);
    yield resolve(project, DEFINITIONS, path);
    yield* this.breakpoints.keys();
    const server = resolve(project, 'server');
    const names = existsSync(server) ? readdirSync(server, { recursive: true, encoding: 'utf8' }) : [];
    yield* names.filter((name) => basename(name) === `${basename(path, '.lua')}.lua`).map((name) => join(server, name));
  }
}
