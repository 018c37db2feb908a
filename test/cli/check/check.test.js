import { afterAll, beforeAll, expect, test } from 'vitest';
import { openWholeEngine } from '../../../cli/common/whole-engine.ts';
import { MemoryProject } from '../../../core/assets/project.ts';
import { checkProject } from '../../../cli/check/check.ts';
import { moonstage } from '../../support/cli.js';
import { folder } from '../../support/files.js';

let blank;
beforeAll(async () => {
  blank = await openWholeEngine();
});
afterAll(() => blank.dispose());

const ATLAS = `<plist><dict><key>frames</key><dict><key>ok.png</key><dict><key>width</key><integer>1</integer>
  <key>height</key><integer>1</integer></dict></dict></dict></plist>`;
const FILES = {
  'res/art/hero.png': '',
  'res/ui.plist': ATLAS,
  'src/app/shop.lua': 'Shop = {} function Shop:buy() end',
};

function check(main, files = {}) {
  const findings = checkProject(new MemoryProject({ 'src/main.lua': main, ...FILES, ...files }), blank.lua);
  return findings.map(({ path, line, level, message }) => `${path}:${line}: ${level}: ${message}`);
}

test.each([
  ['cc.Sprite3D:create(a, b):setTexture(c)', 'error: cc.Sprite3D is not supported: there is no 3D'],
  ['local Hill = class("Hill", cc.Terrain)', 'error: cc.Terrain is not supported: there is no 3D'],
  ['local c = cc; c.Teapot:create()', 'error: cc.Teapot is not supported'],
  ['cc.Sprite:createWithTea()', 'error: cc.Sprite:createWithTea is not supported'],
  ['local s = cc.Sprite:create():setScale(2) s:setString("a")', 'error: cc.Sprite:setString is not supported'],
  ['io.popen("ls")', 'error: io.popen is not supported'],
  ['require "ffi"', 'error: there is no module "ffi"'],
  ['cc.Sprite:create("hero.png")', 'error: there is no file or sprite frame "hero.png"'],
  ['display.newSprite("#图.png") display = {}', 'error: there is no file or sprite frame "图.png"'],
  ['local icons = { "gone.png" }', 'warning: there is no file or sprite frame "gone.png"'],
  ['print(cc.TEA_TIME)', 'warning: cc.TEA_TIME is not defined, and reads as nil'],
  ['seal.Util:buy()', 'warning: neither the engine nor any script defines the global seal'],
  ['(...):brew()', 'warning: neither the engine nor any script defines a method brew'],
  ['cc.Sprtie:create()', 'error: cc.Sprtie is not supported; did you mean cc.Sprite?'],
  ['cc.Sprite:create():addchild(...)', 'error: cc.Sprite:addchild is not supported; did you mean addChild?'],
  [
    'print(cc.KeyCode.KEY_SPCE)',
    'warning: cc.KeyCode.KEY_SPCE is not defined, and reads as nil; did you mean cc.KeyCode.KEY_SPACE?',
  ],
  ['pirnt(1)', 'warning: neither the engine nor any script defines the global pirnt; did you mean print?'],
  [
    '(...):setPositon(1, 2)',
    'warning: neither the engine nor any script defines a method setPositon; did you mean setPosition?',
  ],
  [
    'function Shop.add() total = 1\ntotal = 2 end',
    'warning: this makes the global total; write local, or _G.total if that is meant',
  ],
  ['if ... then speed = 3 end', 'warning: this makes the global speed; write local, or _G.speed if that is meant'],
  ['local x = = 1', "error: unexpected symbol near '='"],
  ['return 1 // 2', "error: unexpected symbol near '/'"],
])('%s is reported with its file and line', (source, finding) => {
  expect(check(`\ufeff-- cc.Sprite3D:create("no.png")\r\nlocal _ = 1;\r\n${source}`)).toEqual([
    `src/main.lua:3: ${finding}`,
  ]);
});

