import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { moonstage } from '../../../support/cli.js';
import { folder } from '../../../support/files.js';
import { play } from '../../../support/game.js';
import { VM } from '../../../support/vm.js';

const LUA = fileURLToPath(new URL('lua/', import.meta.url));
const MODULES = fileURLToPath(new URL('../../../../scripts/framework/world/', import.meta.url));
const read = (path) => readFileSync(path, 'utf8');
const PROJECT = {
  'src/main.lua': 'cc.Director:getInstance():runWithScene(cc.Scene:create())',
  'src/fixture.lua': read(`${LUA}fixture.lua`),
  'src/hum.lua': 'require("moonstage.world.commands").hum = { update = function() return nil end }',
};

test.each(readdirSync(LUA).filter((name) => name !== 'fixture.lua'))(
  'the tests of %s pass as a driver, in a project that is not the demo',
  async (name) => {
    const names = [...read(LUA + name).matchAll(/^test\("(.*)"/gm)].map(([, each]) => `ok ${each}\n`);
    const run = await moonstage(['run', folder(PROJECT), '--vm', VM, '--driver', LUA + name]);
    expect(run).toEqual({ code: 0, stdout: names.join(''), stderr: '' });
  },
);

test('every world module is replaced in the middle of a walk, which goes on under the new code', async () => {
  const game = await play('', { 'src/fixture.lua': PROJECT['src/fixture.lua'] });
  await game.drive(`game = require("fixture").start()
    game.hero:push({ type = "move", map = "cellar", x = 55, y = 5 })
    driver.wait(5)`);
  for (const file of readdirSync(MODULES)) {
    const name = `moonstage.world.${file.replace('.lua', '')}`;
    game.lua(`require("${name}")`);
    const source = read(MODULES + file).replace('hero:tell("onPortal", leg.portal)', 'patched = true $&');
    expect(game.runtime.reload(name, `-- moved down\n${source}`)).toMatchObject({ ok: true, report: { pending: [] } });
  }
  await game.drive('game.settle()');
  expect(game.get('{ patched, game.hero:getPlace() }')).toEqual([true, { map: 'cellar', x: 55, y: 5 }]);
});
