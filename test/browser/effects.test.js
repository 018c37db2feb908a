import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { embedded, particlePlist } from '../core/effects/particle-files.js';
import { expectColor, useBrowser } from '../support/browser.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE, YELLOW } from '../support/files.js';

const { open } = useBrowser();

const NAMES = { r: RED, g: GREEN, b: BLUE, y: YELLOW, w: WHITE, '.': BLACK };
const nameOf = (pixel) =>
  Object.keys(NAMES).find((name) => NAMES[name].every((channel, i) => Math.abs(channel - pixel[i]) < 8)) ?? '?';
/** The colours at these points, a letter each. */
const read = ({ at }, points) => points.map(([x, y]) => nameOf(at(x, y))).join('');

/** Red, green, blue and yellow quarters, clockwise from the upper right. */
const quarters = (size) => (x, y) => (x >= size / 2 ? (y < size / 2 ? RED : GREEN) : y < size / 2 ? YELLOW : BLUE);

describe('ProgressTimer', () => {
  /** In the middle of each eighth of a turn, clockwise from the top. */
  const EIGHTHS = Array.from({ length: 8 }, (_, i) => {
    const angle = ((i + 0.5) * Math.PI) / 4;
    return [Math.round(100 + 40 * Math.sin(angle)), Math.round(100 + 40 * Math.cos(angle))];
  });
  const BAR = 'setType(cc.PROGRESS_TIMER_TYPE_BAR)';
  const ACROSS = `${BAR}:setBarChangeRate(cc.p(1, 0))`;
  const SHOWN = {
    'setPercentage(0)': '........',
    'setPercentage(12.5)': 'r.......',
    'setPercentage(25)': 'rr......',
    'setPercentage(62.5)': 'rrggb...',
    'setPercentage(90)': 'rrggbby.',
    'setPercentage(100)': 'rrggbbyy',
    'setPercentage(37.5):setReverseDirection(true)': '.....byy',
    'setPercentage(12.5):setMidpoint(cc.p(0, 0))': 'r....byy',
    'setPercentage(100):setMidpoint(cc.p(1, 1))': 'rrggbbyy',
    [`setPercentage(50):${ACROSS}:setMidpoint(cc.p(0, 0))`]: '....bbyy',
    [`setPercentage(50):${ACROSS}`]: 'r..gb..y',
    [`setPercentage(50):${ACROSS}:setMidpoint(cc.p(1, 0)):setReverseDirection(true)`]: '....bbyy',
    [`setPercentage(50):${BAR}:setBarChangeRate(cc.p(0, 1)):setMidpoint(cc.p(0, 1))`]: 'rr....yy',
    'setPercentage(25):getSprite():setFlippedX(true)': 'yy......',
  };
  const timer = (sprite) =>
    `if timer then timer:removeFromParent() end
    timer = cc.ProgressTimer:create(${sprite}) scene:addChild(timer:setPosition(100, 100))`;

  test('shows the sector or the bar that its settings name', async () => {
    const game = await open('', { 'res/dial.png': png(100, 100, quarters(100)) });
    const seen = {};
    for (const setUp of Object.keys(SHOWN)) {
      await game.lua(`${timer('cc.Sprite:create("dial.png")')} timer:${setUp}`);
      seen[setUp] = read(await game.look(), EIGHTHS);
    }
    expect(seen).toEqual(SHOWN);
  });

  test('a rotated and trimmed frame gives the pixels of the loose image', async () => {
    // The art is 70 by 50, at (10, 30) from the upper left of 100 by 100. The atlas has it turned, among white.
    const art = (x, y) => (x < 0 || y < 0 || x >= 70 || y >= 50 ? undefined : quarters(60)(x, y));
    const game = await open('', {
      'res/loose.png': png(100, 100, (x, y) => art(x - 10, y - 30) ?? [0, 0, 0, 0]),
      'res/atlas.png': png(90, 90, (x, y) => art(y - 5, 54 - x) ?? WHITE),
    });
    const packed = 'cc.SpriteFrame:create("atlas.png", cc.rect(5, 5, 70, 50), true, cc.p(-5, -5), cc.size(100, 100))';
    for (const setUp of ['setPercentage(68)', `setPercentage(45):${BAR}:setMidpoint(cc.p(0, 0))`]) {
      const pictures = [];
      for (const sprite of ['cc.Sprite:create("loose.png")', `cc.Sprite:createWithSpriteFrame(${packed})`]) {
        await game.lua(`${timer(sprite)} timer:${setUp}`);
        pictures.push((await game.look()).data);
      }
      expect(pictures[0].filter((channel, i) => i % 4 < 3 && channel > 0).length).toBeGreaterThan(500);
      expect(pictures[0].filter((channel, i) => Math.abs(channel - pictures[1][i]) > 8).length).toBeLessThan(10);
    }
  });
});

