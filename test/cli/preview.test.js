import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PreviewServer } from '../../cli/preview/preview-server.ts';
import { moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';

test('preview serves a site as it is now, to its own page alone, and nothing beside it', async () => {
  const cwd = folder({ 'src/main.lua': '', 'site-keys/private.pem': 'secret', 'private.pem': 'secret' });
  await moonstage(['build', '.', '--out', 'site'], { cwd });
  const server = await PreviewServer.start(join(cwd, 'site'), 0);
  onTestFinished(() => server.close());
  const statusOf = (path, headers) =>
    new Promise((resolve) => get(server.url, { path, headers }, (response) => resolve(response.resume().statusCode)));

  expect((await fetch(server.url)).headers.get('content-type')).toMatch(/^text\/html/);
  const cachingOf = async (path) => (await fetch(server.url + path)).headers.get('cache-control');
  const [blob] = readdirSync(join(cwd, 'site/blobs'));
  expect([await cachingOf('project.json'), await cachingOf(`blobs/${blob}`)]).toEqual([
    'no-cache',
    'max-age=31536000, immutable',
  ]);
  expect(await statusOf('/release.json')).toBe(404);
  writeFiles(cwd, { 'site/release.json': '{}' });
  expect(await statusOf('/release.json?t=1')).toBe(200);
  expect(await statusOf('/', { host: 'games.example.com' })).toBe(403);
  for (const path of ['/../private.pem', '/%2e%2e/private.pem', '/../site-keys/private.pem', '/%', '/%00']) {
    expect([path, await statusOf(path)]).toEqual([path, 404]);
  }
});

test('preview refuses a folder that is not a site', async () => {
  expect(await moonstage(['preview', '.'], { cwd: folder({ 'src/main.lua': '' }) })).toMatchObject({
    code: 1,
    stderr: 'moonstage: . is not a site; `moonstage build` writes one\n',
  });
});