test.each([
  'cc.Sprite:create("art/hero.png"):setSpriteFrame("ok.png") cc.Sprite:create("res/art/../art/hero.png")',
  'cc.FileUtils:getInstance():addSearchPath("res/art") cc.Sprite:create("hero.png")',
  'cc.FileUtils:getInstance():addSearchPath("res/" .. ...) cc.Sprite:create("hero.png")',
  'local names = { "hero.png", ("%d.png"):format(1), ... .. "_on.png", "http://localhost/a.png" }',
  'cc.FileUtils:getInstance():isFileExist("maybe.png")',
  'require "app.shop" require "app/shop.lua" require "cjson" pcall(require, "ffi") Shop:buy()',
  'require "socket" socket.gettime() require("moonstage.driver").wait(1)',
  'function cc.Node:wobble() end cc.Sprite:create():wobble()',
  'cc.exports = {} cc.exports.Game = {} rawset(_G, "Hud", {}) _G.Map = {} Game.a() Hud.b() Map.c()',
  'if cc.Sprite3D and not cc.Teapot then return cc.Kettle or 1, cc.Cup ~= nil end',
  'Gold = 0 _G.lives = 3 bag = bag or {} function earn() Gold, lives, bag = 1, 2, {} end',
  'module("shop", package.seeall) price = 3 function raise() rise = 1 end',
  'local function boot() function __G__TRACKBACK__() end end',
  'local cc = { Teapot = {} } cc.Teapot.pour()',
  'cc.Node:create():getChildByName("a"):setString("b")',
  'cc.PhysicsBody:createCircle(1):setMass(1) cc.CSLoader:createNode(...)',
  'cc.Sprite3D = class("Mine") cc.Sprite3D:create()',
  `return ${Array(20_000).fill('1').join(' + ')}`,
])('what works raises no alarm (%#)', (source) => {
  expect(check(source)).toEqual([]);
});

test("a project's cocos folder counts for what it defines, and not for what it mentions", () => {
  const framework = {
    'src/cocos/init.lua': 'function cc.load() cc.Sprite3D:create("no.png") end cc.Camera = cc.Camera or {}',
  };
  expect(check('cc.load()\ncc.Camera:create()', framework)).toEqual([
    'src/main.lua:2: error: cc.Camera is not supported: there is no 3D',
  ]);
});

test('a global that another script uses is no accident', () => {
  expect(check('volume = 1', { 'src/app/music.lua': 'return volume' })).toEqual([]);
});

test('a path in a long table is reported on its own line', () => {
  expect(check('return {\n"art/hero.png",\n"gone.png",\n}')).toEqual([expect.stringMatching(/^src\/main.lua:3: /)]);
});

test('a script that is not source text is an error, and the others are still checked', () => {
  const files = {
    'src/a.lua': '\x1bLJ\x02',
    'src/b.luac': '\x1bLJ\x02',
    'src/d.luac': 'return 1',
    'src/c.lua': Uint8Array.of(0xff, 0xfe, 45, 0),
  };
  expect(check('io.popen()', files)).toEqual([
    'src/a.lua:1: error: cannot load precompiled bytecode; use the source text',
    'src/b.luac:1: error: compiled scripts cannot be loaded; use the source text',
    'src/c.lua:1: error: the source is UTF-16; save it as UTF-8',
    'src/main.lua:1: error: io.popen is not supported',
  ]);
});

test('the command runs nothing, and fails for an error, or under --strict for a warning', async () => {
  const doubtful = folder({ 'src/main.lua': 'print("ran") seal.open()' });
  const [lenient, strict, broken] = await Promise.all([
    moonstage(['check', doubtful]),
    moonstage(['check', doubtful, '--strict']),
    moonstage(['check', folder({ 'src/main.lua': '\ncc.Sprite3D:create()' })]),
  ]);
  expect([lenient.code, strict.code]).toEqual([0, 1]);
  expect(lenient.stdout).toMatch(/^src\/main.lua:1: warning: .* seal\n0 errors and 1 warning\n$/);
  expect(broken).toEqual({
    code: 1,
    stdout: 'src/main.lua:2: error: cc.Sprite3D is not supported: there is no 3D\n',
    stderr: 'moonstage: 1 error and 0 warnings\n',
  });
});

test('the uses of LuaSocket that cannot work in a browser are named', () => {
  const gateway = { 'moonstage.json': '{ "gateway": "/gateway" }' };
  const usual = `local net = require "socket"
    local tcp = net.tcp() tcp:settimeout(5) tcp:connect("a", 1) net.select(nil, { tcp }, 5)
    tcp:settimeout(0) tcp:receive(2) net.select({ tcp }, nil, 0) tcp:shutdown()`;
  expect(check(usual, gateway)).toEqual([]);
  expect(check(usual)).toEqual([expect.stringMatching(/main.lua:2: warning: .*set `gateway`/)]);
  const blocking = `require "socket" local tcp = socket.connect("a", 1)
    tcp:receive("*l")
    socket.select({ tcp })
    socket.sleep(1)
    socket.udp()
    tcp:listen()
    require("socket.http").request("http://a/")`;
  expect(check(blocking, gateway).map((line) => /:(\d): warning: (\S+)/.exec(line)?.slice(1).join(' '))).toEqual([
    '2 receive',
    '3 socket.select',
    '4 socket.sleep',
    '5 socket.udp',
    '6 listen',
    '7 socket.http.request',
  ]);
});

test('a C library defines its global once a script requires it', () => {
  const uses = 'string.pack("b", 1) md5.sum("") crypt.randomkey()';
  expect(check(`require "pack" require "md5.core" require "client.crypt" ${uses}`)).toEqual([]);
  expect(check(uses)).toHaveLength(3);
});
