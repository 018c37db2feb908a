import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkArmatureFiles } from '../../../cli/check/armature-files.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { refreshAssets } from '../../../core/assets/refresh.ts';
import { play } from '../../support/game.js';
import { drawnQuads } from '../../support/quads.js';
import { binaryExport } from '../studio/binary-export.js';
import { csb, node, root } from '../studio/csb.js';
import { bone, BONES, exported, HERO, heroFiles, key, movement, MOVEMENTS, nested, SETUP } from './files.js';

const FILE = 'res/hero/Hero.ExportJson';
const JSON_TEXT = JSON.stringify(HERO);
const BINARY = binaryExport(HERO, { compressed: false });
const withBones = (bones) => JSON.stringify(exported([['Hero', bones, []]]));

function patched(bytes, at, word) {
  const copy = bytes.slice();
  new DataView(copy.buffer).setUint32(at, word, true);
  return copy;
}

test.each([
  ['a byte order mark', `\ufeff${JSON_TEXT}`],
  ['UTF-16', Buffer.from(`\ufeff${JSON_TEXT}`, 'utf16le')],
  ['padding', `\r\n${JSON_TEXT}\r\n\0\0`],
  ['lists that are null', JSON.stringify({ ...HERO, texture_data: null })],
  ['the binary form', binaryExport(HERO)],
  ['the binary form, uncompressed', BINARY],
])('a file with %s plays like a plain one', async (_, content) => {
  const game = await play(`${SETUP} hero = spawn("walk")`, { ...heroFiles(), [FILE]: content });
  game.step(11);
  expect([game.get('x(hero, "body")'), game.runtime.stats().quads, game.warnings]).toEqual([10, 2, []]);
});

test.each([
  ['', 'it is empty'],
  ['XXTEA\x01\x02', 'it is not an export of Cocos Studio 1; it may be encrypted'],
  [JSON_TEXT.slice(0, 200), 'its JSON is truncated or damaged'],
  ['{"widgetTree": {}}', 'it is not an armature: it has no "armature_data"'],
  [withBones([bone('a', [], { x: 'left' })]), 'it is damaged: "x" should be a number, not "left"'],
  [withBones([bone('a', [], { parent: 'b' })]), 'the bone "a" of "Hero" has the unknown parent "b"'],
  [
    withBones([bone('a', [], { parent: 'b' }), bone('b', [], { parent: 'a' })]),
    'the bone "a" of "Hero" is its own ancestor',
  ],
  [
    withBones(Array.from({ length: 300 }, (_, i) => bone(`${i}`, [], { parent: i ? `${i - 1}` : '' }))),
    'the bones of "Hero" are nested more than 256 deep',
  ],
  [BINARY.slice(0, 500), 'it is truncated: it ends after 500 bytes'],
  [patched(binaryExport(HERO), 64, 2 ** 31), 'it is larger than the limit of 32 MiB'],
  [patched(binaryExport(HERO), 64, 100), 'it unpacks to more than the limit of 100 bytes'],
  [patched(BINARY, 80, 2 ** 30), 'it is damaged: it points to byte'],
  // The root lists itself among its children.
  [patched(BINARY, 88 + new DataView(BINARY.buffer).getUint32(80, true) + 12, 0), /over and over|nested more than 400/],
])('bad file %# is named with its cause, and adds nothing', async (content, cause) => {
  const game = await play(SETUP, { ...heroFiles(), [FILE]: content });
  expect(() => game.lua('spawn()')).toThrow('there is no armature named "Hero"');
  expect(game.warnings).toEqual([expect.stringContaining('cannot load the armature file "hero/Hero.ExportJson": ')]);
  expect(game.warnings[0]).toMatch(cause);
});

test('what is missing is named once, with the file', async () => {
  const content = exported([['Hero', [bone('body', ['cape.png', nested('Pet')])], MOVEMENTS]]);
  const game = await play(`${SETUP} spawn("run") hero = spawn("run")`, heroFiles(content));
  const hero = 'the armature "Hero" of "hero/Hero.ExportJson"';
  expect(game.warnings.map((each) => each.replace(/^src\/main.lua:\d+: /, ''))).toEqual([
    `${hero} shows the sprite frame "cape.png", which is in no atlas that is loaded`,
    `${hero} shows the armature "Pet", which is not loaded`,
    `${hero} has no movement "run"; it has walk, attack`,
  ]);
  expect(() => game.lua('hero:getAnimation():playWithIndex(2)')).toThrow(`${hero} has no movement 2: it has 2`);
  expect(() => game.lua('hero:getBone("body"):changeDisplayWithIndex(2, true)')).toThrow('has no display 2');
});

