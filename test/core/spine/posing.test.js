import { describe, expect, test } from 'vitest';
import { playSkeleton, skeleton, SQUARE, TRIANGLE } from './skeletons.js';

const two = (first, last, curve) => [
  { time: 0, ...first, curve },
  { time: 1, ...last },
];

/** The skeleton after some seconds of its animation `a`, if it has one. */
async function posed(parts, seconds = 0) {
  const game = await playSkeleton(skeleton(parts), parts.animations ? 'hero:setAnimation(0, "a", false)' : '');
  game.update(seconds);
  return game;
}

describe('keys', () => {
  const at = async (timelines, seconds, arm = {}) => {
    const bones = [{ name: 'root' }, { name: 'arm', parent: 'root', ...arm }];
    return (await posed({ bones, animations: { a: { bones: { arm: timelines } } } }, seconds)).bone('arm');
  };

  test('offset the setup pose, but for a scale, which multiplies it', async () => {
    const timelines = {
      translate: two({}, { x: 4 }),
      scale: two({}, { x: 3 }),
      rotate: two({}, { angle: 20 }),
      shear: two({}, { y: 8 }),
    };
    const setup = { x: 10, scaleX: 2, rotation: 5, shearY: 1 };
    expect(await at(timelines, 0.5, setup)).toMatchObject({ x: 12, scaleX: 4, rotation: 15, shearY: 5 });
  });

  test('step, or follow a curve of ten straight pieces', async () => {
    const x = async (curve, seconds) => (await at({ translate: two({}, { x: 1000 }, curve) }, seconds)).x;
    // With these handles the curve is y = x * x * x, and its corners lie at the tenths.
    const cubic = [1 / 3, 0, 2 / 3, 0];
    expect([await x('stepped', 0.9), await x(cubic, 0.5), await x(cubic, 0.55)]).toEqual([0, 125, (125 + 216) / 2]);
  });

  test('turn a bone the shorter way', async () => {
    expect((await at({ rotate: two({ angle: 10 }, { angle: 330 }) }, 0.5)).rotation).toBe(-10);
  });

  test('that start late show the setup pose until then, in every loop', async () => {
    const game = await posed({
      animations: {
        a: {
          bones: {
            arm: {
              translate: [
                { time: 0.5, x: 7 },
                { time: 1, x: 7 },
              ],
            },
          },
        },
      },
    });
    game.lua('hero:setAnimation(0, "a", true):update(0.7)');
    const first = game.bone('arm').x;
    game.update(0.5);
    expect([first, game.bone('arm').x]).toEqual([7, 0]);
  });
});

describe('under a parent that is turned and stretched', () => {
  const ROOT = { name: 'root', rotation: 90, scaleX: 2, scaleY: 1 };

  test.each([
    ['3.6', {}, [116.57, 1.58, 1.58]],
    ['3.6', { transform: 'onlyTranslation' }, [45, 1, 1]],
    ['3.6', { transform: 'noScale' }, [116.57, 1, 1]],
    ['3.6', { transform: 'noRotationOrReflection' }, [63.43, 1.58, 1.58]],
    ['3.4', {}, [116.57, 1.58, 1.58]],
    ['3.4', { inheritScale: false }, [135, 1, 1]],
    ['3.4', { inheritRotation: false }, [63.43, 1.58, 1.58]],
    ['2.1', {}, [135, 2, 1]],
    ['2.1', { inheritScale: false }, [135, 1, 1]],
    ['2.1', { inheritRotation: false }, [45, 2, 1]],
  ])('a bone of %s with %j has the rotation and scales %j', async (version, flags, expected) => {
    const arm = (
      await posed({ version, bones: [ROOT, { name: 'arm', parent: 'root', x: 10, rotation: 45, ...flags }] })
    ).bone('arm');
    expect([arm.worldX, arm.worldY, arm.worldRotationX, arm.worldScaleX, arm.worldScaleY]).toEqual([
      0,
      20,
      ...expected,
    ]);
  });
});

test.for([
  ['noScale', -90],
  ['noScaleOrReflection', 90],
])('under a mirror, the y axis of a bone with %s points at %i', async ([transform, angle]) => {
  const game = await posed({
    bones: [
      { name: 'root', scaleY: -3 },
      { name: 'arm', parent: 'root', transform },
    ],
  });
  expect(game.bone('arm')).toMatchObject({ worldRotationY: angle, worldScaleY: 1 });
});

