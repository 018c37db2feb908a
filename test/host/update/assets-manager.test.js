import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { CocosManifest } from '../../../host/update/assets-manager/manifest.ts';
import { folder, writeFiles } from '../../support/files.js';
import { play } from '../../support/game.js';
import { serveFolder } from './support.js';

const bytes = (text) => new TextEncoder().encode(text);
const md5 = (content) => createHash('md5').update(content).digest('hex');

const MAIN = `files = cc.FileUtils:getInstance()
  am = cc.AssetsManagerEx:create("project.manifest", files:getWritablePath())
  am:retain()
  local names, ENDS = {}, { [0] = 1, 1, 1, [4] = 1, [8] = 1, [9] = 1 }
  for name, code in pairs(cc.EventAssetsManagerEx.EventCode) do names[code] = name end
  director:getEventDispatcher():addEventListenerWithFixedPriority(cc.EventListenerAssetsManagerEx:create(am, function(event)
    local code = event:getEventCode()
    ended = ended or ENDS[code] or (checking and code == 3)
    if code == 5 then percent = event:getPercent() else print(names[code] .. " " .. event:getAssetId()) end
    if code == 7 or code == 2 then message = event:getMessage() end
  end), 1)
  function run(method) ended, checking = false, method == "checkUpdate" am[method](am) repeat driver.wait() until ended driver.wait(3) end
  function read(name) return files:isFileExist(name) and files:getStringFromFile(name) or "none" end`;

async function publisher() {
  const [site, data] = [folder(), folder()];
  const host = await serveFolder(site);
  const header = (version) => ({
    version,
    packageUrl: `${host.url}pkg`,
    remoteManifestUrl: `${host.url}project.manifest`,
    remoteVersionUrl: `${host.url}version.manifest`,
  });
  const manifest = (version, files) => {
    const entry = (path) => ({ md5: md5(files[path]), size: files[path].length, compressed: path.endsWith('.zip') });
    const assets = Object.fromEntries(Object.keys(files).map((path) => [path, entry(path)]));
    return `\ufeff${JSON.stringify({ ...header(version), assets, searchPaths: ['res'] })}`;
  };
  return {
    host,
    site,
    publish(version, files) {
      writeFiles(`${site}/pkg`, files);
      writeFiles(site, {
        'version.manifest': JSON.stringify(header(version)),
        'project.manifest': manifest(version, files),
      });
    },
    async boot(version = '1.0.0', files = { 'res/a.txt': 'a1', 'res/b.txt': 'b1' }, options = {}) {
      const game = await play(
        MAIN,
        { ...files, 'res/project.manifest': manifest(version, files) },
        { data, ...options },
      );
      const run = async (method) => (
        await game.drive(`run("${method}")`),
        game.printed.splice(0).map((line) => line.trim())
      );
      return { ...game, run, read: () => game.get('read("a.txt") .. " " .. read("b.txt")') };
    },
  };
}

test('a percent-encoded name is fetched and stored as the name that it stands for', async () => {
  const p = await publisher();
  p.publish('2', { 'res/big%20%E5%9B%BE.txt': 'map', 'res/100%.txt': 'all' });
  writeFiles(`${p.site}/pkg`, { 'res/big 图.txt': 'map' });
  const game = await p.boot();
  expect(await game.run('update')).toContain('UPDATE_FINISHED');
  expect(game.get('read("big 图.txt") .. read("100%.txt")')).toBe('mapall');
});

test.each([
  ['res/50% big%20map.txt', 'res/50% big map.txt', 'res/50%25%20big%20map.txt'],
  ['res/%B5%D8.txt', 'res/%B5%D8.txt', 'res/%B5%D8.txt'],
  ['res\\a+b#图.txt', 'res/a+b#图.txt', 'res/a%2Bb%23%E5%9B%BE.txt'],
])('no escape in the key %s is encoded again', (key, path, address) => {
  const manifest = CocosManifest.parse(bytes(JSON.stringify({ version: '1', assets: { [key]: {} } })), '/', 'whole');
  expect(manifest.assets.get(key)).toMatchObject({ path, address });
});

