import { createHash, randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { serveFolder } from '../../host/update/support.js';
import { folder } from '../../support/files.js';
import { gameSite, useTabs } from '../../support/tabs.js';

const browser = useTabs('Chromium');
const MB = 2 ** 20;
const NOISE = `function noise(kilobytes)
    local t = {}
    for i = 1, 1024 * math.min(kilobytes, 128) do t[i] = string.char(math.random(33, 126)) end
    return table.concat(t):rep(math.max(1, kilobytes / 128))
  end `;

/** A page whose origin has so much room. Without `estimates` it is not told how much, as on plain http. */
async function withQuota(quotaSize, { estimates }) {
  const site = await gameSite(browser);
  const page = await site.visit();
  const session = await page.tab.page.context().newCDPSession(page.tab.page);
  const setQuota = (size) => session.send('Storage.overrideQuotaForOrigin', { origin: site.url, quotaSize: size });
  await setQuota(quotaSize);
  await page.tab.page.addInitScript(
    estimates
      ? `navigator.storage.estimate = async () => ({ quota: ${quotaSize}, usage: 0 })`
      : 'delete Navigator.prototype.storage',
  );
  await page.reload(NOISE);
  return page;
}

/** Counts the bytes that the page gives to the database, and the large files that it reads. */
const watchStorage = (page) =>
  page.run(() => {
    const seen = (window.seen = { written: 0, reads: 0 });
    const wrap = (owner, name, note) => {
      const original = owner[name];
      owner[name] = function (...args) {
        note(...args);
        return original.apply(this, args);
      };
    };
    wrap(IDBObjectStore.prototype, 'put', ({ content }) => (seen.written += content?.size ?? content?.length ?? 0));
    wrap(XMLHttpRequest.prototype, 'send', () => seen.reads++);
    wrap(Blob.prototype, 'arrayBuffer', () => seen.reads++);
  });

test('an oversized value fails alone, and the game is told', async () => {
  const page = await withQuota(3 * MB, { estimates: false });
  await page.save('defaults:setStringForKey("photo", "old")');
  await page.save(
    'defaults:setIntegerForKey("gold", 5):setStringForKey("photo", noise(8192)):setIntegerForKey("gems", 2)',
  );
  expect(await page.get('{ failures, defaults:flush(), defaults:flush() == defaults }')).toEqual([
    ['photo'],
    false,
    true,
  ]);
  expect(await page.warnings()).toEqual([`cannot save the UserDefault key "photo": the browser's storage is full`]);
  await page.save('defaults:setIntegerForKey("gold", 6)');
  const saved =
    '{ defaults:getIntegerForKey("gold"), defaults:getIntegerForKey("gems"), defaults:getStringForKey("photo") }';
  expect(await page.get(saved)).toEqual([6, 2, 'old']);
  await page.reload();
  expect(await page.get(saved)).toEqual([6, 2, 'old']);
});

test('when a log has filled the quota, small saves still work, and removing it frees the room', async () => {
  const page = await withQuota(2 * MB, { estimates: false });
  for (const kilobytes of [512, 64, 4]) {
    await page.lua('failures = {}');
    for (let i = 0; i < 200 && (await page.get('#failures')) === 0; i++)
      await page.save(`append("log", noise(${kilobytes}))`);
    expect(await page.get('failures')).toEqual(['log']);
  }
  await page.save('failures = {} slot = noise(100) write("slot", slot) defaults:setStringForKey("bag", slot)');
  const slot = await page.get('#failures == 0 and slot');
  await page.reload(NOISE);
  expect(await page.get('{ read("slot"), defaults:getStringForKey("bag") }')).toEqual([slot, slot]);
  await page.save('os.remove(root .. "log")');
  await expect
    .poll(() => page.save('failures = {} write("map", noise(512))').then(() => page.get('#failures')))
    .toBe(0);
});

test('a first write that fails leaves no file, and a rename to it keeps the old one', async () => {
  const page = await withQuota(3 * MB, { estimates: false });
  await page.save('write("slot", "old") late = io.open(root .. "late", "w")');
  await page.save(`local big = noise(4096) write("new", big) append("log", big) late:write(big) late:close()`);
  await page.save('write("copy", noise(4096)) os.remove(root .. "slot")');
  expect(await page.get('failures')).toEqual(['new', 'log', 'late', 'copy', 'slot']);
  expect(await page.get('files:listFiles(root)')).toEqual(['/.saves/./', '/.saves/../', '/.saves/slot']);
  await page.reload();
  expect(await page.get('files:listFiles(root)')).toEqual(['/.saves/./', '/.saves/../', '/.saves/slot']);
});

test('where the browser tells the room that is left, a write that does not fit fails at once', async () => {
  const page = await withQuota(3 * MB, { estimates: true });
  expect(await page.get('{ select(2, write("new", noise(2048))), read("new"), write("small", "x") }')).toEqual([
    "the browser's storage is full",
    false,
    true,
  ]);
});

test('a small write beside large saves stores only what changed, and the start reads no large file', async () => {
  const page = await (await gameSite(browser)).open();
  await page.save('local big = ("x"):rep(2 ^ 21) defaults:setStringForKey("world", big) write("log", big)');
  await page.load();
  await watchStorage(page);
  await page.boot();
  await page.save(
    'defaults:setIntegerForKey("gold", 123):flush() append("log", "line") files:getFileSize(root .. "log")',
  );
  expect(await page.run(() => window.seen)).toEqual({ written: 7, reads: 1 /* whether Blobs can be read */ });
});

test('under a policy that forbids blob:, large files still open', async () => {
  const site = await gameSite(browser);
  await (await site.open()).save('write("a", ("a"):rep(100000))');
  const page = await site.visit();
  await page.run(() => {
    const rule = { httpEquiv: 'Content-Security-Policy', content: "connect-src 'self'" };
    document.head.append(Object.assign(document.createElement('meta'), rule));
  });
  await page.boot();
  await page.save('write("b", ("b"):rep(100000))');
  expect(await page.get('read("a") .. read("b") == ("a"):rep(100000) .. ("b"):rep(100000)')).toBe(true);
});

test('UserDefault.json can be read, replaced and removed as a file', async () => {
  const page = await (await gameSite(browser)).open();
  await page.save('defaults:setIntegerForKey("gold", 5) backup = read("UserDefault.json")');
  await page.save('defaults:setIntegerForKey("gems", 1) os.remove(cc.UserDefault:getXMLFilePath())');
  expect(await page.get('{ cc.UserDefault:isXMLFileExist(), defaults:getIntegerForKey("gold") }')).toEqual([false, 0]);
  await page.save('write("UserDefault.json", backup)');
  await page.reload();
  expect(await page.get('{ defaults:getIntegerForKey("gold"), defaults:getIntegerForKey("gems") }')).toEqual([5, 0]);
});

test('the first write asks for persistent storage, once', async () => {
  const page = await (await gameSite(browser)).visit();
  await page.run('() => { window.asked = 0; navigator.storage.persist = async () => window.asked++; }');
  await page.boot();
  expect(await page.run(() => window.asked)).toBe(0);
  for (const gold of [1, 2]) await page.save(`defaults:setIntegerForKey("gold", ${gold})`);
  expect(await page.run(() => window.asked)).toBe(1);
});

test('a database that cannot be opened gives a warning, and that visit overwrites nothing', async () => {
  const page = await (await gameSite(browser)).open();
  await page.save('defaults:setIntegerForKey("gold", 500)');
  await page.load();
  await page.run('() => { indexedDB.open = () => { throw new Error("denied"); }; }');
  await page.boot('defaults:setIntegerForKey("gold", 1):flush()');
  expect(await page.warnings()).toEqual([expect.stringContaining('saves last only until the page closes (denied)')]);
  await page.reload();
  expect(await page.get('defaults:getIntegerForKey("gold")')).toBe(500);
});

const UPDATER = `manager = cc.AssetsManagerEx:create("project.manifest", root .. "patch/") manager:retain()
  director:getEventDispatcher():addEventListenerWithFixedPriority(cc.EventListenerAssetsManagerEx:create(manager, function(event)
    local codes = cc.EventAssetsManagerEx.EventCode
    outcome = ({ [codes.UPDATE_FINISHED] = "finished", [codes.UPDATE_FAILED] = "failed" })[event:getEventCode()] or outcome
  end), 1)`;

/** Runs an AssetsManagerEx update to these files, and gives its outcome and the options that boot its game again. */
async function update(page, files) {
  const host = await serveFolder(folder(files));
  const header = { packageUrl: host.url, remoteManifestUrl: `${host.url}manifest` };
  const entry = (path) => ({
    md5: createHash('sha1').update(files[path]).digest('hex'),
    compressed: path.endsWith('.zip'),
  });
  const assets = Object.fromEntries(Object.keys(files).map((path) => [path, entry(path)]));
  host.intercept = (path, response) =>
    path === 'manifest' && response.end(JSON.stringify({ ...header, version: '2', assets }));
  const options = { files: { 'res/project.manifest': JSON.stringify({ ...header, version: '1', assets: {} }) } };
  await page.reload(`${UPDATER} manager:update()`, options);
  await page.run(() => window.runtime.start());
  await expect.poll(() => page.get('outcome'), { timeout: 90_000 }).toBeDefined();
  return [await page.get('outcome'), options];
}

test('AssetsManagerEx installs 40 MB, which is on disk when it says so', async () => {
  const page = await (await gameSite(browser)).visit();
  const maps = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`map${i}.bin`, Buffer.alloc(2 * MB, 65 + i)]));
  const [outcome, options] = await update(page, {
    ...maps,
    'code.zip': zipSync({ 'hero.lua': Buffer.from('return 2') }),
  });
  await page.reload(UPDATER, options);
  expect([outcome, await page.get('manager:getLocalManifest():getVersion()')]).toEqual(['finished', '2']);
  expect(await page.get('{ dofile(root .. "patch/hero.lua"), read("patch/map19.bin") == ("T"):rep(2 ^ 21) }')).toEqual([
    2,
    true,
  ]);
});

test('an AssetsManagerEx update that does not fit fails whole', async () => {
  const page = await withQuota(5 * MB, { estimates: false });
  const [outcome, options] = await update(page, { 'a.bin': randomBytes(3 * MB), 'b.txt': 'b' });
  await page.reload(UPDATER, options);
  expect([outcome, await page.get('{ manager:getLocalManifest():getVersion(), read("patch/b.txt") }')]).toEqual([
    'failed',
    ['1', false],
  ]);
});
