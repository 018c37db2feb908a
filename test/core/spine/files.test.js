import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAtlas } from '../../../core/spine/read/atlas.ts';
import { readSkeleton } from '../../../core/spine/read/skeleton-file.ts';
import { play } from '../../support/game.js';
import { drawnTriangles } from '../../support/quads.js';
import { binaryOf } from './binary.js';
import { ATLAS, atlasOf, CREATE, filesOf, playSkeleton, skeleton, slide, SQUARE, TRIANGLE } from './skeletons.js';

const keys = (first, last, curve) => [
  { time: 0, ...first, curve },
  { time: 1, ...last },
];
const WEIGHTED = { ...TRIANGLE, vertices: [1, 1, 0, 0, 1, 2, 1, 8, 0, 0.5, 2, 4, 4, 0.5, 1, 2, 0, 8, 1] };

/** All that a version has, in numbers that a float holds exactly. */
function everything(version) {
  const since = (first, parts) => (version >= first ? parts : {});
  const only = (first, ...items) => (version >= first ? items : []);
  const moves = {
    translate: keys({ x: 0, y: 2 }, { x: 8, y: 4 }, [0.25, 0, 0.75, 1]),
    scale: keys({ x: 1, y: 1 }, { x: 2, y: 3 }),
  };
  return skeleton({
    version,
    bones: [
      { name: 'root', scaleX: 2 },
      { name: 'arm', parent: 'root', x: 3, y: 4, rotation: 30, length: 20, ...since('3', { shearY: 5 }) },
      {
        name: '手',
        parent: 'arm',
        x: 20,
        length: 10,
        ...(version < '3.5' ? { inheritScale: false } : { transform: 'noScale' }),
      },
      { name: 'goal', parent: 'root', x: 12, y: 9, flipY: version < '3' },
    ],
    slots: [
      {
        name: 'hand',
        bone: 'arm',
        attachment: 'a',
        color: 'ff804020',
        blend: 'additive',
        ...since('3.6', { dark: '102030' }),
      },
      { name: 'cloak', bone: 'goal', attachment: 'c' },
      { name: 'rail', bone: 'root', attachment: 'rail' },
    ],
    ik: [
      {
        name: 'reach',
        bones: ['arm', '手'],
        target: 'goal',
        mix: 0.5,
        bendPositive: false,
        ...since('3.7', { stretch: true }),
      },
    ],
    transform: only('3', {
      name: 'copy',
      order: 1,
      bones: ['goal'],
      target: 'arm',
      x: 2,
      rotateMix: 0.25,
      ...since('3.6', { local: true }),
    }),
    path: only('3', {
      name: 'ride',
      order: 2,
      bones: ['手'],
      target: 'rail',
      spacing: 2,
      position: 0.25,
      rotateMode: 'chain',
    }),
    skins: {
      default: {
        hand: { a: { ...SQUARE, x: 1, rotation: 10, scaleY: 2 }, other: { ...TRIANGLE, name: 'b', color: '10203040' } },
        cloak: { c: WEIGHTED },
        rail: {
          box: { type: 'boundingbox', vertexCount: 3, vertices: TRIANGLE.vertices },
          ...since('3', {
            rail: {
              type: 'path',
              vertexCount: 6,
              lengths: [30, 60],
              vertices: [0, 0, 1, 0, 9, 5, 20, 5, 30, 0, 31, 0],
            },
          }),
          ...since('3.6', {
            tip: { type: 'point', x: 1, y: 2 },
            clip: { type: 'clipping', end: 'rail', vertexCount: 3, vertices: TRIANGLE.vertices },
          }),
        },
      },
      blue: { cloak: { c: version < '3' ? { ...SQUARE, path: 'b' } : { type: 'linkedmesh', parent: 'c', path: 'b' } } },
    },
    events: { step: { int: -3, float: 0.5, string: 'left' }, shout: { audio: 'shout.ogg' } },
    animations: {
      walk: {
        slots: {
          hand: {
            attachment: keys({ name: 'other' }, { name: null }),
            ...(version < '3.6'
              ? { color: keys({ color: 'ffffffff' }, { color: '00ff0080' }) }
              : { twoColor: keys({ light: 'ffffffff', dark: '000000' }, { light: '00ff0080', dark: '405060' }) }),
          },
        },
        bones: {
          arm: { rotate: keys({ angle: 0 }, { angle: 350 }, 'stepped'), ...moves },
          goal:
            version < '3'
              ? { flipX: keys({ x: true }, { x: false }) }
              : { shear: keys({ x: 1, y: 2 }, { x: 3, y: 4 }) },
        },
        ik: { reach: keys({ mix: 1, ...since('3.8', { softness: 4 }) }, { mix: 0, bendPositive: false }) },
        ...since('3', {
          transform: { copy: keys({ scaleMix: 0.5 }, {}) },
          paths: { ride: { position: keys({ position: 0 }, { position: 1 }), mix: keys({ rotateMix: 0 }, {}) } },
        }),
        deform: { default: { cloak: { c: keys({}, { offset: 2, vertices: [1, 2, 3] }) } } },
        drawOrder: [{ time: 0.5, offsets: [{ slot: 'cloak', offset: -1 }] }, { time: 1 }],
        events: [
          { time: 0.25, name: 'step', string: 'right' },
          { time: 0.5, name: 'shout', int: 300 },
        ],
      },
    },
  });
}

