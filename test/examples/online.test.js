import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { moonstage } from '../support/cli.js';
import { folder } from '../support/files.js';
import { onlineExample } from '../support/online.js';

test('two players of the online example take tiles from each other, and their 64-bit ids stay apart', async () => {
  const { root, dropped } = await onlineExample();
  const driver = folder({
    'driver.lua': `
      local driver = require "moonstage.driver"
      driver.wait()
      local scene = cc.Director:getInstance():getRunningScene()
      local rival, rivalId = require("connection").new(require "address")
      local function waitFor(text)
        local function shown()
          local lines = {}
          for i, label in ipairs(scene.standings:getChildren()) do lines[#lines + 1] = i % 2 == 1 and label:getString() or nil end
          return table.concat(lines, ", ")
        end
        while shown() ~= text do
          rival:poll(function(event) rivalId = rivalId or event.board.you end)
          driver.wait()
        end
      end
      waitFor "Tester (you): 0"
      driver.tap(60, 60)
      driver.tap(130, 60)
      waitFor "Tester (you): 2"
      rival:send({ token = "guest:月" })
      repeat rival:poll(function(event) rivalId = event.board.you end) driver.wait() until rivalId
      for index = 1, 2 do rival:send({ claim = { index = index, owner = rivalId } }) end
      waitFor "月: 2, Tester (you): 1"
      print(scene.board.you, rivalId)
      rival:send({ claim = { index = 0, owner = scene.board.you } })
      waitFor "Tester (you): 1"`,
  });
  expect(await moonstage(['run', root, '--driver', `${driver}/driver.lua`, '--frames', '1000000'])).toEqual({
    code: 0,
    stdout: '1152921504606846977\t1152921504606846978\n',
    stderr: '',
  });
  expect(dropped[0]).toBe('the claim is not valid');
});

test("the online example's server drops a client that sends no valid token, or no protobuf", async () => {
  const { port, dropped } = await onlineExample();
  for (const bytes of ['00030a0178', '00020a7f']) {
    const client = connect(port, '127.0.0.1');
    client.write(Buffer.from(bytes, 'hex'));
    await once(client.resume(), 'close');
  }
  expect(dropped).toEqual(['the token is not valid', 'premature EOF']);
});
