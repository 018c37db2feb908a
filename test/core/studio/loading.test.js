import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sprite } from '../../../core/scene/sprite.ts';
import { applyNodeOptions, autorelease } from '../../../core/studio/build-nodes.ts';
import { CSLoader } from '../../../core/studio/cs-loader.ts';
import { base } from '../../../core/studio/csb-options.ts';
import { mapped, table, text } from '../../../core/studio/flatbuffers.ts';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { byte, csb, file, float, HELPERS, int, node, points, root, track } from './csb.js';

const image = file('a.png');
const SOUND = csb(
  root(
    node('Sprite', { name: 'it', action: 1 }, { 1: image, 2: int(1, 771) }),
    node('ListView', { size: [50, 50] }, { 6: int(2), 16: 'Vertical' }, [
      node(
        'Button',
        { size: [9, 9] },
        { 1: image, 5: 'ok', 7: int(12), 9: float(1, 1, 2, 2), 10: float(9, 9), 11: byte(1) },
      ),
      node(
        'Text',
        { slots: { 20: { 0: byte(1), 10: 'BothEdge' } } },
        { 3: int(12), 4: 'some text', 5: int(30), 7: int(1) },
      ),
      node('TextAtlas', {}, { 1: image, 2: '01', 3: '0', 4: int(2), 5: int(4) }),
    ]),
    node('ScrollView', { size: [9, 9] }, { 12: float(20, 20), 13: int(3) }),
    node('ProjectNode', { action: 2 }, { 1: 'inner.csb', 2: float(1) }),
  ),
  {
    duration: 4,
    clips: { all: [0, 4] },
    tracks: [
      track('Position', 1, [0, float(0, 0), { 3: { 1: points(0, 0, 0, 0, 1, 1, 1, 1) } }], [4, float(9, 9)]),
      track('FrameEvent', 1, [1, 'hit']),
      track('ActionValue', 2, [0, int(0), { 3: '-- ALL --' }]),
    ],
  },
);
const nests = (name, count = 1) => csb(root(...Array(count).fill(node('ProjectNode', {}, { 1: name }))));
const tower = (levels, width) =>
  levels ? node('Node', {}, {}, Array(width).fill(tower(levels - 1, width))) : node('Node');

test.each([
  ['missing', {}, /cannot load "a.csb": .*(not|no )/],
  ['empty', { 'res/a.csb': '' }, /cannot load "a.csb": it is empty/],
  ['text', { 'res/a.csb': '<GameFile></GameFile>' }, /"a.csb": it is not a csb file/],
  [
    'cut short',
    { 'res/a.csb': SOUND.slice(0, 300) },
    /"a.csb": it is cut short or damaged: it points to byte \d+ of 300/,
  ],
  ['of another version', { 'res/a.csb': csb(root(), { version: '2.0.6.0' }) }, /its format is "2.0.6.0", not 2.1/],
  ['of an unknown class', { 'res/a.csb': csb(root(node('constructor'))) }, /unknown class "constructor"/],
  ['with a bad number', { 'res/a.csb': csb(root(node('Text', {}, { 7: int(9) }))) }, /no alignment numbered 9/],
  ['nesting a bad one', { 'res/a.csb': nests('b.csb'), 'res/b.csb': '' }, /"a.csb": in "b.csb": it is empty/],
  ['nesting itself', { 'res/a.csb': nests('b.csb'), 'res/b.csb': nests('a.csb') }, /in "a.csb": it contains itself/],
  ['too deep', { 'res/a.csb': csb(tower(600, 1)) }, /nested more than 400 deep/],
  ['that multiplies its nodes', { 'res/a.csb': csb(tower(30, 4)) }, /uses the same data over and over/],
])('a file %s gives nil and a warning, and leaves no node behind', async (_, files, cause) => {
  const game = await play('local _ = cc.CSLoader', files);
  game.step(2);
  const before = game.get('driver.stats().nodes');
  expect(game.get('cc.CSLoader:createNode("a.csb")')).toBeUndefined();
  expect(game.warnings).toEqual([expect.stringMatching(cause)]);
  game.step();
  expect(game.get('driver.stats().nodes')).toBe(before);
});

