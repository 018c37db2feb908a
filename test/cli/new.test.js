import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DevServer } from '../../cli/dev/dev-server.ts';
import { listFiles } from '../../host/node/disk.ts';
import { serveProjectDialogs } from '../../cli/dev/project-servers.ts';
import { ENGINE_FOLDER } from '../support/browser.js';
import { CLI, moonstage } from '../support/cli.js';
import { folder, writeFiles } from '../support/files.js';
import { play } from '../support/game.js';

const text = (...path) => readFileSync(join(...path), 'utf8');

test("the new game's keeper gives a coin through its own dialog server", async () => {
  const root = join(folder(), 'a new/游戏');
  expect(await moonstage(['new', root])).toMatchObject({ code: 0, stderr: '' });
  const dev = await DevServer.start({ folder: root, engineFolder: ENGINE_FOLDER });
  const dialogs = await serveProjectDialogs(dev, root);
  onTestFinished(() => dialogs.close().then(() => dev.close()));
  const game = await play('', {}, { project: dev.url });
  await game.drive(`
    local driver = require("moonstage.driver")
    driver.tap(driver.waitForText("Keeper"))
    driver.tap(driver.waitForText("Take one"))
    driver.waitForText("Coins: 1")`);
  expect(game.warnings).toEqual([]);
});

test("dev says that an edit of the dialog server's options needs a restart", async () => {
  const cwd = folder();
  await moonstage(['new', '.'], { cwd });
  const dev = spawn(process.execPath, [CLI, 'dev', '.', '--port', '0'], { cwd });
  onTestFinished(() => dev.kill() && once(dev, 'exit'));
  await once(dev.stdout, 'data');
  const saving = setInterval(() => appendFileSync(join(cwd, 'server/dialogs.config.mjs'), '\n'), 200);
  const [warning] = await once(dev.stderr, 'data').finally(() => clearInterval(saving));
  expect(String(warning)).toContain('dialogs.config.mjs has changed; start `moonstage dev` again');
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
  expect(text(root, '.moonstage/lua/reference.md').split('\n')).toEqual(
    expect.arrayContaining([
      expect.stringContaining('`driver.waitForText(text: string, frames?: integer) -> cc.Node`: Lets frames pass'),
      '  - `onCooling?: fun(id: any, seconds: number)`: Called in its place while the skill cools.',
    ]),
  );
  writeFiles(root, { '.luarc.json': 'mine' });
  expect([(await moonstage(['types', root])).code, text(root, '.luarc.json')]).toEqual([0, 'mine']);
});
