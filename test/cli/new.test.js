import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DevServer } from '../../cli/dev/dev-server.ts';
import { listFiles } from '../../host/node/disk.ts';
import { serveProjectDialogs } from '../../cli/dev/project-servers.ts';
import { ENGINE_FOLDER } from '../support/browser.js';
import { moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';
import { play } from '../support/game.js';

const text = (...path) => readFileSync(join(...path), 'utf8');

test("the new game's keeper gives a coin through its own dialog server", async () => {
  const root = join(folder(), 'a new/游戏');
  expect(await moonstage(['new', root])).toMatchObject({ code: 0, stderr: '' });
  const dev = await DevServer.start({ folder: root, engineFolder: ENGINE_FOLDER });
  const dialogs = await serveProjectDialogs(dev);
  onTestFinished(() => dialogs.close().then(() => dev.close()));
  const game = await play('', {}, { project: dev.url });
  await game.drive(`
    local driver = require("moonstage.driver")
    local function shows(node, text)
      if node.getString and node:getString() == text then return true end
      for _, child in ipairs(node:getChildren()) do
        if shows(child, text) then return true end
      end
    end
    local function await(text)
      while not shows(cc.Director:getInstance():getRunningScene(), text) do driver.wait() end
    end
    driver.tap(590, 80)
    await("Take one")
    driver.wait(30)
    driver.key(cc.KeyCode.KEY_1)
    await("Coins: 1")`);
  expect(game.warnings).toEqual([]);
});

test('no file is overwritten: a README is left, and a script in the way stops everything', async () => {
  const [cloned, begun] = [folder({ 'README.md': 'mine' }), folder({ 'src/main.lua': 'mine', tests: 'a file' })];
  const [made, refused] = await Promise.all([moonstage(['new', cloned]), moonstage(['new', begun])]);
  expect([made.code, text(cloned, 'README.md'), existsSync(join(cloned, 'src/main.lua'))]).toEqual([0, 'mine', true]);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('already has src/main.lua, tests')]);
  expect([listFiles(begun).sort(), text(begun, 'src/main.lua')]).toEqual([['src/main.lua', 'tests'], 'mine']);
});

test("types replaces the definitions, and leaves a project's own settings", async () => {
  const root = folder({ 'src/main.lua': '', '.moonstage/lua/outdated.lua': '' });
  await moonstage(['types', root]);
  expect(JSON.parse(text(root, '.luarc.json'))['workspace.library']).toEqual(['.moonstage/lua']);
  expect(existsSync(join(root, '.moonstage/lua/outdated.lua'))).toBe(false);
  expect(text(root, '.moonstage/lua/reference.md')).toMatch(/## cc\.Sprite\n[^]*UIManager:showToScene/);
  writeFiles(root, { '.luarc.json': 'mine' });
  expect([(await moonstage(['types', root])).code, text(root, '.luarc.json')]).toEqual([0, 'mine']);
});