test('however a file is damaged, it plays or is refused by name', async () => {
  const game = await play(HELPERS, { 'res/a.png': png(4, 4), 'res/inner.csb': csb(root()) });
  game.step(2);
  const { files } = game.runtime.lua.engine;
  const path = game.get('cc.FileUtils:getInstance():getWritablePath() .. "a.csb"');
  const before = game.get('driver.stats().nodes');
  const outcomes = new Set();
  const edits = fc.array(fc.tuple(fc.nat(SOUND.length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 });
  const length = fc.oneof({ arbitrary: fc.constant(SOUND.length), weight: 5 }, fc.nat(SOUND.length));
  const property = fc.property(edits, length, (changes, kept) => {
    const bytes = SOUND.slice();
    for (const [at, value] of changes) bytes[at] = value;
    files.write(path, bytes.slice(0, kept));
    game.warnings.length = 0;
    const loaded = game.lua(
      `if not cc.CSLoader:createNode(...) then return false end
      ccui.Helper:doLayout(open(...)) tl:gotoFrameAndPlay(0) return true`,
      path,
    );
    outcomes.add(loaded);
    if (!loaded) expect(game.warnings.at(-1)).toMatch(/cannot load ".*a\.csb": (it |its |in ")/);
    game.step(3);
    game.lua('scene:removeAllChildren()');
    expect(game.takeErrors()).toEqual([]);
    expect(game.get('driver.stats().nodes')).toBe(before);
  });
  fc.assert(property, { seed: 8, numRuns: 200 });
  expect(outcomes.size).toBe(2);
});

test.each([
  ['cc.CSLoader:createNode("a.csb")', 'cannot load "a.csb": Cocos Studio\'s Sprite3D is not supported'],
  ['cc.CSLoader:createNode("a.json")', 'JSON exports are not supported'],
])('%s raises an error that names what is lacking', async (call, message) => {
  const game = await play('', { 'res/a.csb': csb(root(node('Sprite3D'))) });
  expect(game.get(`select(2, pcall(function() ${call} end))`)).toContain(message);
});

test('the instance loads as its class does', async () => {
  const game = await play('', { 'res/a.csb': csb(root()) });
  expect(game.get('cc.CSLoader:getInstance():createNodeWithFlatBuffersFile("a.csb"):getName()')).toBe('root');
  expect(game.get('tolua.type(ccs.ActionTimelineCache:getInstance():createAction("a.csb"))')).toBe(
    'ccs.ActionTimeline',
  );
});

test('only a game that uses Studio, or asks for it, loads it', async () => {
  const unused = await play('-- cc.CSLoader', { 'src/cocos/init.lua': 'return ccs.Armature' });
  expect(unused.get('ccs')).toBeUndefined();
  expect(unused.get('select(2, pcall(cc.CSLoader.createNode))')).toContain('`studio: true`');
  expect((await play('', {}, { studio: true })).get('ccs.InnerActionType.SingleFrame')).toBe(2);
});

test('an extension can add a node class, even one that is otherwise refused', async () => {
  const screen = csb(root(node('Sprite3D', { name: 'hero' }, { 1: 'walk' }, [node('Node', { name: 'hat' })])));
  const game = await play(HELPERS, { 'res/a.csb': screen });
  expect(() => game.lua('open("a.csb")')).toThrow('Sprite3D is not supported');
  const animations = [];
  const reader = mapped(table({ base, animation: text }), (options) => ({ engine }) => {
    animations.push(options.animation);
    return applyNodeOptions(autorelease(new Sprite(engine)), options.base);
  });
  game.runtime.engine.service(CSLoader).nodeReaders.set('Sprite3D', reader);
  expect(
    game.lua('open("a.csb") return tolua.type(find("hat"):getParent()) .. find("hat"):getParent():getName()'),
  ).toBe('cc.Spritehero');
  expect(animations).toEqual(['walk']);
});
