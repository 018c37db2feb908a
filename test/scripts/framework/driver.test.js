import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

test('a driver waits for a text to show, and taps the middle of its node', async () => {
  const game = await play(`
    local group = cc.Node:create():setPosition(300, 200):setScale(2):setVisible(false)
    button = ccui.Button:create():setTitleText("购买"):setAnchorPoint(1, 1):setPosition(50, 50)
    button:addClickEventListener(function() print("bought") end)
    scene:addChild(group:addChild(button))
    scene:runAction(cc.Sequence:create(cc.DelayTime:create(0.5), cc.CallFunc:create(function() group:setVisible(true) end)))`);
  await game.drive('local found = driver.waitForText("购买") assert(found == button) driver.tap(found)');
  expect(game.printed).toEqual(['bought']);
});

test('a text that never shows is an error that lists those that do', async () => {
  const game = await play('scene:addChild(ccui.Text:create("Buy", "sans-serif", 20))');
  await game.drive('print(select(2, pcall(driver.waitForText, "buy", 3)))');
  expect(game.printed).toEqual([expect.stringContaining('the scene does not show "buy"; its texts are {"Buy"}')]);
});
