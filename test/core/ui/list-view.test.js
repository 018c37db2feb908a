import { describe, expect, test } from 'vitest';
import { stage } from './stage.js';

describe('ListView', () => {
  const LIST = `list = put(ccui.ListView:create(), 0, 0):setContentSize(200, 200):setItemsMargin(10)
    for i = 0, 19 do list:pushBackCustomItem(button("item " .. i):setTag(i)) end
    function top(index) return list:getItem(index):convertToWorldSpace(cc.p(0, 40)).y end`;

  test('items line up from the top, with margins, padding and gravity', async () => {
    const game = await stage(`${LIST} list:setPadding(20, 5, 0, 7):setGravity(ccui.ListViewGravity.centerHorizontal)`);
    expect(game.get('{ top(0), top(1), list:getInnerContainerSize().height }')).toEqual([195, 145, 1002]);
    expect(game.boxOf('list:getItem(19)')).toEqual([70, 7, 100, 40]);
    game.lua('list:setDirection(ccui.ListViewDirection.horizontal):setGravity(ccui.ListViewGravity.bottom):doLayout()');
    expect(game.boxOf('list:getItem(1)')).toEqual([130, -5, 100, 40]);
    expect(game.get('list:getInnerContainerPosition()')).toEqual({ x: 0, y: 0 });
  });

  test('it goes back to its start when its items change, as in Cocos', async () => {
    const game = await stage(`${LIST} list:jumpToItem(10, cc.p(0, 1), cc.p(0, 1))`);
    expect(game.get('top(10)')).toBe(200);
    game.lua('list:pushBackCustomItem(button(""))');
    game.step();
    expect(game.get('top(0)')).toBe(200);
  });

  test.each(['list:removeItem(1)', 'list:removeChildByTag(1)'])('%s leaves no gap', async (removal) => {
    const game = await stage(LIST);
    game.lua(removal);
    game.step();
    expect(game.get('{ #list:getItems(), list:getItem(1):getTag(), top(1) }')).toEqual([19, 2, 150]);
  });

  test('a tap selects an item, and a drag does not finish selecting', async () => {
    const game = await stage(`${LIST}
      list:addEventListener(function(_, event) note(nameOf(ccui.ListViewEventType, event), list:getCurSelectedIndex()) end)`);
    game.tap(50, 130);
    game.drag(50, 80, 50, 150);
    expect(game.heard()).toEqual([
      'ONSELECTEDITEM_START 1',
      'ONSELECTEDITEM_END 1',
      'item 1',
      'ONSELECTEDITEM_START 2',
    ]);
    expect(game.get('list:insertCustomItem(button(""), 0):getCurSelectedIndex()')).toBe(3);
  });

  test('a bad index or item is refused, and the list stays whole', async () => {
    const game = await stage(LIST);
    expect(() => game.lua('list:insertCustomItem(button(""), 21)')).toThrow(
      'cannot insert at 21 in a list of 20 items',
    );
    expect(() => game.lua('list:pushBackCustomItem(list:getItem(0))')).toThrow('already has a parent');
    expect(game.get('{ #list:removeItem(-1):removeItem(20):getItems(), list:getItem(-1) == nil }')).toEqual([20, true]);
  });

  test('a magnetic type brings an item to rest in the middle', async () => {
    const game = await stage(`${LIST} list:setMagneticType(1)`);
    game.flick(50, 50, 50, 110);
    game.step(300);
    expect(game.get('top(list:getIndex(list:getCenterItemInCurrentView()))')).toBeCloseTo(120);
    expect(game.get('list:getCenterItemInCurrentView():getTag()')).toBeGreaterThan(4);
  });
});

describe('PageView', () => {
  const PAGES = `pages = put(ccui.PageView:create(), 0, 0):setContentSize(400, 200)
    for _ = 1, 4 do pages:addPage(box(400, 200)) end
    pages:addEventListener(function(_, event) note(nameOf(ccui.PageViewEventType, event), pages:getCurrentPageIndex()) end)`;
  const rest = (game) => {
    game.step(70);
    return [game.heard(), game.get('pages:getInnerContainerPosition().x')];
  };

  test('a slow drag turns the page only past half way', async () => {
    const game = await stage(PAGES);
    game.drag(390, 100, 210, 100);
    expect(rest(game)).toEqual([[], 0]);
    game.drag(390, 100, 170, 100);
    expect(rest(game)).toEqual([['turning 1'], -400]);
  });

  test('a flick turns one page, however hard, and none past the end', async () => {
    const game = await stage(PAGES);
    game.flick(100, 100, 200, 100);
    expect(rest(game)).toEqual([[], 0]);
    game.flick(390, 100, 330, 100);
    expect(rest(game)).toEqual([['turning 1'], -400]);
    game.flick(390, 100, 10, 100, 2);
    expect(rest(game)).toEqual([['turning 2'], -800]);
  });

  test('scrollToPage and the wheel report the turn, and setCurrentPageIndex does not', async () => {
    const game = await stage(`${PAGES} pages:setCurrentPageIndex(2)`);
    expect(rest(game)).toEqual([[], -800]);
    game.lua('pages:scrollToPage(0)');
    expect(rest(game)).toEqual([['turning 0'], 0]);
    game.wheel(100, 100, 1);
    expect(rest(game)).toEqual([['turning 1'], -400]);
  });

  test('its pages follow its size', async () => {
    const game = await stage(`${PAGES} pages:setContentSize(100, 200):setCurrentPageIndex(2)`);
    expect(rest(game)).toEqual([[], -200]);
  });

  test('one that is emptied and refilled shows its first page', async () => {
    const game = await stage(PAGES);
    game.lua(`pages:setCurrentPageIndex(2):removeAllPages()
      for _ = 1, 4 do pages:addPage(ccui.Layout:create():setContentSize(pages:getContentSize())) end`);
    expect(rest(game)).toEqual([[], 0]);
  });

  test('a vertical one turns upwards', async () => {
    const game = await stage(`${PAGES} pages:setDirection(ccui.PageViewDirection.VERTICAL)`);
    game.flick(100, 50, 100, 110);
    expect(rest(game)).toEqual([['turning 1'], 0]);
  });
});
