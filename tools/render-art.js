// Renders each SVG of one folder as a PNG in another, at two pixels to a unit:
//   node tools/render-art.js examples/dialog/art examples/dialog/res
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';

const [from, to] = process.argv.slice(2);
if (!to) throw new Error('usage: node tools/render-art.js SVG_FOLDER PNG_FOLDER');

const vite = await createServer({
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const browser = await (await vite.ssrLoadModule('/cli/run/chromium.ts')).launchChromium();
const page = await browser.newPage({ deviceScaleFactor: 2 });
for (const name of readdirSync(from).filter((file) => file.endsWith('.svg'))) {
  await page.setContent(readFileSync(join(from, name), 'utf8'));
  await page.locator('svg').screenshot({ path: join(to, name.replace(/svg$/, 'png')), omitBackground: true });
}
await browser.close();
await vite.close();
