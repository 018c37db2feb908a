import { defineConfig } from 'vitest/config';
import { builtSourcesPlugin } from './test/support/built-sources.ts';

/** The folders whose tests lean on the Lua runtime, and so run on fengari as well. */
const ON_BOTH = [
  'vm',
  'bindings',
  'core/{events,render,scene,time,world}',
  'sandbox',
  'host/reload',
  'scripts',
  'devtools',
];

const shared = {
  // Runtimes share nothing, so files need not each load the engine anew.
  isolate: false,
  // Every core has a worker, so the collector's threads only compete. A larger young generation is copied less often.
  execArgv: ['--single-threaded-gc', '--min-semi-space-size=64', '--max-semi-space-size=64'],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};

const plugins = [builtSourcesPlugin()];

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.js',
    maxWorkers: '100%',
    projects: [
      { plugins, test: { ...shared, name: 'compiled', include: ['test/**/*.test.js'] } },
      {
        plugins,
        test: {
          ...shared,
          name: 'no-interpreter',
          include: ['test/vm/**/*.test.js'],
          exclude: ['test/vm/{bundle,hot-calls,index-functions,parser,tiers}.test.js'],
          env: { MOONSTAGE_TEST_TIER: 'compiled' },
        },
      },
      {
        plugins,
        test: {
          ...shared,
          name: 'fengari',
          include: ON_BOTH.map((folder) => `test/${folder}/**/*.test.js`),
          exclude: [
            'test/vm/{bundle,compiled,compiled-weak,differential,hot-calls,index-functions,intrinsics,parser,tiers,yields}.test.js',
            'test/core/render/stale-pictures.test.js',
            'test/scripts/game/{art,server}.test.js',
          ],
          env: { MOONSTAGE_TEST_VM: 'fengari' },
        },
      },
    ],
  },
});
