/**
 * What the Lua examples of each page take for granted, and what must be so after them.
 *
 * - `given`: Lua that runs first, and defines the globals that the examples use; or a function that gives it.
 * - `files`: the game's files.
 * - `server`: starts a server, and gives the address that takes the place of example.com's.
 * - `check`: a driver, which sees the examples' locals.
 * - `printed`: all that they print.
 */

import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { heroFiles } from '../core/armature/files.js';
import { mp3, wav } from '../core/audio/sounds.js';
import * as builder from '../core/cocosbuilder/ccbi.js';
import { byte, csb, file, node, root, track } from '../core/studio/csb.js';
import * as studio1 from '../core/studio1/files.js';
import { atlas, jpeg } from '../support/assets.js';
import { png, RED } from '../support/files.js';
import { blockFont } from '../support/fonts.js';
import { httpServer, shop, socketServer } from '../support/net.js';
import { tcpServer } from '../support/tcp.js';
import { csv, layer, SHEET, TILESET, tmx } from '../core/tiles/maps.js';
import { BLOCKS } from './manual.js';

const images = (...names) => Object.fromEntries(names.map((name) => [`res/${name}`, png(32, 32)]));
const gallery = (path) => readFileSync(`examples/gallery/res/${path}`);
const SOLID = '<tile id="0"><properties><property name="solid" value="true"/></properties></tile></tileset>';
const PLACES = '<objectgroup name="places"><object name="start" x="10" y="5"/></objectgroup>';
const BUY = { name: 'Buy', action: 1, at: [100, 100], slots: { 15: byte(1), 18: 'Click', 19: 'onBuy' } };
const CCB_SHOP = builder.node('CCNode', {}, [
  builder.node('CCLabelTTF', { string: ['text', '30'] }, [], { outlet: ['price', builder.OWNER] }),
  builder.node('CCControlButton', {
    position: ['position', 50, 50],
    preferedSize: ['size', 40, 40],
    ccControl: ['control', 'onBuy', builder.OWNER, 32],
  }),
]);