test("particles show their embedded image, turn, change colour, add light and ignore their node's opacity", async () => {
  const game = await open(
    `function emit(file, x, count)
      local system = cc.ParticleSystemQuad:create(file):setPosition(x, 100):setEmissionRate(0)
      scene:addChild(system)
      return system:addParticles(count)
    end
    emit("turning.plist", 40, 1) emit("dimming.plist", 100, 1) glow = emit("glow.plist", 160, 3)`,
    {
      'res/white.png': png(2, 2),
      'res/turning.plist': particlePlist({
        startParticleSize: 40,
        rotationEnd: 180,
        textureImageData: embedded(png(40, 40, quarters(40))),
      }),
      'res/dimming.plist': particlePlist({ textureFileName: 'white.png', finishColorRed: 0, finishColorAlpha: 0 }),
      'res/glow.plist': particlePlist({
        textureFileName: 'white.png',
        blendFuncSource: 770,
        blendFuncDestination: 1,
        startColorAlpha: 0.2,
        finishColorAlpha: 0.2,
      }),
    },
  );
  await game.step(31);
  const picture = await game.look();
  // prettier-ignore
  expect(read(picture, [[50, 110], [50, 90], [30, 90], [30, 110], [65, 100]])).toBe('yrgb.');
  expectColor(picture.at(100, 100), [64, 127, 127]);
  expectColor(picture.at(160, 100), [153, 153, 153], 4);
  await game.lua('glow:setOpacity(85)');
  expectColor((await game.look()).at(160, 100), [153, 153, 153], 4);
});

test('particles, sprites and streaks of a PNG in grey and alpha are as bright as in Cocos, which does not premultiply it', async () => {
  const additive = { blendFuncSource: 770, blendFuncDestination: 1 };
  const game = await open(
    `for x, name in ipairs({ "grey", "rgba" }) do
      scene:addChild(cc.ParticleSystemQuad:create(name .. ".plist"):setPosition(50 * x, 100):setEmissionRate(0):addParticles(1))
      scene:addChild(cc.Sprite:create(name .. ".png"):setScale(10):setPosition(50 * x, 50):setBlendFunc(gl.SRC_ALPHA, gl.ONE))
    end
    streak = cc.MotionStreak:create(100, 1, 20, cc.WHITE, "grey.png"):setPosition(0, 150)
    scene:addChild(streak)
    streak:runAction(cc.MoveBy:create(0.05, cc.p(150, 0)))`,
    {
      'res/grey.png': encode({ width: 1, height: 1, channels: 2, data: Uint8Array.of(255, 128) }),
      'res/rgba.png': png(1, 1, [255, 255, 255, 128]),
      'res/grey.plist': particlePlist({ ...additive, textureFileName: 'grey.png' }),
      'res/rgba.plist': particlePlist({ ...additive, textureFileName: 'rgba.png' }),
    },
  );
  await game.step(8);
  const picture = await game.look();
  for (const y of [50, 100, 150]) expectColor(picture.at(50, y), [128, 128, 128], 2);
  for (const y of [50, 100]) expectColor(picture.at(100, y), [64, 64, 64], 2);
});

test('a MotionStreak is as wide as its stroke, and fades towards its tail', async () => {
  const game = await open(
    `local streak = cc.MotionStreak:create(1, 1, 20, cc.GREEN, "white.png"):setPosition(0, 100)
    scene:addChild(streak) streak:runAction(cc.MoveBy:create(1, cc.p(180, 0)))`,
    { 'res/white.png': png(2, 2) },
  );
  await game.step(62);
  const { at } = await game.look();
  expectColor(at(45, 108), [0, 64, 0], 3);
  expectColor(at(135, 91), [0, 191, 0], 3);
  expect([at(135, 112), at(135, 88), at(185, 100)]).toEqual([BLACK, BLACK, BLACK]);
});

