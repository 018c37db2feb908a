import { encodeText } from '../../vm/strings.ts';
import type { LuaHost } from '../../vm/vm.ts';
import type { ModuleRegistry } from './registry.ts';

/** Keeps Lua's standard library from changing anything during a dry run. */
export function withDryRuns(host: LuaHost, registry: ModuleRegistry): LuaHost {
  const change = (name: string, path: string, perform: () => void): void =>
    registry.dryRun ? registry.dryRun.holdBack(name, [encodeText(path)], perform) : perform();
  return {
    ...host,
    stdout: (bytes) => registry.dryRun?.quiet || host.stdout(bytes),
    stderr: (bytes) => registry.dryRun?.quiet || host.stderr(bytes),
    exit(code) {
      if (registry.dryRun) throw new Error('a module cannot end the game while it is being reloaded');
      host.exit(code);
    },
    files: {
      read: (path) => host.files.read(path),
      write: (path, bytes) => change('io.write', path, () => host.files.write(path, bytes)),
      append: (path, bytes) => change('io.write', path, () => host.files.append(path, bytes)),
      size: (path) => host.files.size(path),
      remove: (path) => change('os.remove', path, () => host.files.remove(path)),
      isFolder: (path) => host.files.isFolder?.(path) ?? false,
      renameFolder: (from, to) => change('os.rename', from, () => host.files.renameFolder?.(from, to)),
    },
  };
}