const level = (name, inner, count) => [name, [bone('b', Array(count).fill(nested(inner)))], []];

test.each([
  [[level('Hero', 'Pet', 1), level('Pet', 'Hero', 1)], 'contains itself'],
  [[level('Hero', 'a', 40), level('a', 'b', 40), level('b', 'c', 40), level('c', '', 0)], 'has more than 20000 bones'],
])('nesting without end is refused, and leaves no node: %#', async (armatures, message) => {
  const game = await play(SETUP, heroFiles(exported(armatures)));
  expect(() => game.lua('spawn()')).toThrow(message);
  game.step();
  expect(game.get('driver.stats().nodes')).toBe(1);
});

test.each([
  ['a.ExportJson', Buffer.from(JSON_TEXT), fc.constantFrom(...Buffer.from('0123456789-e"[]{},a'))],
  ['a.csb', BINARY, fc.nat(255)],
  ['a.xml', readFileSync('test/native/res/armature/Flash.xml'), fc.constantFrom(...Buffer.from('0123456789-e"<>/ba'))],
])('any damage to %s is refused by name, or plays without an error or a leak', async (name, sound, byte) => {
  const game = await play(SETUP, heroFiles());
  const path = game.get('cc.FileUtils:getInstance():getWritablePath()') + name;
  const outcomes = new Set();
  const edits = fc.array(fc.tuple(fc.nat(sound.length - 1), byte), { minLength: 1, maxLength: 4 });
  const length = fc.oneof({ arbitrary: fc.constant(sound.length), weight: 8 }, fc.nat(sound.length));
  const property = fc.property(edits, length, (changes, kept) => {
    const bytes = Uint8Array.from(sound);
    for (const [at, value] of changes) bytes[at] = value;
    game.runtime.engine.files.write(path, bytes.slice(0, kept));
    game.warnings.length = 0;
    const loaded = game.lua(
      `manager:addArmatureFileInfo("hero/Hero0.png", "hero/Hero0.plist", ...)
      for name in pairs(manager:getArmatureDatas()) do
        local armature = ccs.Armature:create(name):setPosition(-50, 0)
        scene:addChild(armature)
        for i = 1, armature:getAnimation():getMovementCount() do
          armature:getAnimation():playWithIndex(i - 1)
          for _ = 1, 6 do armature:update(0.07) end
        end
      end
      return scene:getChildrenCount() > 0`,
      path,
    );
    outcomes.add(loaded);
    const refusals = game.warnings.filter((each) => each.includes('cannot load'));
    for (const each of refusals) expect(each).toMatch(/cannot load the armature file ".*": (it |its |the bones? )/);
    game.step();
    game.lua('scene:removeAllChildren() manager:destroyInstance()');
    expect([game.takeErrors(), game.get('driver.stats().nodes')]).toEqual([[], 1]);
  });
  fc.assert(property, { seed: 20, numRuns: 150 });
  expect(outcomes.size).toBe(2);
});

test('files load one after another, and tell how much is done', async () => {
  const files = { ...heroFiles(), 'res/hero/Pet.csb': binaryExport(exported([['Pet', BONES, []]])) };
  const game = await play(
    `${SETUP} function report(part) print(part, manager:getArmatureData("Pet") ~= nil) end
    for _, name in ipairs { "Hero.ExportJson", "None.csb", "Pet.csb", "Pet.csb" } do
      manager:addArmatureFileInfoAsync("hero/" .. name, report)
    end`,
    files,
  );
  expect(game.printed).toEqual([]);
  await game.drive('driver.wait(12) manager:addArmatureFileInfoAsync("hero/Pet.csb", report)');
  expect(game.printed).toEqual(['0.25\tfalse', '0.5\tfalse', '0.75\ttrue', '1\ttrue', '1\ttrue']);
  expect(game.warnings).toEqual([expect.stringContaining('"hero/None.csb": no such file')]);
  expect(game.runtime.lua.handles.callbackCount).toBe(0);
});

