import { describe, expect, test } from 'vitest';
import { stage } from './stage.js';

describe('touches', () => {
  test('a tap is began and ended, and then a click', async () => {
    const game = await stage('put(watch(button("click")), 100, 100)');
    game.tap(140, 115);
    game.tap(151, 100);
    expect(game.heard()).toEqual(['began', 'ended', 'click']);
  });

  test('a press that lifts elsewhere is cancelled, and one that comes back is a click', async () => {
    const game = await stage('b = put(watch(button("click")), 100, 100)');
    game.move(100, 100, 300, 100, 1);
    expect(game.get('b:isHighlighted()')).toBe(false);
    game.touch('ended', 300, 100);
    expect(game.heard()).toEqual(['began', 'moved', 'canceled']);

    game.move(100, 100, 300, 100, 1);
    game.touch('moved', 110, 100);
    game.touch('ended', 110, 100);
    expect(game.heard().slice(-2)).toEqual(['ended', 'click']);
    expect(game.get('{ b:getTouchBeganPosition().x, b:getTouchEndPosition().x }')).toEqual([100, 110]);
  });

  test('the front widget swallows a touch unless told not to', async () => {
    const game = await stage('put(button("back"), 100, 100) front = put(button("front"), 100, 100)');
    game.tap(100, 100);
    game.lua('front:setSwallowTouches(false)');
    game.tap(100, 100);
    expect(game.heard()).toEqual(['front', 'front', 'back']);
  });

  test.each([
    'b:setEnabled(false)',
    'b:setTouchEnabled(false)',
    'b:setVisible(false)',
    'b:setScale(0)',
    'panel:setEnabled(false)',
    'panel:setVisible(false)',
    'panel:setClippingEnabled(true)',
  ])('there is no click after %s', async (change) => {
    const game = await stage(`panel = put(box(50, 50), 0, 0)
      b = put(button("click"), 100, 100, put(cc.Node:create(), 0, 0, panel))`);
    game.tap(100, 100);
    game.lua(change);
    game.tap(100, 100);
    expect(game.heard()).toEqual(['click']);
  });

  test('a turned and scaled widget is hit where it is drawn', async () => {
    const game = await stage('put(button("click"), 200, 200):setRotation(90):setScale(2)');
    game.tap(290, 200);
    game.tap(200, 290);
    expect(game.heard()).toEqual(['click']);
  });

  test('a callback may remove its own widget', async () => {
    const game = await stage(`b = put(button("click"), 100, 100)
      b:addTouchEventListener(function(_, phase) if phase == ccui.TouchEventType.ended then b:removeFromParent() end end)`);
    game.tap(100, 100);
    expect(game.heard()).toEqual(['click']);
    expect(game.get('tolua.isnull(b)')).toBe(true);
  });

  test.each(['b:removeFromParent() scene:addChild(b)', 'b:setTouchEnabled(false)'])(
    'a press ends without a click after %s',
    async (change) => {
      const game = await stage('b = put(button("click"), 100, 100):retain()');
      game.touch('began', 100, 100);
      game.lua(change);
      game.touch('ended', 100, 100);
      expect([game.heard(), game.get('b:isHighlighted()'), game.get('b:getRendererNormal():getScale()')]).toEqual([
        [],
        false,
        1,
      ]);
    },
  );

  test('a failing callback is reported, and the button works again', async () => {
    const game = await stage('put(button("click"), 100, 100):addTouchEventListener(function() error("oops") end)');
    game.tap(100, 100);
    expect(game.takeErrors()).toEqual([expect.stringContaining('oops'), expect.stringContaining('oops')]);
    expect(game.heard()).toEqual(['click']);
  });
});

describe('size', () => {
  test('an image keeps its own size until it is told to take the one that was set', async () => {
    const game = await stage(
      'image = ccui.ImageView:create("wide.png"):setAnchorPoint(0, 0):setContentSize(300, 10):retain()',
    );
    expect(game.boxOf('image')).toEqual([0, 0, 100, 40]);
    expect(game.boxOf('image:ignoreContentAdaptWithSize(false)')).toEqual([0, 0, 300, 10]);
    expect(game.boxOf('image:loadTexture("other.png")')).toEqual([0, 0, 300, 10]);
    expect(game.boxOf('image:ignoreContentAdaptWithSize(true)')).toEqual([0, 0, 60, 30]);
  });

  test("nine-slicing takes the size that is set, and ending it goes back to the image's", async () => {
    const game = await stage('b = put(button(""), 0, 0):setAnchorPoint(0, 0):setScale9Enabled(true)');
    expect(game.boxOf('b')).toEqual([0, 0, 100, 40]);
    expect(game.boxOf('b:setContentSize(200, 80)')).toEqual([0, 0, 200, 80]);
    expect(game.boxOf('b:setScale9Enabled(false)')).toEqual([0, 0, 100, 40]);
  });

  test("percentages follow the parent's size", async () => {
    const game = await stage(`panel = put(box(200, 100), 0, 0)
      child = box(1, 1):setSizeType(ccui.SizeType.percent):setSizePercent(cc.p(0.5, 0.25))
      panel:addChild(child:setPositionType(ccui.PositionType.percent):setPositionPercent(cc.p(0.1, 0.5)))`);
    expect(game.boxOf('child')).toEqual([20, 50, 100, 25]);
    game.lua('panel:setContentSize(400, 400)');
    expect(game.boxOf('child')).toEqual([40, 200, 200, 100]);
  });

  test('flipping mirrors the children about the anchor, and leaves the scale', async () => {
    const game = await stage('panel = put(box(100, 100), 200, 0):setAnchorPoint(0.25, 0):setFlippedX(true)');
    expect(game.get('{ panel:convertToWorldSpace(cc.p(0, 5)), panel:getScaleX() }')).toEqual([{ x: 225, y: 5 }, 1]);
  });
});