test('a flip of Spine 2 mirrors a bone and its children', async () => {
  const bones = [
    { name: 'root', rotation: 30 },
    { name: 'arm', parent: 'root', x: 10 },
  ];
  const game = await posed({
    version: '2.1.27',
    bones,
    animations: { a: { bones: { root: { flipX: [{ time: 0, x: true }] } } } },
  });
  expect(game.bone('arm')).toMatchObject({ worldX: -8.66, worldY: 5, worldRotationX: 150 });
});

describe('IK', () => {
  /** An arm of 30 and a forearm of 40. */
  const limb = (version, [x, y], ik = {}, arm = {}) =>
    posed({
      version,
      bones: [
        { name: 'root' },
        { name: 'arm', parent: 'root', length: 30, ...arm },
        { name: 'fore', parent: 'arm', x: 30, length: 40 },
        { name: 'tip', parent: 'fore', x: 40 },
        { name: 'goal', parent: 'root', x, y },
      ],
      ik: [{ name: 'reach', bones: ['arm', 'fore'], target: 'goal', ...ik }],
    });
  const placeOf = (game, name) => [game.bone(name).worldX, game.bone(name).worldY];

  test.for(['2.1', '3.4', '3.8'])('of %s puts the tip on the target, with the elbow on its side', async (version) => {
    for (const side of [1, -1]) {
      const game = await limb(version, [50, 0], { bendPositive: side > 0 });
      expect([placeOf(game, 'tip'), placeOf(game, 'fore')]).toEqual([
        [50, 0],
        [18, -24 * side],
      ]);
    }
  });

  test('reaches the target with bones that are scaled unevenly, or mirrored', async () => {
    for (const arm of [{ scaleX: 1.2, scaleY: 0.7 }, { scaleX: -1 }, { scaleY: -1.1 }]) {
      expect(placeOf(await limb('3.6', [20, 45], {}, arm), 'tip')).toEqual([20, 45]);
    }
  });

  test('points at what it cannot reach, unless it stretches; softness stops it short', async () => {
    expect(placeOf(await limb('3.8', [0, 140]), 'tip')).toEqual([0, 70]);
    expect(placeOf(await limb('3.8', [0, 140], { stretch: true }), 'tip')).toEqual([0, 140]);
    expect(placeOf(await limb('3.8', [0, 70], { softness: 8 }), 'tip')).toEqual([0, 68]);
  });

  test('of one bone turns it by its mix, and may compress it', async () => {
    expect((await limb('3.8', [0, 15], { bones: ['arm'], mix: 0.5 })).bone('arm').worldRotationX).toBe(45);
    const game = await limb('3.8', [0, 15], { bones: ['arm'], compress: true, uniform: true });
    expect(game.bone('arm')).toMatchObject({ worldScaleX: 0.5, worldScaleY: 0.5 });
  });
});

describe('a transform constraint', () => {
  const BONES = [
    { name: 'root' },
    { name: 'base', parent: 'root', x: 100 },
    { name: 'goal', parent: 'base', x: 20, rotation: 60, scaleX: 3 },
    { name: 'arm', parent: 'root', x: 10, rotation: 10 },
    { name: 'tip', parent: 'arm' },
  ];
  const HALF = { rotateMix: 0.5, translateMix: 0.5, scaleMix: 0.5 };

  test.each([
    [{}, [65, 45, 2]],
    [{ relative: true }, [70, 50, 2]],
    [{ local: true }, [15, 45, 2]],
    [{ local: true, relative: true }, [20, 50, 2]],
  ])('with %j takes a bone and its children half way', async (mode, expected) => {
    const transform = [{ name: 'copy', bones: ['arm'], target: 'goal', rotation: 20, ...HALF, ...mode }];
    const tip = (await posed({ bones: BONES, transform })).bone('tip');
    expect([tip.worldX, tip.worldRotationX, tip.worldScaleX]).toEqual(expected);
  });

  test('acts before or after IK by its order, and by its keys', async () => {
    const turned = async (order, animations) => {
      const transform = [{ name: 'copy', order, bones: ['arm'], target: 'goal' }];
      const ik = [{ name: 'aim', order: 1, bones: ['arm'], target: 'root' }];
      return Math.abs((await posed({ bones: BONES, transform, ik, animations })).bone('tip').worldRotationX);
    };
    const off = { a: { transform: { copy: [{ time: 0, rotateMix: 0 }] } } };
    expect([await turned(0), await turned(2), await turned(2, off)]).toEqual([180, 60, 180]);
  });
});