const VERSIONS = ['2.1.27', '3.4.02', '3.5.51', '3.6.53', '3.7.94', '3.8.99'];
const bytesOf = (json) => Buffer.from(JSON.stringify(json));
/** Before 3.5 a binary file has no order, and a JSON file's is not used. */
const read = (bytes) => {
  const data = readSkeleton(bytes);
  return { ...data, constraints: data.constraints.map((constraint) => ({ ...constraint, order: 0 })) };
};

test.for(VERSIONS)(
  'a binary file of %s reads as its JSON does, with the data for the editor and without',
  (version) => {
    const json = everything(version);
    expect(read(binaryOf(json, version))).toEqual(read(bytesOf(json)));
    expect(read(binaryOf(json, version, true))).toEqual(read(bytesOf(json)));
  },
);

test('any creator takes either format, whatever the file is called', async () => {
  const game = await playSkeleton(binaryOf(skeleton({ animations: { run: slide(5, 5) } }), '3.8.99'));
  const creators = ['create', 'createWithJsonFile', 'createWithBinaryFile'];
  const xs = creators.map((name) =>
    game.get(
      `sp.SkeletonAnimation:${name}("hero.json", "hero.atlas", 3):setAnimation(0, "run", true):update(0):findBone("arm").worldX`,
    ),
  );
  expect(xs).toEqual([15, 15, 15]);
});

test('the JSON of 3.8 has lists of skins, curves as fields, and leaves out what is zero', () => {
  const [old, recent] = [
    { time: 0, x: 1, y: 1, curve: [0.25, 0, 1, 0.5] },
    { curve: 0.25, c4: 0.5 },
  ].map((key) => ({
    version: '3.8.99',
    animations: { grow: { bones: { arm: { scale: [key, { time: 1, x: 2, y: 1 }] } } } },
  }));
  const skins = [{ name: 'default', attachments: skeleton().skins.default }];
  expect(read(bytesOf(skeleton({ ...recent, skins })))).toEqual(read(bytesOf(skeleton(old))));
});

test('the JSON of 1.9 has other names for weighted meshes, deforms, draw orders and adding', () => {
  const { deform, drawOrder } = everything('2.1').animations.walk;
  const parts = (type, blend, animation) => ({
    ...everything('1.9.15'),
    slots: everything('1.9').slots.map((slot) => ({ ...slot, blend: undefined, ...blend })),
    skins: { default: { cloak: { c: { ...WEIGHTED, type } } } },
    animations: { walk: animation },
  });
  expect(read(bytesOf(parts('skinnedmesh', { additive: true }, { ffd: deform, draworder: drawOrder })))).toEqual(
    read(bytesOf(parts('mesh', { blend: 'additive' }, { deform, drawOrder }))),
  );
});