describe('clone', () => {
  test('it copies children and callbacks, which outlive the model', async () => {
    const game = await stage(`local model = box(100, 40):setName("row")
      put(button("click"), 50, 20, model):setName("buy"):setTitleText("Buy"):setTitleFontSize(20)
      copy = put(model:clone():clone(), 300, 300)`);
    game.tap(350, 320);
    expect(game.heard()).toEqual(['click']);
    expect(
      game.lua('local b = copy:getChildByName("buy") return { tolua.type(b), b:getTitleText(), b:getTitleFontSize() }'),
    ).toEqual(['ccui.Button', 'Buy', 20]);
  });

  test.each([
    ['ccui.ImageView:create("wide.png"):setScale9Enabled(true):setContentSize(70, 90)', 'isScale9Enabled'],
    ['ccui.LoadingBar:create("wide.png", 30)', 'getPercent'],
    ['ccui.Slider:create("wide.png", "square.png"):setPercent(30)', 'getPercent'],
    ['ccui.CheckBox:create("wide.png", "square.png"):setSelected(true)', 'isSelected'],
    ['ccui.Button:create("wide.png", "other.png"):setEnabled(false)', 'isBright'],
    ['box(80, 80):setBackGroundColorType(2):setBackGroundImage("wide.png")', 'getBackGroundColorType'],
    [
      'ccui.ScrollView:create():setContentSize(50, 50):setInnerContainerSize(cc.size(50, 99))',
      'getInnerContainerPosition',
    ],
    [
      'ccui.ListView:create():setContentSize(99, 50):addChild(button("")):addChild(button(""))',
      'getInnerContainerPosition',
    ],
    [
      'ccui.PageView:create():setContentSize(99, 50):setIndicatorEnabled(true):addPage(button(""))',
      'getCurrentPageIndex',
    ],
  ])('%s has a copy that measures and draws the same', async (create, query) => {
    const game = await stage(`widget = put(${create}, 200, 200)`);
    const observe = () => [game.boxOf('widget'), game.get(`widget:${query}()`), game.runtime.stats()];
    const model = observe();
    game.lua('local copy = widget:clone() widget:removeFromParent() widget = copy scene:addChild(copy)');
    game.step();
    expect(observe()).toEqual(model);
  });
});

test('opening and closing a panel of widgets 1,000 times leaves nothing behind', { timeout: 60_000 }, async () => {
  const game = await stage(`function open()
    local function ignore() end
    panel = put(box(400, 400), 0, 0):setBackGroundColorType(1):setBackGroundImage("wide.png")
    local list = put(ccui.ListView:create(), 0, 0, panel):setContentSize(100, 50):addEventListener(ignore)
    list:setItemModel(button("")):pushBackDefaultItem():pushBackDefaultItem():scrollToBottom(9, true)
    local radio, group = ccui.RadioButton:create("wide.png", "square.png"), ccui.RadioButtonGroup:create()
    panel:addChild(radio):addChild(group:addRadioButton(radio):addEventListener(ignore))
    panel:addChild(ccui.Slider:create("wide.png", "square.png"):addEventListener(ignore))
    local toggle = cc.MenuItemToggle:create(cc.MenuItemImage:create("wide.png"), cc.MenuItemImage:create("other.png"))
    panel:addChild(cc.Menu:create(toggle:registerScriptTapHandler(ignore)))
    local view = put(cc.TableView:create(cc.size(50, 50)), 200, 0, panel)
    view:registerScriptHandler(function() return 9 end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
    view:registerScriptHandler(function() return 50, 30 end, cc.TABLECELL_SIZE_FOR_INDEX)
    view:registerScriptHandler(function() return cc.TableViewCell:create() end, cc.TABLECELL_AT_INDEX)
    view:reloadData():reloadData()
  end`);
  const counts = () => [game.runtime.stats(), game.runtime.engine.dispatcher.listeners().length];
  const before = counts();
  for (let round = 0; round < 1000; round++) {
    game.runtime.call('open');
    game.move(50, 20, 50, 45, 1);
    game.lua('panel:removeFromParent()');
    game.touch('ended', 50, 45);
  }
  expect(counts()).toEqual(before);
});