test('a manifest that lists itself, with a sum that is stale, updates', async () => {
  const p = await publisher();
  p.publish('2', { 'res/a.txt': 'a2', 'res/project.manifest': 'before' });
  writeFiles(`${p.site}/pkg`, { 'res/project.manifest': '{"version":"2"}' });
  expect(await (await p.boot()).run('update')).toContain('UPDATE_FINISHED');
  const again = await p.boot();
  expect([again.get('read("a.txt")'), await again.run('update')]).toEqual(['a2', ['ALREADY_UP_TO_DATE']]);
});

test('a zip whose names are in an unknown encoding is unpacked with a warning', async () => {
  const p = await publisher();
  const zip = Buffer.from(zipSync({ 'c.txt': bytes('c'), 'XY.txt': bytes('') })).toString('latin1');
  p.publish('2', { 'res/p.zip': Buffer.from(zip.replaceAll('XY', '\xb5\xd8'), 'latin1') });
  const game = await p.boot();
  await game.run('update');
  expect([game.get('read("c.txt")'), game.warnings]).toEqual([
    'c',
    [expect.stringContaining('res/p.zip has names that are not UTF-8')],
  ]);
});

test('it checks, downloads what changed, unpacks zips, and has the files at the next start', async () => {
  const p = await publisher();
  p.publish('1.0.10', {
    'res/a.txt': 'a2',
    'res/b.txt': 'b1',
    'res/my pack.zip': zipSync({ 'art/c.txt': bytes('c2') }),
  });
  const game = await p.boot('1.0.9');
  expect(await game.run('checkUpdate')).toEqual(['NEW_VERSION_FOUND']);
  expect(game.get('{ am:getState(), am:getRemoteManifest():getVersion(), am:getRemoteManifest():isLoaded() }')).toEqual(
    [7, '1.0.10', false],
  );
  expect((await game.run('update')).sort((a, b) => a.localeCompare(b))).toEqual([
    'ASSET_UPDATED res/a.txt',
    'ASSET_UPDATED res/my pack.zip',
    'UPDATE_FINISHED',
  ]);
  expect([game.read(), game.get('read("art/c.txt")'), game.get('percent')]).toEqual(['a2 b1', 'c2', 100]);
  expect(p.host.requests).not.toContain('pkg/res/b.txt');

  const next = await p.boot('1.0.9');
  expect([next.read(), next.get('am:getLocalManifest():getVersion()')]).toEqual(['a2 b1', '1.0.10']);
  expect(await next.run('update')).toEqual(['ALREADY_UP_TO_DATE']);
  p.publish('1.1', { 'res/a.txt': 'a2', 'res/b.txt': 'b1' });
  expect([await next.run('update'), next.get('read("art/c.txt")')]).toEqual([
    ['NEW_VERSION_FOUND', 'UPDATE_FINISHED'],
    'none',
  ]);
});

test('a failed update changes nothing, and after version 3 is published every file is version 3', async () => {
  const p = await publisher();
  p.publish('2', { 'res/a.txt': 'a2', 'res/b.txt': 'b2', 'res/c.txt': 'c' });
  writeFiles(p.site, { 'pkg/res/b.txt': '<html>' });
  const game = await p.boot();
  expect(await game.run('update')).toEqual(expect.arrayContaining(['ERROR_UPDATING res/b.txt', 'UPDATE_FAILED']));
  expect([game.read(), game.get('message')]).toEqual(['a1 b1', 'res/b.txt has the wrong MD5']);
  p.publish('3', { 'res/a.txt': 'a3', 'res/b.txt': 'b3', 'res/c.txt': 'c' });
  const next = await p.boot();
  expect(await next.run('update')).not.toContain('ASSET_UPDATED res/c.txt');
  expect([next.read(), next.get('read("c.txt")')]).toEqual(['a3 b3', 'c']);
});