test('files read alike with a byte order mark, in UTF-16, and with the line ends of Windows', () => {
  const text = JSON.stringify(everything('3.6.53'), undefined, 1);
  for (const encoding of ['utf8', 'utf16le']) {
    const saved = (content) => Buffer.from(`\uFEFF${content.replaceAll('\n', ' \r\n')}\r\n`, encoding);
    expect(read(saved(text))).toEqual(read(Buffer.from(text)));
    expect(readAtlas(saved(ATLAS))).toEqual(readAtlas(Buffer.from(ATLAS)));
  }
});

describe('a bad file gives nil, and a warning that names it and the cause', () => {
  const animated = (walk) => skeleton({ animations: { walk } });
  const showing = (a) => skeleton({ skins: { default: { hand: { a } } } });
  const binary = binaryOf(skeleton(), '3.6.53');
  const withBoneCount = (...count) => Uint8Array.from([...binary.subarray(0, 44), ...count, ...binary.subarray(45)]);
  const manyBones = Array.from({ length: 10_001 }, (_, i) => ({ name: `${i}` }));

  test.for([
    ['it is damaged or truncated', JSON.stringify(skeleton()).slice(0, 90)],
    ["it is neither JSON nor Spine's binary format", ''],
    ['it is not a Spine skeleton: it has no bones', { name: 'shop' }],
    ['exported by Spine 4.1.24, and the newest version that can be read is 3.8', skeleton({ version: '4.1.24' })],
    ['exported by Spine 4.2.11, and', Buffer.from('\x01\x02\x03\x04\x05\x06\x07\x08\x074.2.11\0\0\0\0')],
    ['it is a binary file of Spine 3.1.07, and only those of 2.1 and 3.4 to 3.8', binaryOf(skeleton(), '3.1.07')],
    ['it is truncated', binary.subarray(0, 60)],
    ['at byte 49 it counts 2147483647 items', withBoneCount(255, 255, 255, 255, 7)],
    ['more follows its last animation', Uint8Array.of(...binary, 0)],
    ['it has more than the limit of 10000 bones', skeleton({ bones: manyBones })],
    ['bones[0].x should be a number, and is "far"', skeleton({ bones: [{ name: 'arm', x: 'far' }] })],
    ['there is no bone "hip"', skeleton({ bones: [{ name: 'arm', parent: 'hip' }] })],
    [
      'the attachment "a" of the slot "hand": a triangle uses vertex 3, and there are 3',
      showing({ ...TRIANGLE, triangles: [0, 1, 3] }),
    ],
    ['it is weighted to bone 2, and there are 2 bones', showing(WEIGHTED)],
    ['the mesh "a" is linked to "z", which is not a mesh of its slot', showing({ type: 'linkedmesh', parent: 'z' })],
    ['the animation "walk": there is no bone "leg"', animated(slide(0, 1, 1, 'leg'))],
    [
      'its draw order at 0 seconds is not an order',
      animated({ drawOrder: [{ offsets: [{ slot: 'hand', offset: 1 }] }] }),
    ],
    ['res/hero.atlas has no region "b"', skeleton(), atlasOf({ a: {} })],
    [
      'has no region "副"; save both files as UTF-8',
      showing({ path: '副' }),
      Buffer.from(atlasOf({ '\xb8\xb1': {} }), 'latin1'),
    ],
    [
      'cannot be told apart; save the file as UTF-8',
      skeleton(),
      Buffer.from(atlasOf({ '\xb8\xb1': {}, '\xb1\xbe': {} }), 'latin1'),
    ],
    ['its atlas "res/hero.atlas": line 7: the region "a" has "xy: 3"', skeleton(), atlasOf({ a: { xy: 3 } })],
    ['its atlas "res/hero.atlas": it is not a Spine atlas', skeleton(), '<plist>'],
    ['the image "gone.png" of res/hero.atlas cannot be loaded', skeleton(), ATLAS.replace('hero.png', 'gone.png')],
  ])('%s', async ([cause, content, atlas]) => {
    const game = await play(`hero = ${CREATE}`, filesOf(content, atlas));
    game.step();
    expect([game.get('hero'), game.runtime.stats().nodes]).toEqual([undefined, 1]);
    expect(game.warnings.at(-1)).toContain('cannot load skeleton "hero.json": ');
    expect(game.warnings.at(-1)).toContain(cause);
  });

  test('a missing atlas', async () => {
    const game = await play('sp.SkeletonAnimation:create("hero.json", "hreo.atlas")', filesOf(skeleton()));
    expect(game.warnings).toEqual([
      expect.stringContaining('"hero.json": its atlas "hreo.atlas": no such file in src/, res/'),
    ]);
  });
});

