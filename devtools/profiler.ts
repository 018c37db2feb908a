import type { Binder } from '../bindings/tolua/binder.ts';
import { shortSource } from '../vm/lib/source.ts';
import { type Cost, Tally } from '../vm/profile.ts';
import { decodeText } from '../vm/strings.ts';
import type { ByteString, Vm } from '../vm/vm.ts';
import { outlineSource, type FunctionOutline } from '../host/reload/outline.ts';
import { ModuleRegistry } from '../host/reload/registry.ts';

/** Times are in milliseconds, over the whole recording. */
export interface ProfileRow {
  readonly name: string;
  readonly place: string;
  readonly calls: number;
  readonly self: number;
  readonly total: number;
}

export type ProfileOrder = 'self' | 'total' | 'calls';
type Attach = (vm: Vm, tally: Tally) => () => void;

/** One recording of what a game's Lua functions cost. */
export class Profile {
  private readonly firstFrame: number;
  private lastFrame: number | undefined = undefined;
  private readonly detach: () => void;
  private readonly outlines = new Map<ByteString, FunctionOutline[]>();

  /** What follows an `await` never runs inside a script, as a runtime's profiler requires. */
  static async start(lua: Binder, tally = new Tally()): Promise<Profile> {
    const attach =
      'calls' in lua.vm
        ? (await import('../vm/compiled/profiler.ts')).profileCompiled
        : (await import('../vm/fengari/profiler.ts')).profileFengari;
    return new Profile(lua, tally, attach);
  }

  private constructor(
    private readonly lua: Binder,
    private readonly tally: Tally,
    attach: Attach,
  ) {
    this.firstFrame = lua.engine.frames;
    this.detach = attach(lua.vm, tally);
  }

  get recording(): boolean {
    return this.lastFrame === undefined;
  }

  get frames(): number {
    return (this.lastFrame ?? this.lua.engine.frames) - this.firstFrame;
  }

  stop(): void {
    this.lastFrame ??= this.lua.engine.frames;
    this.detach();
  }

  /** The costliest first. */
  rows(order: ProfileOrder, limit: number): ProfileRow[] {
    const costs = this.tally.costs.sort((a, b) => b[order] - a[order] || b.calls - a.calls).slice(0, limit);
    return costs.map((cost) => {
      const { chunkName, line, calls, self, total } = cost;
      const file = decodeText(shortSource(chunkName));
      return { name: this.nameOf(cost), place: line > 0 ? `${file}:${line}` : file, calls, self, total };
    });
  }

  private nameOf({ chunkName, line }: Cost): string {
    if (line === 0) return '(top level)';
    let sites = this.outlines.get(chunkName);
    if (!sites) this.outlines.set(chunkName, (sites = outlineSource(this.sourceOf(decodeText(chunkName.slice(1))))));
    return decodeText(sites.find((site) => site.node.line === line)?.name ?? '(anonymous)');
  }

  private sourceOf(path: string): Uint8Array {
    const { engine } = this.lua;
    const module = [...engine.service(ModuleRegistry).loaded.values()].find((each) => each.path === path);
    return module?.source ?? engine.files.project.read(path) ?? new Uint8Array();
  }
}
