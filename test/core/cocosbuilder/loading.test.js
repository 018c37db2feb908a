// test/native/probes/cocosbuilder.lua compares nodes, connections and timelines with the native engine's.

import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCcbi } from '../../../core/cocosbuilder/ccb-file.ts';
import { SimpleAudio } from '../../../core/audio/simple-audio.ts';
import { atlas } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnQuads } from '../../support/quads.js';
import { wav } from '../audio/sounds.js';
import { ccbi, DOCUMENT, gammaCode, node, OWNER } from './ccbi.js';

const SETUP = `function open(name, owner)
  local root = CCBReaderLoad(name or "main.ccbi", cc.CCBProxy:create(), owner)
  return root and scene:addChild(root) and root
end`;

const start = (main, files = {}) => play(SETUP, { 'res/main.ccbi': main, 'res/a.png': png(8, 8), ...files });
const sprite = (name, sheet = '', more = {}) => node('CCSprite', { displayFrame: ['frame', sheet, name] }, [], more);
const subFile = (name) => node('CCBFile', { ccbFile: ['file', name] });
const holding = (...children) => ccbi(node('CCNode', {}, children));
const nest = (depth) => node('CCNode', {}, depth > 0 ? [nest(depth - 1)] : []);
const header = [...Buffer.from('ibcc'), ...gammaCode(6), 1];

test.each([
  ['an empty file', new Uint8Array(0), 'it is truncated'],
  ["the editor's source", Buffer.from('<?xml version="1.0"?><plist/>'), 'it is not a ccbi file'],
  ['an older version', ccbi(nest(0), { version: 3 }), 'it has version 3, and only version 5 is read'],
  ['half a file', holding(sprite('a.png')).subarray(0, 50), 'it is truncated: it ends after 50 bytes'],
  ['a huge count', Uint8Array.of(...header, ...gammaCode(2 ** 31)), 'a list of 2147483647 is longer than the rest'],
  ['an endless integer', Uint8Array.of(...header, ...new Uint8Array(40)), 'an integer is too long'],
  ['a number that is none', ccbi(node('CCNode', { rotation: ['degrees', NaN] })), 'a number is not finite'],
  ['a bad blend factor', ccbi(node('CCSprite', { blendFunc: ['blend', 5, 1] })), '5 is no blend factor'],
  ['deep nesting', ccbi(nest(200)), 'its nodes are nested more than 128 deep'],
  ['a file in itself', holding(subFile('main.ccb')), 'it contains "main.ccbi", which contains it'],
])('%s gives nil and a warning that names the file', async (_, bytes, problem) => {
  const game = await start(bytes);
  expect(game.get('open()')).toBeUndefined();
  expect(game.warnings).toEqual([expect.stringContaining('cannot load "main.ccbi": ')]);
  expect(game.warnings[0]).toContain(problem);
});

test('a damaged nested file is named, and the failed load leaves no node behind', async () => {
  const game = await start(holding(sprite('a.png'), subFile('part.ccb')), { 'res/part.ccbi': Buffer.from('ibcc') });
  game.step();
  const before = game.runtime.stats().nodes;
  game.lua('open()');
  game.step();
  expect(game.warnings).toEqual([expect.stringContaining('cannot load "main.ccbi" > "part.ccbi": it is truncated')]);
  expect(game.runtime.stats().nodes).toBe(before);
});

test('files that multiply one another are refused', async () => {
  const many = (name) => holding(...Array(40).fill(subFile(name)));
  const game = await start(many('b'), { 'res/b.ccbi': many('c'), 'res/c.ccbi': many('d'), 'res/d.ccbi': holding() });
  expect(game.get('open()')).toBeUndefined();
  expect(game.warnings).toEqual([expect.stringContaining('it makes more than 50000 nodes')]);
});

test('a document does without what is missing, with one warning for each', async () => {
  const children = [
    sprite('a.png'),
    sprite('x.png'),
    sprite('x.png'),
    sprite('y', 'ui.plist'),
    sprite('y', 'no.plist'),
    subFile('z.ccb'),
  ];
  const game = await start(holding(...children), { 'res/ui.plist': atlas('a.png', { ok: { rect: [0, 0, 4, 4] } }) });
  expect(game.get('open():getChildrenCount()')).toBe(6);
  game.step();
  expect(game.runtime.stats().quads).toBe(1);
  expect(game.warnings.map((each) => each.split('"main.ccbi" uses ')[1])).toEqual([
    '"x.png", which cannot be found',
    'the frame "y", which "ui.plist" lacks',
    '"no.plist", which cannot be found',
    '"z.ccbi", which cannot be found',
  ]);
});

test("a game's own C++ class is loaded as the class that has its properties", async () => {
  const game = await start(ccbi({ ...sprite('a.png'), className: 'Hero' }, { scripted: false }));
  expect(game.get('tolua.type(open())')).toBe('cc.Sprite');
  expect(game.warnings).toEqual([expect.stringContaining('the C++ class Hero, which is loaded as a CCSprite')]);
});

test('the root path goes before images and nested files', async () => {
  const game = await start(holding(subFile('part')), {
    'res/hd/part.ccbi': ccbi(sprite('a.png')),
    'res/hd/a.png': png(16, 16),
  });
  const width = game.lua(`local reader = cc.CCBProxy:create():createCCBReader():setCCBRootPath("hd/")
    return reader:load("main"):getChildren()[1]:getContentSize().width`);
  expect(width).toBe(16);
});