export const SETTINGS = {
  'docs/actions.md': {
    given: 'hero = cc.Node:create() scene:addChild(hero)',
    check: 'driver.wait(70) assert(tolua.isnull(hero))',
    printed: ['0\t10'],
  },
  'docs/armature.md': {
    files: { ...heroFiles(), ...images('sword.png') },
    check: 'driver.wait(20) assert(animation:getCurrentMovementID() == "walk" and driver.stats().quads == 2)',
    printed: ['hit\thand'],
  },
  'docs/assets.md': {
    given: 'bar = ccui.LoadingBar:create():retain() function enterTown() entered = true end',
    files: {
      ...images('town.png'),
      'res/town.plist': atlas('town.png', { well: { rect: [0, 0, 8, 8] } }),
      'res/sky.jpg': jpeg(8, 8, () => [...RED, 255]),
    },
    check: 'driver.wait(5) assert(entered and bar:getPercent() == 100)',
  },
  'docs/audio.md': {
    given: 'function showNextLine() print("next") end',
    files: { 'res/theme.mp3': mp3(50), 'res/line.mp3': mp3(5), 'res/coin.wav': wav(0.1) },
    check: 'driver.wait(30) assert(audio:isMusicPlaying())',
    printed: ['next'],
  },
  'docs/cocosbuilder.md': {
    files: {
      'res/shop.ccbi': builder.ccbi(
        { ...CCB_SHOP, controller: 'Shop' },
        { timelines: [{ name: 'Open', duration: 1 }] },
      ),
    },
    check: 'driver.wait(1) driver.tap(50, 50)',
    printed: ['bought for 30'],
  },
  'docs/controls.md': { check: 'driver.wait(1) driver.tap(480, 320)', printed: ['pressed Play'] },
  'docs/dialogs.md': {
    given: `sessionToken = "ada"
      hud = { setGold = function(_, now) _G.gold = now end, announce = type }`,
    server: async () => (await shop()).url,
    check: `repeat driver.wait() until dialogs:talk("smith")
      repeat driver.wait() until dialogs:isDialogOpen()
      driver.key(cc.KeyCode.KEY_1)
      repeat driver.wait() until _G.gold == 10`,
  },
  'docs/devtools.md': {
    given: 'selected, last = scene, director:getWinSize()',
    files: { 'res/ui/shop.xml': BLOCKS.find(({ code }) => code.includes('<tree ')).code },
    check: 'assert(shop:getChildByName("buy"):getTitleText() == "Buy" and selected:getNumberOfRunningActions() == 1)',
  },
  'docs/downloads.md': {
    given: 'bar = ccui.LoadingBar:create():retain() function enterIceCaves() print("entered") end',
    files: { 'moonstage.json': '{"groups": {"ice": ["res/ice.tmx"]}}', 'res/ice.tmx': '' },
    check: 'assert(isComplete) driver.wait(5)',
    printed: ['The ice caves need 0.0 MB', 'entered'],
  },
  'docs/drawing.md': {
    given: `corners, fill, border = { cc.p(0, 0), cc.p(9, 0), cc.p(0, 9) }, cc.c4f(1, 0, 0, 1), cc.c4f(1, 1, 1, 1)
      brush, sprite = cc.Sprite:create("face.png"), cc.Sprite:create("face.png")
      texture = brush:getTexture()`,
    files: {
      ...images('face.png'),
      'res/shaders/plain.vsh': 'attribute vec4 a_position; void main() { gl_Position = CC_PMatrix * a_position; }',
      'res/shaders/glow.fsh': 'uniform float u_strength; void main() { gl_FragColor = vec4(u_strength); }',
    },
    check: `scene:addChild(draw):addChild(window):addChild(node):addChild(sprite) driver.wait(2)
      local files = cc.FileUtils:getInstance()
      assert(driver.stats().quads > 5 and files:isFileExist(files:getWritablePath() .. "picture.png"))`,
  },
  'docs/editor.md': { check: 'assert(tolua.type(Hero.new()) == "cc.Sprite")' },
  'docs/effects.md': {
    given: `layer, x, y, touch = scene, 9, 9, { getLocation = function() return cc.p(5, 5) end }
      nextScene, shop, mountains = cc.Scene:create(), cc.Scene:create(), cc.Node:create()`,
    files: {
      ...images('bar.png', 'ribbon.png', 'fx/star.png'),
      'res/fx/burst.plist': gallery('particles/burst.plist'),
    },
    check: `shop:addChild(health) driver.wait(60)
      assert(director:getRunningScene() == shop and health:getPercentage() == 80)`,
  },
  'docs/framework.md': {
    given: `local function gives(value) return function() return value end end
      account, arena = { lacksPhone = gives(true) }, { freeTickets = gives(2), isUnlocked = gives(true) }
      eventsIcon, size, cast, useItem = cc.Node:create():retain(), director:getWinSize(), print, print
      heroPosition, entitiesInView = function() return 50, 50 end, gives({ { x = 60, y = 60 } })
      items = gives({ { id = "bread", name = "Bread", count = 2 } })`,
    files: images('village-small.png', 'icons/bread.png'),
    check: `scene:addChild(minimap):addChild(skin:newIcon("bread", 16)) driver.wait(2)
      assert(dots:getCount("mail") == 3 and dots:getCount("events") == 2 and ui:getPanel("mail"))
      ui:showToScene("bag") driver.wait(2) ui:closeAll() driver.wait(2)
      driver.key(cc.KeyCode.KEY_1) driver.key(cc.KeyCode.KEY_2)`,
    printed: ['fireball'],
  },
  'docs/grids.md': {
    files: images('pond.png'),
    check: 'driver.wait(5) assert(pond:getGrid():isActive()) driver.wait(60) assert(not pond:getGrid():isActive())',
  },
  'docs/libraries.md': { printed: ['7\tAda\t9007199254740993', 'moonstage\ttrue', '3', '1\tWelcome'] },
  'docs/lua.md': { printed: ['5\t1099511627776\t3', '15\ta\tb'] },
  'docs/network.md': {
    async server(code) {
      if (code.includes('wss:')) return socketServer((socket) => socket.on('message', () => socket.send('7')));
      return (await httpServer((_, response) => response.end('{"rank": 7}'))).url;
    },
    given: 'local plain, lines = print, 0 function print(line) lines = lines + 1 done = lines == 2 plain(line) end',
    check: 'repeat driver.wait() until rawget(_G, "done")',
    printed: ['7', '7'],
  },
  'docs/physics.md': {
    files: images('ball.png'),
    check: `walls:getPhysicsBody():setContactTestBitmask(1) ball:getPhysicsBody():setContactTestBitmask(1)
      driver.wait(120) assert(tolua.isnull(ball) or tolua.isnull(walls))`,
  },
  'docs/porting.md': {
    files: { 'res/a.txt': 'a' },
    check: 'assert(fileMd5("a.txt") == "0cc175b9c0f1b6a831c399e269772661")',
  },
  'docs/protobuf.md': {
    files: { 'res/game.pb': readFileSync('test/bindings/protobuf/fixtures/game.pb') },
    printed: ['9007199254740993\tAda'],
  },
  'docs/reload.md': {
    given: 'M, items, registry = {}, {}, { addOnce = function() print("added") end }',
    check: 'M.bump() assert(count == STEP)',
    printed: ['added'],
  },
  'docs/sandbox.md': {
    given: `source, args = [[function dlgMain(ui) ui:setText(args.name) end]], { name = "Ada" }
      myPanel = { addButton = type, setText = function(_, text) print(text) end }`,
    check: 'assert(ok, failure and failure.message)',
    printed: ['Ada'],
  },
  'docs/saves.md': {
    check: `assert(values:getIntegerForKey("level") == 1)
      assert(files:getStringFromFile(files:getWritablePath() .. "name.txt") == "Ada")`,
  },
  'docs/spine.md': {
    files: Object.fromEntries(
      ['json', 'atlas', 'png'].map((ending) => [`res/spine/fox.${ending}`, gallery(`spine/fox.${ending}`)]),
    ),
    check: 'driver.wait(70) assert(fox:getCurrent(0):getAnimation().name == "idle" and driver.stats().quads > 100)',
    printed: ['jump\tstep'],
  },
  'docs/studio.md': {
    given: 'buy = print handlers = { onBuy = function() end }',
    files: {
      ...images('buy.png'),
      'res/Shop.csb': csb(root(node('Button', BUY, { 1: file('buy.png') })), {
        duration: 5,
        tracks: [track('FrameEvent', 1, [3, 'opened'])],
        clips: { open: [0, 5] },
      }),
    },
    check: 'driver.wait(10)',
    printed: ['opened'],
  },
  'docs/tcp.md': {
    given: async () => `port = ${(await tcpServer()).port}`,
    check: 'repeat driver.wait() until select(1, tcp:getstats()) > 0',
    printed: ['hello'],
  },
  'docs/media.md': { check: 'driver.wait(3)', printed: ['showing terms'] },
  'docs/studio1.md': {
    files: {
      ...images('ui/buy.png', 'well.png'),
      'res/ui/Shop.json': JSON.stringify(studio1.SHOP),
      'res/Town.json': JSON.stringify(
        studio1.object(1, [], [studio1.object(2, [studio1.component('CCSprite', 'well.png')])]),
      ),
    },
    check: 'driver.wait(20) assert(well:getContentSize().width == 32)',
    printed: ['open\t100'],
  },
  'docs/text.md': {
    given: 'message, send = "<3", print',
    files: { ...images('field.png'), 'res/fonts/title.ttf': blockFont(), 'res/fonts/body.ttf': blockFont() },
    check: `scene:addChild(line):addChild(box:setPosition(500, 500)) driver.wait()
      driver.tap(500, 500) driver.type("hi\\n") driver.wait(2)`,
    printed: [expect.stringMatching(/^[1-9]/), 'hi'],
  },
  'docs/tile-maps.md': {
    given: 'hero = cc.Node:create()',
    files: {
      'res/maps/set.png': SHEET,
      'res/maps/town.tmx': tmx(
        layer(csv([0, 0, 0, 1]), 'name="walls"') + PLACES,
        { width: 4, height: 1 },
        TILESET.replace('</tileset>', SOLID),
      ),
    },
    check: 'assert(solid and hero:getPositionX() == 10)',
  },
  'docs/ui.md': {
    given: 'players = { { name = "Ada" }, { name = "Bo" } }',
    files: images('button.png'),
    check: `assert(view:cellAtIndex(1).label:getString() == "Bo")
      view:removeFromParent() driver.wait(2) driver.tap(150, 370)`,
    printed: ['bought\tSword'],
  },
  'docs/updates.md': {
    given: 'function enterLobby() print("lobby") end',
    check: 'driver.wait(10)',
    printed: ['lobby'],
  },
  'docs/world.md': {
    given: `Routes, TaskBar = require "moonstage.world.routes", require "moonstage.world.task_bar"
      gridOf, from, now = function() return cc.NavGrid:create(20, 10, 50) end, { map = "town", x = 9, y = 9 }, 0
      quests = require("moonstage.world.quests").new({ hero = { world = {} }, now = function() return 0 end })`,
    check: `driver.wait(5) driver.tap(704, 320) driver.wait(180)
      assert(hero:getPlace().x == 480 and #legs == 2 and cost > 0)`,
  },
};
