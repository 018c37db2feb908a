import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnQuads } from '../../support/quads.js';
import { embedded, particlePlist, PLAIN } from './particle-files.js';

/** A game with `system` from a plist of these keys, at (100, 100) in `layer`. */
async function emitting(keys = {}, setUp = '', files = {}, options = {}) {
  const game = await play(
    `layer = cc.Node:create() scene:addChild(layer)
    system = cc.ParticleSystemQuad:create("fx/a.plist") layer:addChild(system:setPosition(100, 100)) ${setUp}`,
    { 'res/fx/a.plist': particlePlist(keys), 'res/dot.png': png(2, 2), ...files },
    options,
  );
  game.step();
  /** The centre and width of each quad that the renderer is given. */
  function quads() {
    return drawnQuads(game).map(({ corners: [a, b, c] }) =>
      [(a.x + c.x) / 2, (a.y + c.y) / 2, Math.hypot(b.x - a.x, b.y - a.y)].map((value) => Math.round(value)),
    );
  }
  return { ...game, quads, count: () => game.get('system:getParticleCount()') };
}

const ONE = 'system:setEmissionRate(0):addParticles(1)';

test('particles are emitted at the rate that fills the system, and no more than it holds', async () => {
  const game = await emitting();
  game.step(30);
  expect(game.count()).toBe(5);
  game.lua('system:setEmissionRate(1000)');
  game.step(10);
  expect(game.get('{ system:getParticleCount(), system:isFull() }')).toEqual([10, true]);
});

test.each([
  ['flies at its angle and speed', { angle: 90, speed: 40 }, [100, 120, 10]],
  ['falls', { gravityx: 80, gravityy: -160 }, [110, 79, 10]],
  ['flies the other way in a file whose y runs down', { angle: 90, speed: 40, yCoordFlipped: -1 }, [100, 80, 10]],
  ['is pushed outwards', { speed: 40, radialAcceleration: 80 }, [130, 100, 10]],
  ['is pushed round, anticlockwise', { speed: 100, tangentialAcceleration: 40 }, [150, 105, 10]],
  ['grows', { finishParticleSize: 30 }, [100, 100, 20]],
  ['circles in radius mode', { emitterType: 1, maxRadius: 60, minRadius: 20, rotatePerSecond: 180 }, [100, 60, 10]],
  ['keeps its radius', { emitterType: 1, maxRadius: 60, minRadius: -1 }, [40, 100, 10]],
])('a particle %s', async (_, keys, expected) => {
  const game = await emitting(keys, ONE);
  game.step(30);
  expect(game.quads()).toEqual([expected]);
});

test.each([
  ['FREE', [100, 100, 20]],
  ['RELATIVE', [200, 250, 20]],
  ['GROUPED', [260, 250, 20]],
])('with POSITION_TYPE_%s a particle moves with what it should', async (type, expected) => {
  const game = await emitting({}, `system:setPositionType(cc.POSITION_TYPE_${type}) ${ONE}`);
  game.lua('system:setPositionX(130) layer:setPositionY(50):setScale(2)');
  expect(game.quads()).toEqual([expected]);
});

test('variance spreads particles, the same way for the same seed', async () => {
  async function spread(seed) {
    const game = await emitting({ sourcePositionVariancex: 50 }, 'system:addParticles(10)', {}, { seed });
    return game.quads().map(([x]) => x);
  }
  const places = await spread(7);
  expect(places.every((x) => x >= 50 && x <= 150) && new Set(places).size > 5).toBe(true);
  expect(await spread(7)).toEqual(places);
  expect(await spread(8)).not.toEqual(places);
});

test('stopping lets the live particles live, and resetting starts over', async () => {
  const game = await emitting();
  game.step(30);
  game.lua('system:stopSystem()');
  game.step(20);
  expect(game.get('{ system:getParticleCount(), system:isActive() }')).toEqual([5, false]);
  game.lua('system:resetSystem()');
  game.step(12);
  expect(game.count()).toBe(2);
});