test("a nested document's button calls its owner on its own events", async () => {
  const button = {
    position: ['position', 50, 50],
    preferedSize: ['size', 40, 40],
    ccControl: ['control', 'buy', OWNER, 32],
  };
  const game = await start(holding(subFile('part')), { 'res/part.ccbi': holding(node('CCControlButton', button)) });
  await game.drive('open(nil, { buy = function(_, event) print(event) end }) driver.wait() driver.tap(50, 50)');
  expect(game.printed).toEqual(['32']);
});

test('particles under the ordinary blend fade with their alpha', async () => {
  const properties = {
    position: ['position', 50, 50],
    life: ['floatVar', 9],
    startSize: ['floatVar', 8],
    startColor: ['colorVar', 1, 1, 1, 0.5],
    texture: ['texture', 'a.png'],
    blendFunc: ['blend', 1, 771],
  };
  const game = await start(ccbi(node('CCParticleSystemQuad', properties)));
  game.step();
  expect(game.get('tolua.type(open():addParticles(1))')).toBe('cc.ParticleSystemQuad');
  expect(drawnQuads(game).map(({ corners }) => corners[0].color)).toEqual([0x7f7f7f7f]);
});

test('a timeline plays its sounds on time, and an unknown one is named', async () => {
  const timelines = [{ name: 'Ring', duration: 1, sounds: [[0.25, 'bell.wav']] }];
  const game = await start(ccbi(nest(0), { timelines, autoplay: 0 }), { 'res/bell.wav': wav(5) });
  const playing = () => game.runtime.engine.service(SimpleAudio).effects.length;
  game.lua('root = open()');
  game.step(12);
  expect(playing()).toBe(0);
  game.step(8);
  expect(playing()).toBe(1);
  expect(() => game.lua('root:getUserObject():runAnimationsForSequenceNamed("Rung")')).toThrow(
    '"main.ccbi" has no timeline "Rung"; it has "Ring"',
  );
});

test('a variable outlives its removal, an animated node may be removed, and all ends with the root', async () => {
  const tracks = { 0: { rotation: ['degrees', [0, 0], [0.1, 90]] } };
  const children = [sprite('a.png', '', { outlet: ['icon', DOCUMENT] }), sprite('a.png', '', { tracks })];
  const timelines = [{ name: 'Spin', duration: 0.1, next: 0, callbacks: [[0, 'tick', DOCUMENT]] }];
  const root = node('CCNode', {}, children, { controller: 'Doc', outlet: ['root', DOCUMENT] });
  const game = await start(ccbi(root, { timelines, autoplay: 0 }));
  game.step();
  const counts = () => [game.runtime.stats().nodes, game.runtime.lua.handles.callbackCount];
  const before = counts();
  await game.drive(`local ticks = 0
    ccb.Doc = { tick = function() ticks = ticks + 1 end }
    open():removeAllChildren() driver.wait(20)
    print(ticks > 1, tolua.isnull(ccb.Doc.icon))
    ccb.Doc.root:removeFromParent() driver.wait(2)`);
  expect(game.printed).toEqual(['true\tfalse']);
  expect(counts()).toEqual(before);
});

test('any numbers and text are read back as they were written', () => {
  const float = fc.float({ noNaN: true, min: -1e9, max: 1e9 }).map((each) => each + 0);
  const property = fc.property(float, fc.integer(), fc.string({ unit: 'grapheme' }), (rotation, tag, text) => {
    const written = { rotation: ['degrees', rotation], tag: ['integer', tag], string: ['text', `.${text}`] };
    const { properties } = parseCcbi(ccbi(node('CCLabelTTF', written))).root;
    expect([...properties.values()].map(({ value }) => value)).toEqual([rotation, tag, `.${text}`]);
  });
  fc.assert(property, { seed: 20, numRuns: 200 });
});

test.each(['kinds', 'wired', 'motion'])('%s.ccbi, damaged anywhere, plays or is refused by name', async (name) => {
  const sound = readFileSync(`test/native/res/ccb/${name}.ccbi`);
  for (let length = 0; length < sound.length; length++) {
    expect(() => parseCcbi(sound.subarray(0, length))).toThrow(/^it is (truncated|damaged)/);
  }
  const game = await start(sound);
  game.step();
  const { nodes } = game.runtime.stats();
  const edits = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.property(edits, (changes) => {
    const bytes = Uint8Array.from(sound);
    for (const [at, byte] of changes) bytes[at] = byte;
    game.runtime.engine.files.write('/.saves/bad.ccbi', bytes);
    game.warnings.length = 0;
    if (!game.get('open("/.saves/bad.ccbi", {}) ~= nil')) {
      expect(game.warnings.at(-1)).toMatch(/cannot load "\/.saves\/bad.ccbi": (it|its|a particle system) /);
    }
    game.step(3, 0.1);
    game.lua('scene:removeAllChildren()');
    game.step();
    expect([game.errors, game.runtime.stats().nodes]).toEqual([[], nodes]);
  });
  fc.assert(property, { seed: 20, numRuns: 60 });
});
