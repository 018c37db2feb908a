import { defineConfig } from 'vitest/config';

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
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/setup.js',
    maxWorkers: '100%',
    projects: [
      { test: { ...shared, name: 'compiled', include: ['test/**/*.test.js'] } },
      {
        test: {
          ...shared,
          name: 'no-interpreter',
          include: ['test/vm/**/*.test.js'],
          exclude: ['test/vm/{bundle,hot-calls,index-functions,parser,tiers}.test.js'],
          env: { MOONSTAGE_TEST_TIER: 'compiled' },
        },
      },
      {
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
