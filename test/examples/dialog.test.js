import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';

test('with no server the dialog example still plays: every shard can be collected, and the keeper says why he is silent', async () => {
  const root = folder({
    'driver.lua': `
      local driver, rules = require "moonstage.driver", require "game.rules"
      driver.wait()
      local scene = cc.Director:getInstance():getRunningScene()
      local function walkTo(point)
        local at = scene.glade:convertToWorldSpace(point)
        driver.tap(at.x, at.y)
        while scene.goal and cc.pGetDistance(scene.hero:getPoint(), point) > 20 do driver.wait(5) end
      end
      driver.key(cc.KeyCode.KEY_RIGHT_ARROW)
      print(scene.hero:getPositionX() > rules.START.x, scene.hud.statusText:getString())
      walkTo(rules.KEEPER)
      print(scene.hud.notice:getChildren()[1]:getString())
      for _, shard in ipairs(rules.SHARDS) do walkTo(shard) end
      print(scene.hud.shards:getString())`,
  });
  expect(await moonstage(['run', 'examples/dialog', '--driver', `${root}/driver.lua`, '--frames', '3000'])).toEqual({
    code: 0,
    stdout: 'true\tConnecting…\nThe keeper sleeps until the server answers.\n7 / 7\n',
    stderr: '',
  });
});
