import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnQuads } from '../../support/quads.js';

const MANY = 32;
const IMAGES = { 'res/a.png': png(8, 8), 'res/b.png': png(16, 4) };

/** A table asks for its rows when it is first drawn, so `asker(act)` runs `act` then. `hook` runs `armed` in a draw. */
const SCRIPTS = `
  function asker(act)
    local view = cc.TableView:create(cc.size(9, 9))
    view:registerScriptHandler(function()
      local once = act
      act = nil
      if once then once() end
      return 0
    end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
    return view
  end
  hook = cc.GLNode:create():retain()
  hook:registerScriptDrawHandler(function()
    local once = armed
    armed = nil
    if once then once() end
  end)
  function sprite(image) return cc.Sprite:create(image or "a.png"):setPosition(50, 50) end
  function fill(node) for _ = 1, ${MANY} do node:addChild(sprite()) end return node end`;

const imagesDrawn = (game) => drawnQuads(game).map(({ texture }) => texture.replace('/res/', ''));

test.each([1, MANY])('%i sprites whose parent a script destroys in mid-draw are not drawn', async (count) => {
  const game = await play(
    `${SCRIPTS}
    parent = cc.Node:create()
    for _ = 1, ${count} do parent:addChild(sprite()) end
    scene:addChild(parent):addChild(sprite("b.png"))`,
    IMAGES,
  );
  game.step(2);
  game.lua('parent:addChild(asker(function() parent:removeFromParent() end), -1)');
  expect(imagesDrawn(game)).toEqual(['b.png']);
});

test('a sprite that outlives a cached parent destroyed in mid-draw keeps its position in the next one', async () => {
  const game = await play(
    `${SCRIPTS}
    kept = sprite():setPosition(70, 90):retain()
    holder = fill(cc.Node:create()):addChild(kept)
    fill(scene):addChild(holder)`,
    IMAGES,
  );
  game.step(2);
  game.lua('holder:addChild(asker(function() holder:removeFromParent() end)) holder:reorderChild(kept, 0)');
  game.step();
  game.lua('scene:addChild(kept)');
  game.step();
  expect(game.get('{ kept:getPosition() }')).toEqual([70, 90]);
});

const PLACES = [
  { place: 'alone', parent: 'scene', others: [] },
  { place: 'in a cache', parent: 'fill(scene)', others: Array.from({ length: MANY }, () => 'a.png') },
];

test.each(PLACES)('a sprite $place that a script behind it destroys is not drawn', async ({ parent, others }) => {
  const game = await play(`${SCRIPTS} owner = sprite("b.png") ${parent}:addChild(owner)`, IMAGES);
  game.step(2);
  game.lua('owner:addChild(asker(function() owner:removeFromParent() end), -1)');
  expect(imagesDrawn(game)).toEqual(others);
});

test.each(PLACES)('a sprite $place shows the image that the handler behind it gives it', async ({ parent, others }) => {
  const game = await play(`${SCRIPTS} owner = sprite():addChild(hook, -1) ${parent}:addChild(owner)`, IMAGES);
  game.step(2);
  game.lua('function armed() owner:setTexture("b.png") end');
  expect(imagesDrawn(game)).toEqual([...others, 'b.png']);
});

test('a cached parent that a handler empties and draws again, in mid-draw, loses no position', async () => {
  const game = await play(
    `${SCRIPTS}
    kept = sprite():setPosition(70, 90)
    holder = cc.Node:create():addChild(hook):addChild(kept)
    scene:addChild(fill(holder))`,
    IMAGES,
  );
  game.step(2);
  game.lua(`function armed()
    for i, child in ipairs(holder:getChildren()) do if i > 2 then child:removeFromParent() end end
    holder:visit()
  end`);
  game.step();
  game.lua('fill(holder)');
  game.step();
  expect(game.get('{ kept:getPosition() }')).toEqual([70, 90]);
});

test('a texture that a script lets go of in mid-draw is freed only after its batch is drawn', async () => {
  const game = await play(`${SCRIPTS} doomed = sprite() scene:addChild(doomed)`, IMAGES);
  game.step();
  game.lua(`scene:addChild(asker(function()
    doomed:removeFromParent()
    cc.SpriteFrameCache:getInstance():removeSpriteFrames()
    director:getTextureCache():removeAllTextures()
  end))`);
  const events = [];
  game.get('doomed').frame.texture.unload = () => events.push('freed');
  game.runtime.engine.renderer.backend.draw = () => events.push('drawn');
  game.step();
  expect(events).toEqual(['drawn', 'freed']);
});
