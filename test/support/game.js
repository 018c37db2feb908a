import { expect, onTestFinished } from 'vitest';
import { createRuntime } from '../../host/node/index.ts';
import { playRun } from '../../devtools/automation/run.ts';
import { encodeText } from '../../vm/strings.ts';
import { VM } from './vm.js';

/** Stands on the first line of a test's Lua, so that line numbers hold: a running `scene`, `director` and `driver`. */
export const STAGE =
  'director = cc.Director:getInstance() driver = require "moonstage.driver" ' +
  'scene = cc.Scene:create() director:runWithScene(scene) ';

/**
 * Boots a headless game whose main.lua is STAGE and then `main`. The test fails if it leaves errors in `errors`:
 * take expected ones with `takeErrors`.
 */
export async function play(main = '', files = {}, options = {}) {
  const [printed, warnings, errors] = [[], [], []];
  const runtime = await createRuntime({
    project: { 'src/main.lua': STAGE + main, ...files },
    seed: 1,
    vm: VM,
    onPrint: (line) => printed.push(line),
    onWarning: (message) => warnings.push(message),
    onError: (message) => errors.push(message),
    ...options,
  });
  onTestFinished(() => {
    runtime.dispose();
    expect(errors).toEqual([]);
  });
  return {
    runtime,
    printed,
    warnings,
    errors,
    takeErrors: () => errors.splice(0),
    /** Runs a chunk and gives its first result. */
    lua: (source, ...args) => runtime.evaluate(source, ...args),
    /** The value of an expression. */
    get: (expression) => runtime.evaluate(`return ${expression}`),
    step(frames = 1, seconds = 1 / 60) {
      for (let frame = 0; frame < frames; frame++) runtime.step(seconds);
    },
    /** Runs a chunk as the driver, to its end, and fails on any error. */
    async drive(source, frames = 6000) {
      expect(
        await playRun(runtime, { frames, driver: { path: 'driver.lua', source: encodeText(source) } }),
      ).toBeUndefined();
      expect(errors.splice(0)).toEqual([]);
    },
  };
}