test("a file's frames count as used until it is removed, and a live armature outlasts it", async () => {
  const game = await play(`${SETUP} frames = cc.SpriteFrameCache:getInstance()`, heroFiles());
  game.lua('manager:addArmatureFileInfo("hero/Hero.ExportJson") frames:removeUnusedSpriteFrames()');
  game.lua('hero = spawn("attack") manager:removeArmatureFileInfo("hero/Hero.ExportJson")');
  game.lua('cc.Director:getInstance():getTextureCache():removeUnusedTextures()');
  game.step(8);
  expect(drawnQuads(game).map(({ texture }) => texture)).toEqual(['/res/hero/Hero0.png', '/res/hero/Hero0.png']);
  expect([game.get('manager:getArmatureData("Hero")'), game.get('frames:getSpriteFrame("axe.png")')]).toEqual([
    undefined,
    undefined,
  ]);
});

test('a csb file with an ArmatureNode loads the extension, and does without a file that is missing', async () => {
  const armatureNode = (name, path) => node('ArmatureNode', { name }, { 1: { 1: path }, 4: 'walk' });
  const screen = csb(root(armatureNode('a', 'hero/Hero.csb'), armatureNode('b', 'None.ExportJson')));
  const files = { ...heroFiles(), 'res/a.csb': screen, 'res/hero/Hero.csb': BINARY };
  delete files[FILE];
  const game = await play('scene:addChild(cc.CSLoader:createNode("a.csb"))', files);
  game.step(2);
  expect(game.runtime.stats().quads).toBe(2);
  expect(game.warnings).toEqual([expect.stringContaining('"a.csb" uses "None.ExportJson", which cannot be found')]);
});

test('a changed file goes on live armatures, which keep their place, their bones and what scripts added', async () => {
  const game = await play(
    `${SETUP} hero = spawn("walk") hand = hero:getBone("hand")
    hand:addDisplay(ccs.Skin:createWithSpriteFrameName("axe.png"), 0) skin = hand:getDisplayRenderNode()
    hero:getAnimation():setMovementEventCallFunc(function(_, kind) print(kind) end)`,
    heroFiles(),
  );
  const { engine } = game.runtime;
  const update = (content) => {
    engine.files.project = new MemoryProject({ ...heroFiles(), [FILE]: content });
    return refreshAssets(engine, [FILE]);
  };
  game.step(11);
  const bones = [BONES[0], { ...BONES[1], parent: '' }, bone('hat', ['arm.png'], { parent: 'body' })];
  const walk = movement('walk', 21, { body: [key(0), key(20, { x: 42 })], hand: [key(0)], hat: [key(0)] });
  await update(JSON.stringify(exported([['Hero', bones, [walk]]])));
  game.step();
  const state = () => ['x(hero, "hat")', 'x(hero, "hand")', 'hand:getDisplayRenderNode() == skin'].map(game.get);
  expect([...state(), game.runtime.stats().quads, game.printed]).toEqual([22, 10, true, 3, []]);

  await update('{');
  game.step(10);
  expect([game.get('x(spawn("walk"), "hat")'), game.printed]).toEqual([0, ['2']]);
  expect(game.warnings).toEqual([
    expect.stringContaining('cannot update "hero/Hero.ExportJson", so the old armature stays'),
  ]);
  await update(JSON_TEXT);
  expect([game.get('hero:getBone("hat")'), game.get('hand:getParentBone():getName()')]).toEqual([undefined, 'body']);

  await update(JSON.stringify(exported([level('Hero', 'Hero', 1)])));
  game.step();
  expect([game.warnings.at(-1), game.runtime.errorCount]).toEqual([expect.stringContaining('contains itself'), 0]);
});

test('check finds a damaged file and a missing atlas', () => {
  const lists = JSON.stringify({
    ...HERO,
    config_file_path: ['Hero0.plist', 'gone.plist', 'bare.plist', 'fire.plist'],
  });
  const project = new MemoryProject({
    ...heroFiles(),
    [FILE]: lists,
    'res/hero/bare.plist': '<plist/>',
    'res/hero/fire.plist': '<plist><key>particleLifespan</key></plist>',
    'res/Cut.csb': BINARY.slice(0, 99),
    'res/Screen.ExportJson': '{"widgetTree": {}}',
    'res/Screen.csb': csb(root()),
  });
  expect(
    checkArmatureFiles(project)
      .map(({ path, message }) => `${path}: ${message}`)
      .sort(),
  ).toEqual([
    'res/Cut.csb: this cannot be loaded: it is truncated: it ends after 99 bytes',
    `${FILE}: there is no file "res/hero/gone.plist", which this armature lists`,
    `${FILE}: there is no image "res/hero/bare.png" for this armature's atlas`,
  ]);
});