describe('a path constraint', () => {
  /** Straight up from the origin for 90, with its handles at the ends, so that its speed varies. */
  const RAIL = { type: 'path', vertexCount: 6, lengths: [90, 180], vertices: [0, -9, 0, 0, 0, 1, 0, 89, 0, 90, 0, 99] };
  const ride = (constraint, rail = {}, animations) =>
    posed(
      {
        version: '3.8',
        bones: [{ name: 'root' }, ...['arm', 'next'].map((name) => ({ name, parent: 'root', length: 10 }))],
        slots: [{ name: 'rail', bone: 'root', attachment: 'rail' }],
        skins: { default: { rail: { rail: { ...RAIL, ...rail } } } },
        path: [{ name: 'ride', bones: ['arm', 'next'], target: 'rail', ...constraint }],
        animations,
      },
      0.5,
    );
  const heights = (game) => ['arm', 'next'].map((name) => Math.round(game.bone(name).worldY));

  test.for([
    [{ position: 0.25, spacing: 5 }, [23, 38]],
    [{ positionMode: 'fixed', position: 30, spacingMode: 'fixed', spacing: 5 }, [30, 35]],
    [{ position: 0.5, spacingMode: 'percent', spacing: 0.1 }, [45, 54]],
    [{ position: -0.1, spacingMode: 'percent', spacing: 1.2 }, [-9, 99]],
    [{ position: 1, translateMix: 0.5 }, [45, 50]],
  ])('with %j lays the bones at %j, along the path', async ([constraint, expected]) => {
    const game = await ride(constraint);
    expect(heights(game).map((height, i) => Math.abs(height - expected[i]) <= 1)).toEqual([true, true]);
    expect(game.bone('next').worldRotationX).toBe(90);
  });

  test('goes by the curve without constant speed, round a closed path, and by its keys', async () => {
    expect(heights(await ride({ position: 0.25 }, { constantSpeed: false }))[0]).toBe(14);
    expect(heights(await ride({ position: 1.25 }, { closed: true, constantSpeed: false }))[0]).toBe(45);
    expect(heights(await ride({}, {}, { a: { paths: { ride: { position: two({}, { position: 1 }) } } } }))[0]).toBe(45);
  });

  test('stretches a chain to its spacing', async () => {
    const game = await ride({ rotateMode: 'chainScale', spacingMode: 'percent', spacing: 0.5 });
    expect(game.bone('arm')).toMatchObject({ worldScaleX: 4.5, worldScaleY: 1 });
  });
});

describe('a mesh', () => {
  const BONES = [{ name: 'root' }, { name: 'arm', parent: 'root', x: 20, rotation: 90 }];
  /** The second vertex is held by both bones. */
  const WEIGHTED = { ...TRIANGLE, vertices: [1, 0, 0, 0, 1, 2, 0, 10, 0, 0.75, 1, 4, 0, 0.25, 1, 1, 10, 0, 1] };
  const deform = (skin, ...vertices) => ({ deform: { [skin]: { hand: { a: two({}, { offset: 2, vertices }) } } } });

  test('follows its bones by their weights, and is deformed in the space of each', async () => {
    const parts = {
      bones: BONES,
      skins: { default: { hand: { a: WEIGHTED } } },
      animations: { a: deform('default', 8, 0, 16, 0) },
    };
    expect((await posed(parts)).corners()).toEqual([
      [0, 0],
      [12.5, 1],
      [20, 10],
    ]);
    expect((await posed(parts, 0.5)).corners()[1]).toEqual([15.5, 3]);
  });

  test('mixes from one deform to another, and to none', async () => {
    const animations = { a: deform('default', 8), b: deform('default', 0, 8), none: {} };
    const game = await posed({ skins: { default: { hand: { a: TRIANGLE } } }, animations }, 1);
    game.lua('hero:setMix("a", "b", 2):setMix("b", "none", 1):setAnimation(0, "b", false):update(1)');
    expect(game.corners()[1]).toEqual([14, 4]);
    game.lua('hero:update(1):update(0):setAnimation(0, "none", false):update(0.25)');
    expect(game.corners()[1]).toEqual([10, 6]);
    game.update(1);
    expect(game.corners()[1]).toEqual([10, 0]);
  });

  test.for([
    [true, 18],
    [false, 10],
  ])("that is linked has its own image, and its parent's deform if that is %s", async ([inherits, x]) => {
    const linked = { type: 'linkedmesh', skin: 'red', parent: 'a', path: 'c', deform: inherits };
    const game = await posed({
      skins: { blue: { hand: { a: linked } }, red: { hand: { a: TRIANGLE } } },
      animations: { a: deform('red', 8) },
    });
    game.lua('hero:setSkin("blue") hero:update(1)');
    expect([game.shown(), game.corners()[1]]).toEqual(['c', [x, 0]]);
  });
});