test('a system pauses off stage, and goes on when it is added again, even after a cleanup', async () => {
  const game = await emitting({}, 'system:retain():removeFromParent()');
  game.step(30);
  expect(game.count()).toBe(0);
  game.lua('scene:addChild(system)');
  game.step(30);
  expect(game.count()).toBe(5);
});

test('a system removes itself when its last particle dies, and leaves nothing', async () => {
  const game = await emitting(
    { duration: 1, textureImageData: embedded(png(3, 3)) },
    'system:setLife(0.25):setEmissionRate(30):setAutoRemoveOnFinish(true)',
  );
  const { nodes } = game.runtime.stats();
  game.step(50);
  expect(game.get('tolua.isnull(system)')).toBe(false);
  game.step(30);
  expect([game.get('tolua.isnull(system)'), game.runtime.stats().nodes]).toEqual([true, nodes - 1]);
});

test('particles share a draw call with sprites, and those off screen are not submitted', async () => {
  const game = await emitting(
    {},
    `system:addParticles(10)
    for z = -1, 1, 2 do scene:addChild(cc.Sprite:create("dot.png"):setPosition(5, 5), z) end
    scene:addChild(cc.ParticleSystemQuad:create("fx/a.plist"):setPosition(-50, 0):addParticles(10))`,
  );
  expect(game.runtime.stats()).toMatchObject({ drawCalls: 1, quads: 12 });
});

test.each('Fire Fireworks Sun Galaxy Flower Meteor Spiral Explosion Smoke Snow Rain'.split(' '))(
  'the preset Particle%s shows on screen as it is made',
  async (name) => {
    const game = await play(`scene:addChild(cc.Particle${name}:create())`);
    game.step(20, 0.1);
    expect(game.runtime.stats().quads).toBeGreaterThan(5);
  },
);

test('systems under a ParticleBatchNode can take its texture, and share a draw call', async () => {
  const game = await play(
    `local batch = cc.ParticleBatchNode:create("dot.png") scene:addChild(batch)
    for _ = 1, 3 do batch:addChild(cc.ParticleSun:create():setTexture(batch:getTexture()):addParticles(5)) end
    width = batch:getChildren()[1]:getTexture():getPixelsWide()`,
    { 'res/dot.png': png(2, 2) },
  );
  game.step();
  expect({ width: game.get('width'), ...game.runtime.stats() }).toMatchObject({ width: 2, drawCalls: 1, quads: 15 });
});

test('a ParticleBatchNode keeps its texture in use until it is destroyed', async () => {
  const game = await play(`batch = cc.ParticleBatchNode:create("dot.png") scene:addChild(batch)`, {
    'res/dot.png': png(2, 2),
  });
  const staysCached = () => {
    game.step();
    game.lua('cc.Director:getInstance():getTextureCache():removeUnusedTextures()');
    return game.get('cc.Director:getInstance():getTextureCache():getTextureForKey("dot.png") ~= nil');
  };
  expect(staysCached()).toBe(true);
  game.lua('batch:removeFromParent()');
  expect(staysCached()).toBe(false);
});

test('settings read back, and a system can be made from a table', async () => {
  const game = await play(`system = cc.ParticleSystemQuad:create { maxParticles = 8, particleLifespan = 2,
    startColorRed = 1, sourcePositionx = 7 }
    system:setGravity(cc.p(1, 2)):setEmitterMode(cc.PARTICLE_MODE_RADIUS):setEndSpinVar(9):setBlendAdditive(true)`);
  expect(
    game.get(`{ system:getEmissionRate(), system:getStartColor().r, system:getPositionX(), system:getGravity().y,
      system:getEmitterMode(), system:getEndSpinVar(), system:getBlendFunc().src,
      system:setTotalParticles(20):getEmissionRate() }`),
  ).toEqual([4, 1, 7, 2, 1, 9, 770, 10]);
});

