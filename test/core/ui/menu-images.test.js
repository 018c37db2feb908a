import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

test('one sprite can serve as several images of a menu item, and stays until the last is replaced', async () => {
  const game = await play(`
    face = cc.Sprite:create()
    item = cc.MenuItemSprite:create(face, face, face)
    scene:addChild(item)`);
  expect(game.get('{ item:getChildrenCount(), item:selected() and face:isVisible() }')).toEqual([1, true]);

  game.lua('item:setNormalImage(cc.Sprite:create()):setSelectedImage(cc.Sprite:create())');
  game.step();
  expect(game.get('face:getParent() == item')).toBe(true);
  game.lua('item:setDisabledImage(cc.Sprite:create())');
  expect(game.get('tolua.isnull(face)')).toBe(true);
});
