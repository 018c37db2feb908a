import { describe, expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const FILES = { 'res/dot.png': png(10, 10) };

describe('ParallaxNode', () => {
  const withLayer = () =>
    play(
      `camera, parallax, hills = cc.Node:create(), cc.ParallaxNode:create(), cc.Sprite:create("dot.png")
      scene:addChild(camera) camera:addChild(parallax)
      parallax:addChild(hills:setAnchorPoint(0, 0), 1, cc.p(0.25, 0), cc.p(10, 20))`,
      FILES,
    );

  test.each(['parallax', 'camera'])(
    'a child is in place once it is drawn after %s has moved, however it is asked',
    async (moved) => {
      const game = await withLayer();
      const after = (x, question) => (game.lua(`${moved}:setPosition(${x}, 40)`), game.step(), game.get(question));
      expect(after(100, '{ hills:getPosition() }')).toEqual([-65, -20]);
      expect(after(200, 'hills:convertToWorldSpace(cc.p(0, 0))')).toEqual({ x: 60, y: 20 });
      expect(after(400, 'hills:getBoundingBox().x')).toBe(-290);
    },
  );

  test('a child that is moved to another parent is left alone', async () => {
    const game = await withLayer();
    game.lua('hills:retain():removeFromParent() scene:addChild(hills:setPosition(1, 2)) parallax:setPosition(50, 50)');
    expect(game.get('{ hills:getPosition() }')).toEqual([1, 2]);
  });

  test('a child that has a parent is refused, and keeps its ratio', async () => {
    const game = await withLayer();
    expect(game.get('pcall(parallax.addChild, parallax, hills, 0, cc.p(1, 1), cc.p(0, 0))')).toBe(false);
    game.lua('parallax:setPositionX(100)');
    game.step();
    expect(game.get('hills:getPositionX()')).toBe(-65);
  });
});

describe('MotionStreak', () => {
  async function streak() {
    const game = await play(
      'streak = cc.MotionStreak:create(0.5, 5, 10, cc.RED, "dot.png") scene:addChild(streak)',
      FILES,
    );
    game.step(3);
    const visit = (...xs) => xs.forEach((x) => (game.lua(`streak:setPosition(${x}, 50)`), game.step()));
    return { ...game, visit, quads: () => game.runtime.stats().quads };
  }

  test('starts from its first position, skips places that are too close, and fades away', async () => {
    const game = await streak();
    game.visit(100, 102, 110, 120);
    expect(game.quads()).toBe(2);
    game.step(30);
    expect(game.quads()).toBe(0);
  });

  test('reset removes the trail', async () => {
    const game = await streak();
    game.visit(100, 110, 120);
    game.lua('streak:reset()');
    game.visit(300);
    expect(game.quads()).toBe(0);
  });

  test('is nil, with a warning, when its image is missing', async () => {
    const game = await play();
    expect(game.get('cc.MotionStreak:create(1, 1, 1, cc.RED, "gone.png") == nil')).toBe(true);
    expect(game.warnings).toEqual([expect.stringContaining('gone.png')]);
  });
});

describe('ProgressTimer', () => {
  async function timer() {
    const game = await play(
      'sprite = cc.Sprite:create("dot.png") timer = cc.ProgressTimer:create(sprite) scene:addChild(timer)',
      FILES,
    );
    game.step();
    return game;
  }

  test('its actions move the percentage, which stays from 0 to 100', async () => {
    const game = await timer();
    game.lua(
      'timer:runAction(cc.Sequence:create(cc.ProgressTo:create(1, 80), cc.ProgressFromTo:create(1, 0, 300):reverse()))',
    );
    const seen = [0, 0.5, 0.75, 0.5, 1].map((seconds) => (game.step(1, seconds), game.get('timer:getPercentage()')));
    expect(seen).toEqual([0, 40, 100, 75, 0].map((percent) => expect.closeTo(percent)));
  });

  test('takes the size of its sprite, shares its colour, and owns it', async () => {
    const game = await timer();
    game.lua('timer:setOpacity(9):setColor(cc.RED)');
    expect(game.get('{ timer:getContentSize().width, sprite:getOpacity(), sprite:getColor().g }')).toEqual([10, 9, 0]);
    game.lua('timer:removeFromParent()');
    expect(game.get('tolua.isnull(sprite)')).toBe(true);
  });
});
