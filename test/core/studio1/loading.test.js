// test/native/probes/studio1.lua compares widgets, actions and scenes with the native engine's.

import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { atlas } from '../../support/assets.js';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { wav } from '../audio/sounds.js';
import { binaryExport } from '../studio/binary-export.js';
import { action, component, object, resource, screen, SHOP, widget } from './files.js';

const SETUP = `reader, actions, scenes = ccs.GUIReader:getInstance(), ccs.ActionManagerEx:getInstance(), ccs.SceneReader:getInstance()
  function open(name) local root = reader:widgetFromJsonFile(name or "ui/Shop.json") return root and scene:addChild(root) and root end`;

const start = (content = SHOP, files = {}) =>
  play(SETUP, {
    'res/ui/Shop.json':
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    'res/ui/buy.png': png(40, 20),
    ...files,
  });

const nest = (depth) => (depth === 0 ? widget('Panel') : widget('Panel', {}, [nest(depth - 1)]));

test.each([
  ['JSON', SHOP],
  ['JSON with a byte order mark', `\ufeff${JSON.stringify(SHOP)}`],
  ['binary', binaryExport(SHOP)],
])('a screen in %s is drawn, takes touches and plays its action', async (_, content) => {
  const game = await start(content);
  await game.drive(`local buy = open():getChildByName("Buy")
    buy:addClickEventListener(function() opening = actions:playActionByName("Shop.json", "open") end)
    driver.wait() driver.tap(50, 50) driver.wait(2) print(opening:isPlaying())
    driver.wait(20) print(opening:isPlaying(), buy:getPositionX(), driver.stats().quads)`);
  expect([game.printed, game.warnings]).toEqual([['true', 'false\t100\t1'], []]);
});

test.each([
  ['', 'it is empty'],
  [JSON.stringify(SHOP).slice(0, 99), 'its JSON is truncated or damaged'],
  [{ armature_data: [] }, 'it is not a screen of Cocos Studio 1'],
  [
    screen(widget('Panel', {}, [widget('Label', { hAlignment: 9 })])),
    'it is damaged: "hAlignment" should be a number from 0 to 2, not 9',
  ],
  [screen(widget('Panel', {}, [widget('Label', { text: {} })])), 'it is damaged: "text" should be text, not an object'],
  [screen(nest(200)), 'it is nested more than 190 deep'],
])('bad screen %# is named with its cause, and leaves no node', async (content, cause) => {
  const game = await start(content);
  expect(game.get('open()')).toBeUndefined();
  game.step();
  expect(game.warnings).toEqual([expect.stringContaining(`cannot load "ui/Shop.json": ${cause}`)]);
  expect(game.get('driver.stats().nodes')).toBe(1);
});

test('a screen does without what is missing, and names it', async () => {
  const children = [widget('Gauge'), widget('ImageView', { fileNameData: resource('gone.png') })];
  const game = await start(screen(widget('Panel', {}, children)));
  expect([game.get('open():getChildrenCount()'), game.get('actions:playActionByName("Shop.json", "shut")')]).toEqual([
    1,
    undefined,
  ]);
  expect(game.warnings.map((each) => each.replace(/^\S+:\d+: /, ''))).toEqual([
    '"ui/Shop.json" has a widget of the unknown class "Gauge", which is left out',
    '"ui/Shop.json" uses "ui/gone.png", which cannot be found',
    '"Shop.json" has no action named "shut", or has not been loaded',
  ]);
});

test("a class of the game's own takes the options of its base, and then its own", async () => {
  const options = { name: 'mana', x: 9, fileNameData: resource('buy.png'), customProperty: '{"max":5}' };
  const game = await start(screen(widget('Panel', {}, [widget('Gauge', options)])));
  game.lua(`ccs.CustomGUIReader:create("Gauge", function() return ccui.ImageView:create() end, function(class, gauge, json)
    print(class, gauge:getPositionX(), gauge:getContentSize().width, json) end)`);
  expect([game.get('tolua.type(open():getChildByName("mana"))'), game.printed]).toEqual([
    'ccui.ImageView',
    ['Gauge\t9\t40\t{"max":5}'],
  ]);
});