test('downloadFailedAssets fetches only what failed', async () => {
  const p = await publisher();
  p.publish('2', { 'res/a.txt': 'a2', 'res/b.txt': 'b2' });
  p.host.intercept = (path, response) => path.endsWith('b.txt') && response.writeHead(404).end();
  const game = await p.boot();
  await game.run('update');
  p.host.intercept = undefined;
  expect([await game.run('downloadFailedAssets'), game.read()]).toEqual([
    ['ASSET_UPDATED res/b.txt', 'UPDATE_FINISHED'],
    'a2 b2',
  ]);
});

test('a newer bundled build beats the cached patch, and saves in the same folder stay', async () => {
  const p = await publisher();
  p.publish('2', { 'res/a.txt': 'a2', 'res/b.txt': 'b2' });
  const game = await p.boot();
  await game.run('update');
  game.lua('files:writeStringToFile("gold", files:getWritablePath() .. "save.txt")');
  const next = await p.boot('3', { 'res/a.txt': 'a3', 'res/b.txt': 'b3' });
  expect([next.read(), next.get('read(files:getWritablePath() .. "save.txt")')]).toEqual(['a3 b3', 'gold']);
});

test('whichever write fails, also for good, the next start is wholly old or wholly new', async () => {
  const p = await publisher();
  p.publish('2', { 'res/a.txt': 'a2', 'res/b.txt': 'b2' });
  const seen = new Set();
  for (let nth = 1; nth <= 9; nth++) {
    const options = { data: folder() };
    const game = await p.boot(undefined, undefined, options);
    const { saves } = game.runtime.engine.files;
    let writes = 0;
    for (const name of ['write', 'remove']) {
      const real = saves[name].bind(saves);
      vi.spyOn(saves, name).mockImplementation((...args) =>
        ++writes < nth ? real(...args) : expect.fail('disk full'),
      );
    }
    await game.run('update');
    seen.add((await p.boot(undefined, undefined, options)).read());
  }
  expect(seen).toEqual(new Set(['a1 b1', 'a2 b2']));
});

test.each([
  ['an HTML page', { 'version.manifest': '<html>', 'project.manifest': '<html>' }, 'ERROR_PARSE_MANIFEST @manifest'],
  [
    'a path that leaves the storage',
    { 'project.manifest': '{"version":"2","assets":{"../x":{}}}' },
    'ERROR_PARSE_MANIFEST @manifest',
  ],
  ['a damaged zip', { 'res/p.zip': 'no zip' }, 'ERROR_DECOMPRESS res/p.zip'],
  ['a zip that leaves the storage', { 'res/p.zip': zipSync({ '../../x': bytes('x') }) }, 'ERROR_DECOMPRESS res/p.zip'],
])('%s gives its error event, and changes nothing', async (_, files, event) => {
  const p = await publisher();
  const isAsset = 'res/p.zip' in files;
  p.publish('2', { 'res/a.txt': 'a2', ...(isAsset && files) });
  if (!isAsset) writeFiles(p.site, files);
  const game = await p.boot();
  expect([await game.run('update'), game.read()]).toEqual([expect.arrayContaining([event]), 'a1 b1']);
});

test('a missing local manifest and an absent server give their events', async () => {
  const lone = await play(MAIN);
  await lone.drive('run("update")');
  const p = await publisher();
  const events = await (await p.boot()).run('update');
  expect([lone.printed, events]).toEqual([['ERROR_NO_LOCAL_MANIFEST '], ['ERROR_DOWNLOAD_MANIFEST @manifest']]);
});

test("a game's own comparison of versions and check of files are used", async () => {
  const p = await publisher();
  p.publish('0.5', { 'res/a.txt': 'a2', 'res/b.txt': 'b2' });
  const game = await p.boot();
  game.lua(`am:setVersionCompareHandle(function(a, b) return a == b and 0 or -1 end)
    am:setVerifyCallback(function(path, asset) return read(path) == "a2" and asset.path == "res/a.txt" end)`);
  expect(await game.run('update')).toEqual(
    expect.arrayContaining(['ASSET_UPDATED res/a.txt', 'ERROR_UPDATING res/b.txt']),
  );
});
