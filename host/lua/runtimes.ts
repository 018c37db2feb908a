import { canEvaluate } from '../../vm/compiled/evaluate.ts';
import type { Reflection } from '../../vm/reflection.ts';
import type { LuaHost, Vm } from '../../vm/vm.ts';
import { DEFAULT_VM, type RuntimeOptions } from '../options.ts';

/** The Lua runtime that the options choose. A page downloads that one alone. */
export async function openVm(
  host: LuaHost,
  { js, vm: name = js ? 'fengari' : DEFAULT_VM, sourceMaps }: Pick<RuntimeOptions, 'vm' | 'js' | 'sourceMaps'>,
  warn: (message: string) => void,
): Promise<{ vm: Vm; reflection: Reflection }> {
  if (name === 'compiled') {
    if (canEvaluate()) {
      if (js) warn('`js` has no effect on the compiled runtime: leave `vm` out, and fengari is chosen');
      const { createCompiledVm, reflectOnCompiled } = await import('../../vm/compiled/index.ts');
      const maps = sourceMaps ? await import('../../vm/compiled/codegen/source-map.ts') : undefined;
      const vm = createCompiledVm(host, { sourceMap: maps?.sourceMapComment, warn });
      return { vm, reflection: reflectOnCompiled(vm) };
    }
    warn("this page's policy forbids generated code ('unsafe-eval'), so Lua runs on fengari, not compiled");
  }
  const { createFengariVm, reflectOnFengari } = await import('../../vm/fengari/index.ts');
  const vm = createFengariVm(host);
  if (js) (await import('../../vm/fengari/interop.ts')).openInterop(vm);
  return { vm, reflection: reflectOnFengari(vm) };
}
