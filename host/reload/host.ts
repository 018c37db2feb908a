import { encodeText } from '../../vm/strings.ts';
import type { LuaHost } from '../../vm/vm.ts';
import type { ModuleRegistry } from './registry.ts';

/** Keeps the standard library, too, from changing anything while a reload tries code out. */
export function rehearsable(host: LuaHost, registry: ModuleRegistry): LuaHost {
  const change = (name: string, path: string, perform: () => void): void =>
    registry.rehearsal ? registry.rehearsal.holdBack(name, [encodeText(path)], perform) : perform();
  return {
    ...host,
    stdout: (bytes) => registry.rehearsal?.quiet || host.stdout(bytes),
    stderr: (bytes) => registry.rehearsal?.quiet || host.stderr(bytes),
    exit(code) {
      if (registry.rehearsal) throw new Error('a module cannot end the game while it is being reloaded');
      host.exit(code);
    },
    files: {
      read: (path) => host.files.read(path),
      write: (path, bytes) => change('io.write', path, () => host.files.write(path, bytes)),
      remove: (path) => change('os.remove', path, () => host.files.remove(path)),
    },
  };
}