describe('the texture', () => {
  const image = png(3, 3);
  test.each([
    ['beside the plist', { textureFileName: 'spark.png' }, { 'res/fx/spark.png': image }],
    ["named by an editor's path", { textureFileName: 'C:\\art\\spark.png' }, { 'res/fx/spark.png': image }],
    ['on the search path', { textureFileName: 'art/spark.png' }, { 'res/art/spark.png': image }],
    ['embedded with gzip', { textureFileName: 'dot.png', textureImageData: embedded(image) }, {}],
    ['embedded with zlib', { textureImageData: embedded(image, deflateSync) }, {}],
    ['embedded as it is', { textureImageData: embedded(image, (bytes) => bytes).replace(/.{20}/g, '$&\n') }, {}],
    [
      'a file rather than the embedded copy',
      { textureFileName: 'spark.png', textureImageData: embedded(png(9, 9)) },
      { 'res/fx/spark.png': image },
    ],
  ])('may be %s, and is loaded once', async (_, keys, files) => {
    const game = await emitting(keys, 'twin = cc.ParticleSystemQuad:create("fx/a.plist"):retain()', files);
    expect(game.get('{ system:getTexture():getPixelsWide(), twin:getTexture() == system:getTexture() }')).toEqual([
      3,
      true,
    ]);
    expect(game.warnings).toEqual([]);
  });

  test('is a soft dot, with a warning, when the named image is missing', async () => {
    const game = await emitting({ textureFileName: 'gone.png' }, ONE);
    expect([game.quads().length, game.warnings]).toEqual([1, [expect.stringContaining('gone.png')]]);
  });
});

describe('a bad plist', () => {
  test.each([
    ['is missing', undefined, /no such file/],
    ['is not XML', 'hello', /./],
    ['is of another kind', '<plist><dict><key>frames</key><dict/></dict></plist>', /no "maxParticles"/],
    ['is too large', particlePlist({ maxParticles: 1e9 }), /from 0 to 200000 particles/],
    ['has an unknown mode', particlePlist({ emitterType: 2 }), /emitterType is 2/],
    ['has an unknown blend', particlePlist({ blendFuncSource: 5 }), /5 is not a blend factor/],
    ['has a cut image', particlePlist({ textureImageData: embedded(png(9, 9)).slice(0, 40) }), /embedded image/],
  ])('that %s gives nil, and a warning with its name and the cause', async (_, content, cause) => {
    const game = await play('', content ? { 'res/a.plist': content } : {});
    const { nodes } = game.runtime.stats();
    expect(game.get('cc.ParticleSystemQuad:create("a.plist") == nil')).toBe(true);
    expect(game.warnings).toEqual([expect.stringContaining('cannot load particles "a.plist"')]);
    expect([game.warnings[0], game.runtime.stats().nodes]).toEqual([expect.stringMatching(cause), nodes]);
  });

  test('is refused or runs within its capacity, whatever its values and wherever it is cut', async () => {
    const key = fc.constantFrom(...Object.keys(PLAIN), 'speed', 'emitterType', 'maxRadius', 'textureImageData');
    const value = fc.oneof(fc.constantFrom(0, -1, 1, 1e30, -1e30, 1e-30, '', 'x', true, [], {}), fc.nat(50));
    const cases = fc.sample(fc.tuple(fc.dictionary(key, value), fc.option(fc.nat(900), { freq: 2 })), {
      seed: 1,
      numRuns: 150,
    });
    const game = await play(
      `refused, systems = 0, {}
      for i = 0, 149 do
        local system = cc.ParticleSystemQuad:create(i .. ".plist")
        if system then scene:addChild(system) systems[#systems + 1] = system else refused = refused + 1 end
      end`,
      Object.fromEntries(
        cases.map(([keys, cut], i) => [`res/${i}.plist`, particlePlist(keys).slice(0, cut ?? undefined)]),
      ),
    );
    game.step(5, 0.1);
    game.lua('for _, each in ipairs(systems) do assert(each:getParticleCount() <= each:getTotalParticles()) end');
    expect(game.warnings.filter((each) => each.includes('load particles'))).toHaveLength(game.get('refused'));
    expect(game.get('#systems')).toBeGreaterThan(10);
  });
});
