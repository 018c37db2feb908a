import type { Plugin } from 'vite';

const FENGARI_FILE = /node_modules[\\/]fengari(-interop)?[\\/].*\.js$/;
const LIBRARY_INDEX = /fengari[\\/]src[\\/]lualib\.js$/;
/** A `require` of anything but a sibling or fengari itself. Each is on a path that only runs where `process` exists. */
const NODE_REQUIRE = /\brequire\((['"])(?!\.|fengari\1)[^'"]+\1\)/g;

function withoutNode(code: string, id: string): { code: string; map: null } | undefined {
  const file = id.split('?')[0];
  if (!FENGARI_FILE.test(file)) return undefined;
  // vm/lib replaces all of fengari's libraries.
  if (LIBRARY_INDEX.test(file)) return { code: 'module.exports = {};', map: null };
  const portable = code
    .replaceAll('process.env.FENGARICONF', 'undefined')
    .replaceAll('typeof process', '"undefined"')
    .replace(NODE_REQUIRE, 'undefined');
  return { code: portable, map: null };
}

/**
 * Builds fengari and fengari-interop as if there were no `process`, for browsers and Node alike: Lua reaches the world
 * only through `LuaHost`. It also applies in the dev server's dependency optimizer.
 */
export function fengariPlugin(): Plugin {
  const name = 'moonstage:fengari';
  return {
    name,
    enforce: 'pre',
    config: () => ({ optimizeDeps: { rolldownOptions: { plugins: [{ name, transform: withoutNode }] } } }),
    transform: withoutNode,
  };
}