test('parallax layers are drawn at their own fractions of the scroll', async () => {
  const game = await open(`parallax = cc.ParallaxNode:create() scene:addChild(parallax)
    parallax:addChild(cc.LayerColor:create(cc.c4b(255, 0, 0, 255), 10, 10), 0, cc.p(0.25, 1), cc.p(0, 0))
    parallax:addChild(cc.LayerColor:create(cc.c4b(0, 255, 0, 255), 10, 10), 0, cc.p(1.5, 1), cc.p(0, 0))`);
  await game.lua('parallax:setPositionX(100)');
  expect(
    read(
      await game.look(),
      [5, 30, 105, 155].map((x) => [x, 5]),
    ),
  ).toBe('.r.g');
});

describe('a transition from a red scene to a blue one', () => {
  const SCENES = `function filled(color)
      local made = cc.Scene:create()
      return made:addChild(cc.LayerColor:create(color))
    end
    function start(name, ...)
      director:replaceScene(cc["Transition" .. name]:create(1, filled(cc.c4b(0, 0, 255, 255)), ...))
    end`;
  async function frameOf(game, start, frames) {
    await game.lua('director:replaceScene(filled(cc.c4b(255, 0, 0, 255)))');
    await game.step();
    await game.lua(start);
    await game.step(2 + frames);
    return game.look();
  }

  test('has each scene in its place part of the way', async () => {
    // Left, right, top, bottom and centre, at a frame of sixty.
    // prettier-ignore
    const points = [[10, 105], [190, 105], [105, 190], [105, 10], [105, 105]];
    const expected = {
      'MoveInL 9': 'brrrr',
      'MoveInR 9': 'rbrrr',
      'SlideInT 9': 'rrbrr',
      'SlideInB 9': 'rrrbr',
      'RotoZoom 15': '....r',
      'RotoZoom 45': '....b',
      'JumpZoom 15': '....r',
      'JumpZoom 45': '....b',
      'ShrinkGrow 15': '....b',
      'FlipX 20': '.rrrr',
      'FlipY 40': 'bb.bb',
      'ZoomFlipX 40': '....b',
      'FadeUp 15': 'rrrbr',
      'SplitRows 20': '.rrrr',
      'ProgressRadialCW 10': 'rrbrb',
      'ProgressRadialCCW 20': 'brrrr',
      'ProgressHorizontal 15': 'brrrr',
      'ProgressVertical 15': 'rrbrr',
      'ProgressInOut 15': 'rrrrb',
      'ProgressOutIn 15': 'bbbbr',
      'PageTurn 12': 'rbrbr',
    };
    const game = await open(SCENES);
    const seen = {};
    for (const key of Object.keys(expected)) {
      const [name, frames] = key.split(' ');
      seen[key] = read(await frameOf(game, `start "${name}"`, Number(frames)), points);
    }
    expect(seen).toEqual(expected);
  });

  test('fades through its colour, or straight across', async () => {
    const game = await open(SCENES);
    const colorAt = async (start, frames) => (await frameOf(game, start, frames)).at(100, 100);
    expectColor(await colorAt('start "Fade"', 15), [128, 0, 0]);
    expectColor(await colorAt('start("Fade", cc.GREEN)', 45), [0, 128, 128]);
    expectColor(await colorAt('start "CrossFade"', 15), [191, 0, 64]);
  });

  test('starts as the old picture, upright, and ends as the new, in every style', async () => {
    const game = await open(SCENES);
    const names = await game.lua(`local names = {}
      for name, class in pairs(cc) do
        if name:find("^Transition") and rawget(class, "create") then names[#names + 1] = name:sub(11) end
      end
      return names`);
    expect(names).toHaveLength(33);
    const mark = 'director:getRunningScene():addChild(cc.LayerColor:create(cc.c4b(0, 255, 0, 255), 20, 20))';
    // prettier-ignore
    const points = [[10, 10], [190, 190], [10, 190], [100, 100]];
    for (const name of names) {
      const first = read(await frameOf(game, `${mark} start "${name}"`, -2), points);
      await game.page.evaluate(() => [0, 1].forEach((seconds) => window.runtime.step(seconds)));
      expect([name, first, read(await game.look(), points)]).toEqual([name, 'grrr', 'bbbb']);
    }
  });
});
