import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { play } from '../../support/game.js';
import { httpServer, until } from '../../support/net.js';

async function updater(site, folder = 'cc.FileUtils:getInstance():getWritablePath() .. "patch"') {
  const { url, requests } = await httpServer((request, response) => {
    response.statusCode = site[request.url] ? 200 : 404;
    response.end(site[request.url]);
  });
  const game = await play(
    `manager = cc.AssetsManager:new("${url}/p.zip", "${url}/version", ${folder}):retain()
    manager:setDelegate(function(value) percent = value end, cc.ASSETSMANAGER_PROTOCOL_PROGRESS)
    manager:setDelegate(function() result = "success" end, cc.ASSETSMANAGER_PROTOCOL_SUCCESS)
    manager:setDelegate(function(code) result = code end, cc.ASSETSMANAGER_PROTOCOL_ERROR)`,
    { 'src/rules.lua': 'return "old"' },
  );
  const update = async () => {
    game.lua('result = nil if manager:checkUpdate() then manager:update() end');
    await until(game, 'result');
    return game.get('result');
  };
  return { ...game, update, requests };
}

const zip = (name) => zipSync({ 'rules.lua': strToU8('return "new"'), [name]: strToU8('') });

test('cc.AssetsManager installs a zip once for each version', async () => {
  const game = await updater({ '/version': '2', '/p.zip': zip('art/a.txt') });
  expect(await game.update()).toBe('success');
  expect(game.get('{ percent, manager:getVersion(), (require "rules") }')).toEqual([100, '2', 'new']);
  expect(await game.update()).toBe(game.get('cc.ASSETSMANAGER_NO_NEW_VERSION'));
  game.lua('manager:deleteVersion()');
  expect(await game.update()).toBe('success');
  expect(game.requests.filter(({ url }) => url === '/p.zip')).toHaveLength(2);
});

test.each([
  ['NETWORK', undefined, undefined],
  ['UNCOMPRESS', 'not a zip', undefined],
  ['UNCOMPRESS', zip('../outside'), undefined],
  ['CREATE_FILE', zip('a'), '"/res"'],
])('a failure is told as %s, and leaves nothing behind', async (code, bytes, folder) => {
  const game = await updater({ '/version': '2', '/p.zip': bytes }, folder);
  expect(await game.update()).toBe(game.get(`cc.ASSETSMANAGER_${code}`));
  expect([game.get('manager:getVersion()'), ...game.runtime.engine.files.saves.paths()]).toEqual(['']);
});
