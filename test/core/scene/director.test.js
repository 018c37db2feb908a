import { describe, expect, test } from 'vitest';
import { play } from '../../support/game.js';

const SCENES = `log = {}
  function named(name, made)
    return (made or cc.Scene:create()):setName(name):registerScriptHandler(function(event)
      if not event:find("Transition") then log[#log + 1] = name .. " " .. event end
    end)
  end
  function heard() local all = log log = {} return all end
  named("a", scene) `;

async function started() {
  const game = await play(SCENES);
  game.step();
  game.lua('heard()');
  return { ...game, after: (chunk) => (game.lua(chunk), game.step(), game.get('heard()')) };
}

describe('the scene stack', () => {
  test('a replaced scene leaves at the next frame, is cleaned up, and dies', async () => {
    const game = await started();
    expect(game.get('director:replaceScene(named("b")):getRunningScene():getName()')).toBe('a');
    expect(game.after('')).toEqual(['a exit', 'a cleanup', 'b enter']);
    expect(game.get('tolua.isnull(scene)')).toBe(true);
  });

  test('a covered scene rests, and comes back as it was', async () => {
    const game = await started();
    game.lua('ticks = 0 scene:scheduleUpdateWithPriorityLua(function() ticks = ticks + 1 end, 0)');
    expect(game.after('director:pushScene(named("b"))')).toEqual(['a exit', 'b enter']);
    game.step(5);
    expect(game.after('director:popScene()')).toEqual(['b exit', 'b cleanup', 'a enter']);
    game.step();
    expect(game.get('ticks')).toBe(2);
  });

  test('of two replacements in one frame, only the last enters', async () => {
    const game = await started();
    expect(game.after('director:replaceScene(named("b")):replaceScene(named("c"))')).toEqual([
      'b cleanup',
      'a exit',
      'a cleanup',
      'c enter',
    ]);
    expect(game.runtime.stats().nodes).toBe(1);
  });

  test('popToRootScene cleans up every scene above the first', async () => {
    const game = await started();
    game.after('director:pushScene(named("b"))');
    game.after('director:pushScene(named("c"))');
    expect(game.after('director:popToRootScene()')).toEqual(['b cleanup', 'c exit', 'c cleanup', 'a enter']);
  });

  test.each(['popScene', 'endToLua'])('%s on the only scene ends the game', async (method) => {
    const game = await started();
    expect(game.after(`director:${method}()`)).toEqual(['a exit', 'a cleanup']);
    expect(game.runtime.ended).toBe(true);
    expect(game.runtime.stats()).toMatchObject({ nodes: 0, handlers: 0 });
  });

  test('the notification node is drawn over every scene', async () => {
    const game = await started();
    game.after('director:setNotificationNode(cc.LayerColor:create(cc.c4b(0, 0, 0, 99))):replaceScene(named("b"))');
    expect(game.runtime.stats()).toMatchObject({ quads: 1, nodes: 2 });
  });
});

describe('design resolution', () => {
  const VIEW = 'view = director:getOpenGLView() ';

  test.each([
    ['EXACT_FIT', [400, 400], [0, 0, 400, 400], [0, 0, 960, 640]],
    ['SHOW_ALL', [400, 400], [0, 0, 400, 400], [160, 0, 640, 640]],
    ['NO_BORDER', [400, 400], [0, 200 / 3, 400, 800 / 3], [0, -160, 960, 960]],
    ['FIXED_HEIGHT', [600, 400], [0, 0, 600, 400], [0, 0, 960, 640]],
    ['FIXED_WIDTH', [400, 267], [0, 0, 400, 267], [0, -0.4, 960, 640.8]],
  ])('%s fits 400x400 into 960x640', async (policy, [width, height], visible, viewport) => {
    const game = await play(`${VIEW} view:setDesignResolutionSize(400, 400, cc.ResolutionPolicy.${policy})`);
    const rect = (values) =>
      Object.fromEntries(['x', 'y', 'width', 'height'].map((key, i) => [key, expect.closeTo(values[i], 6)]));
    expect(game.get('director:getWinSize()')).toEqual({ width, height });
    expect(game.get('view:getVisibleRect()')).toEqual(rect(visible));
    expect(game.get('view:getViewPortRect()')).toEqual(rect(viewport));
  });

  test('a wrong policy is refused with the good ones', async () => {
    const game = await play(VIEW);
    expect(() => game.lua('view:setDesignResolutionSize(1, 1, 9)')).toThrow(
      "bad argument #3 to 'setDesignResolutionSize' (resolution policy expected, got 9; use 0 (exactFit), 1 (noBorder),",
    );
    expect(() => game.lua('view:setDesignResolutionSize(-1, 1, 1)')).toThrow('must be positive, not -1x1');
  });

  test.each([
    ['{"init_cfg": {"isLandscape": false, "width": 960, "height": 640}}', 640, 960],
    ['\ufeff{"init_cfg": {"isLandscape": true, "width": "480", "height": 800}}\r\n', 800, 480],
    ['{"width": 300, "height": 500}', 300, 500],
    ['{"levels": 3}', 960, 640],
  ])('config.json %s gives the frame', async (config, width, height) => {
    const game = await play(VIEW, { 'config.json': config });
    expect(game.get('{ view:getFrameSize(), director:getWinSize() }')).toEqual([
      { width, height },
      { width, height },
    ]);
    expect(game.warnings).toEqual([]);
  });

  test.each(['{"init_cfg":', '{"width": -1}'])(
    'a damaged config.json, %s, is named and passed over',
    async (config) => {
      const game = await play(VIEW, { 'config.json': config });
      expect(game.get('view:getFrameSize()')).toEqual({ width: 960, height: 640 });
      expect(game.warnings).toEqual([expect.stringContaining('config.json is ignored')]);
    },
  );
});

test('restart clears the stage, and runs the game and its modules again', async () => {
  const game = await play(
    `local name = require("counted")
    scene:registerScriptHandler(function(event) if event == "cleanup" then print(name .. " cleaned up") end end)
    scene:runAction(cc.CallFunc:create(function() print(name .. " acts") end))
    director:getEventDispatcher():addCustomEventListener("director_reset", function() print(name .. " reset") end)
    director:getScheduler():scheduleScriptFunc(function() end, 0, false)`,
    { 'src/counted.lua': 'runs = (runs or 0) + 1 return "run " .. runs' },
  );
  game.step(2);
  const before = game.runtime.stats();
  game.lua('cc.FileUtils:getInstance():setSearchPaths({}) director:pause():restart()');
  game.step(3);
  expect(game.printed).toEqual(['run 1 acts', 'run 1 cleaned up', 'run 1 reset', 'run 2 acts']);
  expect(game.runtime.stats()).toEqual(before);
});
