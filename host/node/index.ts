import { startRuntime } from '../boot.ts';
import type { RuntimeOptions } from '../options.ts';
import type { Runtime } from '../runtime.ts';
import { nodeEnvironment } from './environment.ts';

export * from '../api.ts';

/** Opens a project and runs its entry script. */
export function createRuntime(options: RuntimeOptions): Promise<Runtime> {
  return startRuntime(options, nodeEnvironment);
}
