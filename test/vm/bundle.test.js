import { runInNewContext } from 'node:vm';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { fengariPlugin } from '../../tools/fengari-plugin.ts';

test('bundled with the plugin, Lua and require "js" run where there is no process', async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [fengariPlugin()],
    build: { write: false, lib: { entry: 'test/vm/bundle-entry.js', formats: ['iife'], name: 'lua' } },
  });
  const { code } = output[0];
  expect(code).not.toMatch(/readline-sync|child_process|sprintf/);
  const source = 'print(50000 * 50000, require("js").global.process)';
  expect(runInNewContext(`${code}; lua.run(source)`, { source, TextEncoder, TextDecoder, performance })).toBe(
    '2500000000\tnil',
  );
});
