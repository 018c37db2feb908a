import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const files = { 'res/a.png': png(20, 10) };

test("editing the frame of one sprite from a file leaves that file's other sprites alone", async () => {
  const game = await play(
    `first, second = cc.Sprite:create("a.png"), cc.Sprite:create("a.png")
    first:setContentSize(50, 50)
    local frame = first:getSpriteFrame()
    frame:setRect(cc.rect(0, 0, 4, 4))
    frame:setAnchorPoint(cc.p(0, 0))
    third = cc.Sprite:create("a.png")
    seen = { first:getContentSize().width, second:getSpriteFrame():getRect().width, third:getContentSize().width,
      third:getAnchorPoint().x }`,
    files,
  );
  expect(game.get('seen')).toEqual([50, 20, 20, 0.5]);
});

test('a file that is saved after a name was looked up comes first where its search path does', async () => {
  const game = await play(
    `local utils = cc.FileUtils:getInstance()
    local saved = utils:getWritablePath() .. "note.txt"
    utils:addSearchPath(utils:getWritablePath(), true)
    seen = { utils:getStringFromFile("note.txt") }
    utils:writeStringToFile("saved", saved)
    seen[2] = utils:getStringFromFile("note.txt")
    utils:removeFile(saved)
    seen[3] = utils:getStringFromFile("note.txt")`,
    { 'res/note.txt': 'shipped' },
  );
  expect(game.get('seen')).toEqual(['shipped', 'saved', 'shipped']);
});

test("a button's pressed image that is loaded last has the button's size and slicing", async () => {
  const game = await play(
    `local button = ccui.Button:create("a.png")
    button:setScale9Enabled(true)
    button:setContentSize(cc.size(90, 30))
    button:loadTexturePressed("a.png")
    local image = button:clone():getRendererClicked()
    seen = { image:getContentSize().width, image:getPositionY(), image:isScale9Enabled(), image:isVisible() }`,
    files,
  );
  expect(game.get('seen')).toEqual([90, 15, true, false]);
});

test("a button's pressed image that is loaded last takes nothing from its normal one", async () => {
  const game = await play(
    `button = ccui.Button:create("a.png"):retain()
    button:getRendererNormal():setScale9Enabled(true)
    button:loadTexturePressed("a.png")`,
    files,
  );
  expect(game.get('button:getRendererClicked():isScale9Enabled()')).toBe(false);
});
