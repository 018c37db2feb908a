import { describe, expect, test } from 'vitest';
import { stage } from './stage.js';

describe('Button', () => {
  const shown = `{ b:getRendererNormal():isVisible(), b:getRendererClicked():isVisible(), b:getRendererDisabled():isVisible() }`;

  test('it shows the image of its state', async () => {
    const game = await stage('b = put(ccui.Button:create("wide.png", "other.png", "square.png"), 100, 100)');
    expect(game.get(shown)).toEqual([true, false, false]);
    game.touch('began', 100, 100);
    expect(game.get(shown)).toEqual([false, true, false]);
    game.lua('b:setEnabled(false)');
    expect(game.get(shown)).toEqual([false, false, true]);
  });

  test('with one image it scales up when pressed, and its box stays', async () => {
    const game = await stage('b = put(button(""), 100, 100):setZoomScale(0.5):setTitleText("Go")');
    game.touch('began', 100, 100);
    expect(game.get('{ b:getRendererNormal():getScale(), b:getTitleRenderer():getScale() }')).toEqual([1.5, 1.5]);
    expect(game.boxOf('b')).toEqual([50, 80, 100, 40]);
  });

  test('with no image it takes the size of its title', async () => {
    const game = await stage('b = put(ccui.Button:create(), 100, 100):setTitleText("Start"):setTitleFontSize(40)');
    expect(game.get('b:getContentSize()')).toEqual(game.get('b:getTitleLabel():getContentSize()'));
    expect(game.boxOf('b')[2]).toBeGreaterThan(60);
    expect(game.get('b:getChildrenCount()')).toBe(0);
  });

  test('a missing image is a warning, and leaves the image that was there', async () => {
    const game = await stage(
      'b = put(button(""), 50, 20):loadTextureNormal("absent.png"):loadTexturePressed("gone", 1)',
    );
    expect(game.warnings).toEqual([expect.stringContaining('absent.png'), expect.stringContaining('"gone"')]);
    expect(game.get('b:getNormalFile()')).toEqual({ file: 'wide.png', type: 0 });
    expect(() => game.lua('b:loadTextureNormal("wide.png", 2)')).toThrow('use 0 (file), 1 (frame)');
  });
});

describe('Scale9Sprite', () => {
  test('both names make one, whose middle third stretches by default', async () => {
    const game = await stage(
      's = put(cc.Scale9Sprite:create("other.png"), 200, 200):setPreferredSize(cc.size(300, 90))',
    );
    expect(game.get('s:getCapInsets()')).toEqual({ x: 20, y: 10, width: 20, height: 10 });
    expect(game.get('s:setInsetLeft(5):getCapInsets()')).toEqual({ x: 5, y: 10, width: 35, height: 10 });
    expect(game.get('tolua.iskindof(s, "ccui.Scale9Sprite")')).toBe(true);
    expect(game.runtime.stats()).toMatchObject({ drawCalls: 1, quads: 9 });
    expect(game.get('ccui.Scale9Sprite:create("absent.png")')).toBeUndefined();
  });
});

describe('check buttons', () => {
  test('a click toggles a check box and calls back; setSelected does not', async () => {
    const game = await stage(`check = put(ccui.CheckBox:create("wide.png", "square.png"), 100, 100)
      check:addEventListener(function(sender, event) note(nameOf(ccui.CheckBoxEventType, event), tostring(sender:isSelected())) end)`);
    game.tap(100, 100);
    game.tap(100, 100);
    game.drag(100, 100, 400, 100);
    game.lua('check:setSelected(true)');
    expect(game.heard()).toEqual(['selected true', 'unselected false']);
  });

  test('a group keeps one radio button selected', async () => {
    const game = await stage(`group = put(ccui.RadioButtonGroup:create(), 0, 0)
      group:addEventListener(function(_, index) note("group", index) end)
      for i = 0, 2 do
        local radio = put(ccui.RadioButton:create("wide.png", "square.png"), 100, 100 + 100 * i)
        group:addRadioButton(radio:addEventListener(function(_, event) note(i, nameOf(ccui.RadioButtonEventType, event)) end))
      end`);
    game.tap(100, 300);
    game.tap(100, 300);
    expect(game.heard()).toEqual(['2 selected', '0 unselected', 'group 2']);
    expect(game.get('group:removeRadioButton(group:getRadioButtonByIndex(2)):getSelectedButtonIndex()')).toBe(0);
    expect(() => game.lua('group:setSelectedButton(5)')).toThrow('the group has 2 buttons, and none at 5');
  });
});