describe('whatever is done to a file, it is refused in our own words or it plays', () => {
  const RUNS = { seed: 20, numRuns: 300 };
  const INTERNAL =
    /Cannot read|undefined|is not a function|is not iterable|Invalid (typed )?array|outside the bounds|call stack/;
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 2, 3, 0x7f, 0x80, 0xff, 0x2c, 0x0a)), {
    minLength: 1,
    maxLength: 3,
  });
  const edited = (bytes, list) =>
    list.reduce((all, [at, value]) => all.with(at % all.length, value), Uint8Array.from(bytes));

  /** Gives a function that tries a pair of files, and counts what became of them. */
  async function tester() {
    const game = await playSkeleton(skeleton());
    const { files } = game.runtime.engine;
    files.write('/.saves/hero.png', files.read('/res/hero.png'));
    const outcomes = { played: 0, refused: 0 };
    const attempt = (content, atlas = Buffer.from(ATLAS)) => {
      files.write('/.saves/hero.json', content);
      files.write('/.saves/hero.atlas', atlas);
      const played = game.lua(`scene:removeAllChildren()
        local node = sp.SkeletonAnimation:create("/.saves/hero.json", "/.saves/hero.atlas")
        if not node then return false end
        for _, name in ipairs(node:getSkeleton():getAnimationNames()) do node:setAnimation(0, name, true) end
        scene:addChild(node:setPosition(100, 100):update(0.3))
        return node:getBoundingBox() ~= nil`);
      game.step(2, 0.4);
      outcomes[played ? 'played' : 'refused']++;
      const warnings = game.warnings.splice(0);
      expect([game.takeErrors(), warnings.filter((warning) => INTERNAL.test(warning))]).toEqual([[], []]);
      expect(played || warnings.length > 0).toBe(true);
      expect(drawnTriangles(game).length).toBeLessThan(20);
    };
    const check = (...property) => {
      fc.assert(fc.property(...property), RUNS);
      expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(10);
    };
    return { attempt, check };
  }

  test('binary', async () => {
    const { attempt, check } = await tester();
    const files = VERSIONS.map((version) => binaryOf(everything(version), version, true));
    check(fc.constantFrom(...files), edits, (bytes, list) => attempt(edited(bytes, list)));
  });

  test('binary that is cut short anywhere', () => {
    for (const version of ['2.1.27', '3.8.99']) {
      const bytes = binaryOf(everything(version), version);
      for (let end = 0; end < bytes.length; end++)
        expect(() => readSkeleton(bytes.subarray(0, end))).toThrow(/truncated|neither/);
    }
  });

  test('JSON', async () => {
    const { attempt, check } = await tester();
    const junk = fc.constantFrom(
      undefined,
      null,
      -1,
      0,
      0.5,
      1e9,
      1e300,
      '',
      'root',
      '__proto__',
      true,
      [],
      [1],
      [[]],
      {},
      { a: 1 },
    );
    const placesIn = (value) =>
      value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
        : [];
    check(
      fc.constantFrom(...VERSIONS),
      fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 2 }),
      (version, changes) => {
        const json = structuredClone(everything(version));
        const places = placesIn(json);
        for (const [at, value] of changes) places[at % places.length][0][places[at % places.length][1]] = value;
        attempt(bytesOf(json));
      },
    );
  });

  test('an atlas', async () => {
    const { attempt, check } = await tester();
    check(edits, (list) => attempt(bytesOf(everything('3.8.99')), edited(Buffer.from(ATLAS), list)));
  });
});