describe('skins', () => {
  const SLOTS = ['hand', 'hat'].map((name) => ({ name, bone: 'arm', attachment: 'x' }));
  const image = (path) => ({ x: { ...SQUARE, path } });

  test('replace what they have, and the rest stays until the slots are reset', async () => {
    const skins = {
      default: { hand: image('a') },
      red: { hand: image('b'), hat: image('c') },
      blue: { hand: image('a') },
    };
    const game = await posed({ slots: SLOTS, skins });
    const after = (code) => (game.lua(`hero:${code}`), game.shown());
    expect(['update(0)', 'setSkin("red")', 'setSkin("blue")', 'setSlotsToSetupPose()'].map(after)).toEqual([
      'a',
      'bc',
      'ac',
      'a',
    ]);
    expect([game.get('hero:setSkin("pink")'), game.get('hero:setSkin("red")')]).toEqual([false, true]);
    expect(game.warnings).toEqual([
      expect.stringContaining('res/hero.json has no skin "pink"; it has default, red, blue'),
    ]);
  });

  test('of 3.8 bring the bones and constraints that need them', async () => {
    const game = await posed({
      version: '3.8.99',
      bones: [{ name: 'root' }, { name: 'arm', parent: 'root', skin: true }, { name: 'goal', parent: 'root', y: 9 }],
      ik: [{ name: 'aim', bones: ['arm'], target: 'goal', skin: true }],
      skins: [
        { name: 'default', attachments: { hand: { a: SQUARE } } },
        { name: 'armed', bones: ['arm'] },
        { name: 'aiming', bones: ['arm'], ik: ['aim'] },
      ],
    });
    const under = (skin) => (game.lua(`hero:setSkin("${skin}")`), [game.shown(), game.bone('arm').worldRotationX]);
    expect(['default', 'armed', 'aiming'].map(under)).toEqual([
      ['', 0],
      ['a', 0],
      ['a', 90],
    ]);
  });
});

test('a script can read and move bones and attachments, in the scale that the node was made with', async () => {
  const hand = {
    a: SQUARE,
    tip: { type: 'point', x: 1, y: 2 },
    box: { type: 'boundingbox', vertexCount: 3, vertices: TRIANGLE.vertices },
  };
  const game = await posed({
    skins: { default: { hand } },
    animations: { a: { bones: { arm: { translate: two({}, {}) } } } },
  });
  game.lua(`hero:initWithJsonFile("hero.json", "hero.atlas", 2):setAnimation(0, "a", true)
    hero:setPreUpdateWorldTransformsListener(function() hero:updateBone("arm", { x = 30 }) end)
    hero:setPostUpdateWorldTransformsListener(function() seen = hero:findBone("arm").worldX end):update(0)`);
  expect(game.get('{ seen, hero:getAttachment("hand", "tip"), hero:getAttachment("hand", "box").points[2] }')).toEqual([
    30,
    { type: 'Point', x: 32, y: 4 },
    { x: 50, y: 0 },
  ]);
  expect(game.get('hero:getAttachment("hand", "a")')).toMatchObject({
    type: 'Region',
    bl: { x: 20, y: -10 },
    ur: { x: 40, y: 10 },
  });
  expect(game.get('hero:setScaleX(-2):getBoundingBox()')).toEqual({ x: 20, y: 90, width: 40, height: 20 });
  expect(game.get('{ hero:setAttachment("hand"), hero:setAttachment("hand", "z"), hero:findBone("z") }')).toEqual([
    true,
    false,
  ]);
  expect([game.shown(), game.warnings.length]).toEqual(['', 1]);
});