test('a looping action ends with its widgets, and a callback can stop it', async () => {
  const spin = action('spin', { 7: [0, 1].map((frameid) => ({ frameid, rotation: 90 * frameid })) }, { loop: true });
  const game = await start(screen(SHOP.widgetTree, [spin]));
  await game.drive(`local root, passes = open(), 0
    local spin = actions:playActionByName("Shop.json", "spin", cc.CallFunc:create(function()
      passes = passes + 1
      if passes == 2 then actions:stopActionByName("Shop.json", "spin") end
    end))
    driver.wait(40) print(passes, spin:isPlaying())
    spin:play() driver.wait(2) root:removeFromParent() driver.wait(20) print(passes, spin:isPlaying(), driver.stats().nodes)
    actions:releaseActions()`);
  expect([game.printed, game.runtime.lua.handles.callbackCount]).toEqual([['2\tfalse', '2\tfalse\t1'], 0]);
});

test("a scene's music plays while it is on stage, and what is missing is named", async () => {
  const inAtlas = { fileData: { path: 'well.png', plistFile: 'town.plist', resourceType: 1 } };
  const town = object(
    1,
    [component('CCBackgroundAudio', 'theme.wav', { loop: 1 }), { classname: 'CCScene' }],
    [object(2, [component('CCSprite', '', inAtlas)]), object(3, [component('CCArmature', 'Gone.ExportJson')])],
    { Triggers: [{ id: 1 }] },
  );
  const game = await start(SHOP, {
    'res/Town.csb': binaryExport(town),
    'res/theme.wav': wav(1),
    'res/town.png': png(8, 8),
    'res/town.plist': atlas('town.png', { 'well.png': { rect: [0, 0, 4, 4] } }),
  });
  await game.drive(`local town = scenes:createNodeWithSceneFile("Town.csb")
    local music = town:getComponent("CCBackgroundAudio"):retain()
    scene:addChild(town) driver.wait(3) print(music:isBackgroundMusicPlaying(), driver.stats().quads)
    town:removeFromParent() print(music:isBackgroundMusicPlaying(), scenes:getNodeByTag(2), driver.stats().nodes)`);
  expect(game.printed).toEqual(['true\t1', 'false\tnil\t1']);
  expect(game.warnings).toEqual([
    expect.stringContaining('"Gone.ExportJson": no such file'),
    expect.stringContaining('the triggers of "Town.csb" are left out'),
  ]);
});

const MENU = readFileSync('test/native/res/studio1/Menu.json');
const text = fc.constantFrom(...Buffer.from('0123456789-e"[]{},a'));

test.each([
  ['a screen', 'reader:widgetFromJsonFile', MENU, text],
  [
    'a binary screen',
    'reader:widgetFromBinaryFile',
    binaryExport(JSON.parse(MENU), { compressed: false }),
    fc.nat(255),
  ],
  ['a scene', 'scenes:createNodeWithSceneFile', readFileSync('test/native/res/studio1/Town.json'), text],
])('any damage to %s is refused by name, or plays without an error or a leak', async (_, call, sound, byte) => {
  const game = await start();
  const path = game.get('cc.FileUtils:getInstance():getWritablePath() .. "a.json"');
  const outcomes = new Set();
  const property = fc.property(
    fc.array(fc.tuple(fc.nat(sound.length - 1), byte), { minLength: 1, maxLength: 3 }),
    (changes) => {
      const bytes = Uint8Array.from(sound);
      for (const [at, value] of changes) bytes[at] = value;
      game.runtime.engine.files.write(path, bytes);
      game.warnings.length = 0;
      const loaded = game.lua(
        `local root = ${call}(...)
      if root then scene:addChild(root) actions:playActionByName("a.json", "open") end
      return root ~= nil`,
        path,
      );
      outcomes.add(loaded);
      if (!loaded) expect(game.warnings.at(-1)).toMatch(/a\.json"(: (it|its) | has a widget of the unknown class)/);
      game.step(2);
      game.lua('scene:removeAllChildren()');
      expect([game.takeErrors(), game.get('driver.stats().nodes')]).toEqual([[], 1]);
    },
  );
  fc.assert(property, { seed: 20, numRuns: 80 });
  expect(outcomes.size).toBe(2);
});
