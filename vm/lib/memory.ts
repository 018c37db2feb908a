import type { LuaHost } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { HeapEstimate } from './heap-estimate.ts';
import { Proxies } from './proxies.ts';
import type { Library, LuaRuntime } from './runtime.ts';

const OPTIONS = ['collect', 'count', 'step', 'stop', 'restart', 'setpause', 'setstepmul', 'isrunning'] as const;

/** `collectgarbage`, `gcinfo` and `newproxy`. JavaScript's collector cannot be tuned, so settings are only remembered. */
export function memoryLibrary(vm: LuaRuntime, host: LuaHost): Library {
  const { collector } = vm;
  if (host.heap) collector.useHeap(host.heap, host.isRepeatable ?? false);
  const check = new Arguments(vm);
  const settings = { setpause: 200, setstepmul: 200 };
  const proxies = new Proxies(vm, (bytes) => host.stderr(bytes));
  const estimate = new HeapEstimate(vm);
  const kilobytes = (): number => (collector.usedBytes() ?? estimate.read()) / 1024;
  let running = true;

  return {
    collectgarbage(name, argument) {
      const option = check.option(name, 1, OPTIONS, 'collect');
      if (option === 'count') return kilobytes();
      if (option === 'isrunning') return running;
      if (option === 'setpause' || option === 'setstepmul') {
        const previous = settings[option];
        settings[option] = check.integer(argument, 2, 0);
        return previous;
      }
      if (option === 'stop' || option === 'restart') {
        running = option === 'restart';
        return 0;
      }
      if (option === 'collect') estimate.invalidate();
      collector.collect();
      // A step is a whole cycle.
      return option === 'step' || 0;
    },
    gcinfo: () => Math.floor(kilobytes()),
    newproxy: (model) => proxies.create(model),
  };
}
