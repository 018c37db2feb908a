import { canEvaluate } from '../../vm/compiled/evaluate.ts';
import { createFengariVm } from '../../vm/fengari/index.ts';
import { reflectOnFengari } from '../../vm/fengari/reflection.ts';
import type { Reflection } from '../../vm/reflection.ts';
import type { LuaHost, Vm } from '../../vm/vm.ts';
import type { RuntimeOptions } from '../options.ts';

/** The Lua runtime that the options choose. Only a game that uses the compiler, or interop, downloads it. */
export async function openVm(
  host: LuaHost,
  { vm: name, js, sourceMaps }: Pick<RuntimeOptions, 'vm' | 'js' | 'sourceMaps'>,
  warn: (message: string) => void,
): Promise<{ vm: Vm; reflection: Reflection }> {
  if (name === 'compiled') {
    if (canEvaluate()) {
      const { createCompiledVm, reflectOnCompiled } = await import('../../vm/compiled/index.ts');
      const vm = createCompiledVm(host, { sourceMaps });
      return { vm, reflection: reflectOnCompiled(vm) };
    }
    warn("this page's policy forbids generated code ('unsafe-eval'), so Lua runs on fengari, not compiled");
  }
  const vm = createFengariVm(host);
  if (js) (await import('../../vm/fengari/interop.ts')).openInterop(vm);
  return { vm, reflection: reflectOnFengari(vm) };
}
