import { resolve } from 'node:path';
import { defineConfig, type UserConfig } from 'vite';
import { extensionChunksPlugin } from './tools/extension-chunks-plugin.ts';
import { fengariPlugin } from './tools/fengari-plugin.ts';
import { definitionsPlugin, noticesPlugin } from './tools/package-plugins.ts';
import { slimPlugin } from './tools/slim-plugin.ts';

// Both bundles hold the patched fengari: a package that imported it would give its users the unpatched one.

/** Vite would turn each module's `const` into a `var`, which V8 cannot take for a constant. */
const topLevelVar = false;

const browser: UserConfig = {
  build: {
    outDir: 'dist/browser',
    target: 'es2022',
    sourcemap: true,
    // `moonstage build` reads which chunks a site needs.
    manifest: 'chunks.json',
    license: { fileName: 'licenses.md' },
    lib: {
      entry: { index: 'host/browser/index.ts', player: 'devtools/page/player.ts', site: 'host/browser/site.ts' },
      formats: ['es'],
    },
    // A binding's errors name a class that has no Lua name by its own.
    rolldownOptions: {
      output: {
        topLevelVar,
        minify: {
          compress: { keepNames: { class: true, function: false } },
          codegen: true,
          mangle: { keepNames: { class: true, function: false } },
        },
      },
    },
  },
};

/** Node takes longer to find and parse the whole of these than to start a game. */
const BUNDLED =
  `@bufbuild/protobuf @exodus/bytes @mapbox/shelf-pack @noble/ciphers @noble/ed25519 @noble/hashes @rgrove/parse-xml
  @sentry/browser @sentry/browser-utils @sentry/conventions @sentry/core
  @sqlite.org/sqlite-wasm compare-versions crc-32 des.js earcut fast-png fflate fzstd inherits iobuffer
  linebreak minimalistic-assert p-map pako twgl.js unicode-trie valibot`.split(/\s+/);

const node: UserConfig = {
  resolve: {
    // Its Node build brings 280 kB of decoders of its own, which would slow every start. This one uses the platform's.
    alias: { '@exodus/bytes/encoding-browser.js': resolve('node_modules/@exodus/bytes/encoding-browser.browser.js') },
  },
  ssr: { noExternal: ['fengari', 'fengari-interop', 'chipmunk', ...BUNDLED] },
  build: {
    outDir: 'dist/node',
    target: 'node20',
    ssr: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: {
        index: 'host/node/index.ts',
        cli: 'cli/main.ts',
        server: 'server/index.ts',
        'port-worker': 'cli/port/boot/worker.ts',
        'test-worker': 'cli/test/worker.ts',
        'trial-worker': 'cli/trial-worker.ts',
        'write-definitions': 'cli/types/write.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js', topLevelVar },
    },
  },
};

export default defineConfig(({ mode }) => ({
  ...(mode === 'node' ? node : browser),
  plugins: [
    fengariPlugin(),
    noticesPlugin(),
    mode === 'node' ? definitionsPlugin() : [slimPlugin(), extensionChunksPlugin()],
  ],
  logLevel: 'warn',
}));
