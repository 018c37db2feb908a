import { toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { Runtime } from '../../host/runtime.ts';
import { Driver } from '../../host/lua/driver.ts';
import { Monkey } from './monkey.ts';

export const DEFAULT_FRAMES = 600;
const STEP = 1 / 60;
/** How long frames may run before timers and sockets get a turn. */
const MAX_BLOCKING_MS = 20;

/** A test run, as plain data that can cross into a page. */
export interface RunPlan {
  /** With a driver it is a limit, and there is none by default. */
  readonly frames?: number;
  readonly driver?: { readonly path: string; readonly source: ByteString };
  readonly monkey?: number;
  /** Whether the run ends at the game's first error. */
  readonly stopsOnError?: boolean;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Steps a game as fast as it will go, or in real time while it waits on the outside world. Errors go to the runtime.
 * @returns Why the plan could not be carried out, if it could not.
 */
export async function playRun(runtime: Runtime, plan: RunPlan): Promise<string | undefined> {
  const { engine } = runtime;
  const frames = plan.frames ?? (plan.driver ? Infinity : DEFAULT_FRAMES);
  const monkey = plan.monkey === undefined ? undefined : new Monkey(engine, plan.monkey);
  let lastYield = performance.now();
  try {
    const driver = plan.driver && new Driver(runtime.lua, { ...plan.driver, source: toBytes(plan.driver.source) });
    for (let frame = 0; ; frame++) {
      await engine.background.settled();
      if (plan.stopsOnError && runtime.errorCount > 0) return undefined;
      if (driver?.resume()) return undefined;
      if (runtime.ended) return driver && 'the game ended before the driver did';
      if (frame >= frames) return driver && `the driver had not finished after ${frames} frames`;
      monkey?.act();
      runtime.step(STEP);
      if (engine.background.needsRealTime || performance.now() - lastYield > MAX_BLOCKING_MS) {
        await sleep(engine.background.needsRealTime ? 1000 * STEP : 0);
        lastYield = performance.now();
      }
    }
  } catch (error) {
    engine.report(error);
    return undefined;
  } finally {
    await engine.background.settled();
  }
}
