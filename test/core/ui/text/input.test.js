import { describe, expect, test } from 'vitest';
import { constrain } from '../../../../core/ui/text/input-rules.ts';
import { playText } from '../../text/support.js';

const BOX = `box = put(ccui.EditBox:create(cc.size(200, 40), "blocks.png"))
  box:registerScriptEditBoxHandler(function(event, sender, byKey) print(event .. " " .. sender:getText() .. (byKey and "!" or "")) end) `;
const FIELD = `field = put(ccui.TextField:create("name", "blocks.ttf", 20), 0, 100)
  field:addEventListener(function(sender, event) print(event .. " " .. sender:getString()) end) `;

describe('EditBox', () => {
  test('a tap, typing and the return key give the events of Cocos in order', async () => {
    const game = await playText(BOX);
    await game.drive('driver.tap(10, 10) driver.type("你好a") driver.type("\\b") driver.type("\\n")');
    expect(game.printed).toEqual(['began ', 'changed 你好a', 'changed 你好', 'ended 你好!', 'return 你好!']);
  });

  test.each([
    ['a tap elsewhere', 'driver.tap(500, 500)'],
    ['hiding it', 'box:setVisible(false)'],
    ['disabling it', 'box:setEnabled(false)'],
  ])('%s ends the editing', async (_, act) => {
    const game = await playText(BOX);
    await game.drive(`driver.tap(10, 10) ${act} driver.wait(2) print(pcall(driver.type, "a"))`);
    expect(game.printed).toEqual(['began ', 'ended ', 'return ', expect.stringMatching(/^false.*tap one first/)]);
  });

  test.each([
    ['setMaxLength(3)', '你好a世界', '你好a'],
    ['setMaxLength(3)', 'a👨‍👩‍👧', 'a'],
    ['setInputMode(cc.EDITBOX_INPUT_MODE_NUMERIC)', '1a２.3', '123'],
    ['setInputMode(cc.EDITBOX_INPUT_MODE_NUMERIC)', '-12-35', '-1235'],
    ['setInputMode(cc.EDITBOX_INPUT_MODE_DECIMAL)', '1a.5', '1.5'],
    ['setInputMode(cc.EDITBOX_INPUT_MODE_DECIMAL)', '1.2.-3', '1.23'],
    ['setInputMode(cc.EDITBOX_INPUT_MODE_ANY)', 'a\\nb', 'a\nb'],
    ['setInputFlag(cc.EDITBOX_INPUT_FLAG_INITIAL_CAPS_ALL_CHARACTERS)', 'ab', 'AB'],
    ['setText("👍🏽x")', '\\b\\by', 'y'],
  ])('after %s, typing %s gives %j', async (setting, keys, text) => {
    const game = await playText(`${BOX} box:${setting}`);
    await game.drive(`driver.tap(10, 10) driver.type("${keys}")`);
    expect(game.get('box:getText()')).toBe(text);
  });

  test('a password is drawn masked, and the placeholder only while it is empty', async () => {
    const game = await playText(`${BOX} box:setInputFlag(cc.EDITBOX_INPUT_FLAG_PASSWORD):setPlaceHolder("secret")`);
    const shown = () => (
      game.step(),
      game
        .get('box')
        .drawList.filter((part) => part.visible && part.text)
        .map((part) => part.text)
    );
    expect(shown()).toEqual(['secret']);
    game.lua('box:setText("a你")');
    expect(shown()).toEqual(['••']);
  });

  test('a handler may rewrite the text or remove the box', async () => {
    const game = await playText(`${BOX} box:registerScriptEditBoxHandler(function(event)
      if event == "changed" then box:setText("<" .. box:getText()) elseif event == "ended" then print(box:getText()) box:removeFromParent() end
    end)`);
    await game.drive('driver.tap(10, 10) driver.type("a") driver.type("b") driver.type("\\n") driver.wait()');
    expect(game.printed).toEqual(['<<ab']);
    expect(game.runtime.stats()).toMatchObject({ nodes: 1, handlers: 0 });
  });

  test('its background may be a sprite, which is stretched to its size', async () => {
    const game = await playText(
      'box = put(ccui.EditBox:create(cc.size(200, 40), ccui.Scale9Sprite:create("blocks.png")))',
    );
    game.step();
    expect(game.runtime.stats().quads).toBe(9);
    expect(game.get('box').backgrounds.normal.boundingBox).toEqual({ x: 0, y: 0, width: 200, height: 40 });
  });
});

describe('TextField', () => {
  test('it reports attaching, inserting, deleting and detaching, and follows its text', async () => {
    const game = await playText(FIELD);
    await game.drive('driver.tap(10, 110) driver.type("abc") driver.type("\\b") driver.type("\\n")');
    expect(game.printed).toEqual(['0 ', '2 abc', '3 ab', '1 ab']);
    expect(game.get('size(field)')).toBe('20x20');
  });

  test('a length limit holds for setString, and a password is masked', async () => {
    const game = await playText(
      `${FIELD} field:setMaxLengthEnabled(true):setMaxLength(2):setString("你好世"):setPasswordEnabled(true):setPasswordStyleText("x")`,
    );
    expect(game.get('field:getString() .. field:getVirtualRenderer():getString()')).toBe('你好xx');
  });

  test('a touch size widens where it can be tapped', async () => {
    const game = await playText(`${FIELD} field:setTouchSize(cc.size(300, 60)):setTouchAreaEnabled(true)`);
    await game.drive('driver.tap(250, 150) driver.wait()');
    expect(game.printed).toEqual(['0 ']);
  });
});

test('only one field has the keyboard', async () => {
  const game = await playText(BOX + FIELD);
  await game.drive('driver.tap(10, 10) driver.type("a") field:attachWithIME() driver.type("b")');
  expect(game.printed).toEqual(['began ', 'changed a', 'ended a', 'return a', '0 ', '2 b']);
});

test('text put in the middle of a full field is cut, and the rest stays', () => {
  expect(constrain('aXYZbc', 4, { mode: 'singleLine', flag: 'none', maxLength: 4 })).toEqual({
    text: 'aXbc',
    caret: 2,
  });
});