describe('bars', () => {
  test('a slider follows the finger, also off its bar, within its range', async () => {
    const game = await stage(`slider = put(ccui.Slider:create("wide.png", "square.png"), 100, 100):setMaxPercent(10)
      slider:addEventListener(function(_, event) note(nameOf(ccui.SliderEventType, event), slider:getPercent()) end)`);
    game.move(80, 100, 500, 400, 1);
    game.touch('ended', 500, 400);
    expect(game.heard()).toEqual(['percentChanged 3', 'slideBallDown 3', 'percentChanged 10', 'slideBallUp 10']);
    expect(game.get('slider:getSlidBallRenderer():getPositionX()')).toBe(100);
  });

  test("a loading bar's percentage stays from 0 to 100, and an empty bar draws nothing", async () => {
    const game = await stage('bar = put(ccui.LoadingBar:create("wide.png"), 100, 100)');
    expect(game.runtime.stats().quads).toBe(0);
    expect([250, -3, '0/0', 12.5].map((to) => game.get(`bar:setPercent(${to}):getPercent()`))).toEqual([
      100, 0, 0, 12.5,
    ]);
  });
});

describe('Menu', () => {
  const MENU = `function item(tag)
      return cc.MenuItemImage:create("wide.png", "other.png"):setTag(tag)
        :registerScriptTapHandler(function(given, sender) note(given, sender:getTag()) end)
    end
    a, b = item(1), item(2)
    menu = cc.Menu:create(a, b, nil):alignItemsVerticallyWithPadding(20)
    scene:addChild(menu)`;

  test('items line up around the middle of the screen, and a tap gives the tag and the item', async () => {
    const game = await stage(MENU);
    game.tap(480, 350);
    game.tap(480, 320);
    game.tap(480, 290);
    expect(game.heard()).toEqual(['1 1', '2 2']);
    expect(game.get('{ menu:alignItemsHorizontally() and a:getPositionX(), b:getPositionX() }')).toEqual([-52.5, 52.5]);
    expect(game.get('{ menu:alignItemsInColumns(2) and a:getPositionX(), b:getPositionX() }')).toEqual([-160, 160]);
    expect(() => game.lua('menu:alignItemsInRows(1)')).toThrow("groups of 1 cannot hold the menu's 2 items");
  });

  test('the selection follows the finger, and the last item is chosen', async () => {
    const game = await stage(MENU);
    game.move(480, 350, 480, 290);
    expect(game.get('{ a:getSelectedImage():isVisible(), b:getSelectedImage():isVisible() }')).toEqual([false, true]);
    game.touch('ended', 480, 290);
    expect(game.heard()).toEqual(['2 2']);
  });

  test.each(['a:setEnabled(false)', 'a:removeFromParent()', 'menu:removeFromParent()'])(
    'a held item is not chosen after %s',
    async (change) => {
      const game = await stage(MENU);
      game.touch('began', 480, 350);
      game.lua(change);
      game.touch('ended', 480, 350);
      expect(game.heard()).toEqual([]);
    },
  );

  test('a text item scales up under a finger, returns to its scale, and follows its text', async () => {
    const game = await stage(`cc.MenuItemFont:setFontSize(20)
      item = cc.MenuItemFont:create("Play"):setScale(2) scene:addChild(cc.Menu:create(item))`);
    game.touch('began', 480, 320);
    game.step(10);
    expect(game.get('item:getScale()')).toBe(2.4);
    game.touch('ended', 480, 320);
    expect(game.get('{ item:getScale(), item:getFontSizeObj() }')).toEqual([2, 20]);
    const [, , width] = game.boxOf('item');
    expect(game.boxOf('item:setString("Play again")')[2]).toBeGreaterThan(2 * width);
  });

  test('a toggle goes round its items', async () => {
    const game = await stage(`toggle = cc.MenuItemToggle:create(cc.MenuItemImage:create("wide.png"))
      toggle:addSubItem(cc.MenuItemAtlasFont:create("01", "wide.png", 10, 40, string.byte("0")))
      toggle:registerScriptTapHandler(function() note(toggle:getSelectedIndex(), toggle:getContentSize().width) end)
      scene:addChild(cc.Menu:create(toggle))`);
    game.tap(480, 320);
    game.tap(480, 320);
    expect(game.heard()).toEqual(['1 20', '0 100']);
    expect(() => game.lua('toggle:setSelectedIndex(2)')).toThrow('the toggle has 2 items, and none at 2');
  });
});
