import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeKeys } from '../../../cli/release/publish.ts';
import { moonstage } from '../../support/cli.js';
import { folder, writeFiles } from '../../support/files.js';
import { httpServer } from '../../support/net.js';

const SCENE = 'local scene = cc.Scene:create() cc.Director:getInstance():runWithScene(scene)';

const CPP = `
static int lua_Radar_create(lua_State* L) { object_to_luaval<Radar>(L, "studio.Radar", Radar::create()); return 1; }
static int lua_Radar_range(lua_State* L) { tolua_pushnumber(L, 5); return 1; }
static int lua_Radar_sweep(lua_State* L) { return 0; }
int register_radar(lua_State* L) {
  tolua_cclass(L, "Radar", "studio.Radar", "cc.Sprite", nullptr);
  tolua_beginmodule(L, "Radar");
    tolua_function(L, "create", lua_Radar_create);
    tolua_function(L, "range", lua_Radar_range);
    tolua_function(L, "sweep", lua_Radar_sweep);
    tolua_function(L, "neverUsed", lua_Radar_sweep);
    tolua_constant(L, "WIDE", 3);
  tolua_endmodule(L);
}`;

const GAME = {
  'frameworks/runtime-src/Classes/AppDelegate.cpp': 'engine->executeScriptFile("boot.lua");',
  'frameworks/runtime-src/Classes/lua_radar_auto.cpp': CPP,
  'lua/boot.lua': `${SCENE}
    assert(cc.Application:getInstance():getTargetPlatform() == cc.PLATFORM_OS_ANDROID)
    local radar = studio.Radar:create()
    scene:addChild(radar)
    local _, id = LuaJavaBridge.callStaticMethod("com/studio/Device", "getId", {}, "()Ljava/lang/String;")
    print(tolua.type(radar), radar:range(), studio.Radar.WIDE, "v" .. appVersion(), id)
    require("screens.later").radar = radar`,
  'lua/screens/later.lua': `local M = {}
    function M.open() M.radar:sweep() require("voice.core").record() if crashReport then crashReport() end end
    return M`,
  'server/secret.lua': 'return "secret"',
};

const read = (...path) => readFileSync(join(...path), 'utf8');
const statements = (cwd) => read(cwd, 'port/natives.lua').match(/^(standIn|require|\S+ = \d).*/gm) ?? [];

async function port(cwd, ...flags) {
  const { code, stdout, stderr } = await moonstage(['port', '.', ...flags], { cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

test('port finds the layout, the platform and the native code, and no stand-in is silent', async () => {
  const cwd = folder(GAME);
  const report = await port(cwd);
  expect(JSON.parse(read(cwd, 'moonstage.json'))).toEqual({
    entry: 'lua/boot.lua',
    include: ['lua'],
    searchPaths: ['lua'],
    preload: ['port/natives.lua'],
    platform: 'android',
  });
  expect(statements(cwd)).toEqual([
    'standIn.func("appVersion", "1.0.0")',
    'standIn.module("voice.core")',
    `standIn.func("require('voice.core').record")`,
    'standIn.class("studio.Radar", "cc.Sprite")',
    'studio.Radar.WIDE = 3',
    'standIn.func("studio.Radar:create", standIn.instance("studio.Radar"))',
    'standIn.func("studio.Radar:range", 0)',
    'standIn.func("studio.Radar:sweep")',
    'standIn.bridge("com/studio/Device:getId", "0")',
  ]);
  expect(read(cwd, 'port/natives.lua')).toContain(
    '-- Used at lua/screens/later.lua:2\nstandIn.func("studio.Radar:sweep")',
  );
  expect(report).toContain('  studio.Radar: the class, create, range, sweep\n');
  expect(report).toContain('shows a scene with no error');
  for (const [path, text] of Object.entries(GAME)) expect(read(cwd, path)).toBe(text);
  expect(readdirSync(cwd).sort()).toEqual(['frameworks', 'lua', 'moonstage.json', 'port', 'server']);

  writeKeys(cwd);
  const [build, release] = ['build . --out site', 'release . --key private.pem --out updates'];
  const all = (...lines) => Promise.all(lines.map((line) => moonstage(line.split(' '), { cwd })));
  const [run, checked, ...refused] = await all('run . --frames 1', 'check .', build, release);
  expect(run.stdout).toBe('studio.Radar\t0\t3\tv1.0.0\t0\n');
  expect(run.stderr).toContain('warning: lua/boot.lua:6: appVersion is a stand-in');
  expect(checked.stdout.match(/^port\/natives\.lua:\d+: warning: .* is a stand-in/gm)).toHaveLength(8);
  expect(checked.stdout).toContain('0 errors');
  for (const each of refused) expect(each).toMatchObject({ code: 1, stderr: expect.stringContaining('8 stand-ins') });
  expect(['site', 'updates'].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
  for (const each of await all(`${build} --force`, `${release} --force`)) expect(each.code).toBe(0);
});

test('running it again keeps what a person wrote, adds what is new, and drops what has been ported', async () => {
  const cwd = folder({
    'src/main.lua': `${SCENE} print(sdk.name() .. sdk.region() .. sdk.shop(), deviceKind()) sdk.log()`,
  });
  await port(cwd);
  const natives = join(cwd, 'port/natives.lua');
  const edited = read(natives)
    .replace('"sdk.region", ""', '"sdk.region", "eu"')
    .replace('standIn.func("sdk.log', '-- $&');
  writeFileSync(natives, edited.replaceAll('\n', '\r\n'));
  // The comment is in GBK.
  const own = Buffer.from(
    '-- \xb5\xc7\xc2\xbc\r\nfunction sdk.name() return "ours" end\r\nsdk.log = print\r\n',
    'latin1',
  );
  appendFileSync(natives, Buffer.concat([own, Buffer.from('return true')]));
  const settings =
    '{"bindings": "own.js", "platform": "ipad", "entry": "src/main.lua", "preload": ["port/natives.lua"]}';
  writeFiles(cwd, {
    'moonstage.json': settings,
    'own.js': `import { defineNamespace, t } from 'moonstage';
      export default [defineNamespace('_G', '').func('deviceKind', '', [], t.string, () => 'web')];`,
    'src/later.lua': 'return function() sdk.share() end',
  });

  expect(await port(cwd)).toContain('has 3 stand-ins, 1 new');
  expect(statements(cwd)).toEqual([
    'standIn.func("sdk.region", "eu")',
    'standIn.func("sdk.shop", "")',
    'standIn.func("sdk.share")',
  ]);
  const second = readFileSync(natives);
  expect([second.includes(own), read(cwd, 'moonstage.json')]).toEqual([true, settings]);
  expect((await moonstage(['run', '.', '--frames', '1'], { cwd })).stdout).toBe('ourseu\tweb\n\n');
  await port(cwd);
  expect(readFileSync(natives)).toEqual(second);
});

test('booting finds what the scripts do not show, and results that let the game go on', async () => {
  const cwd = folder({
    'src/main.lua': `local function java(method) return LuaJavaBridge.callStaticMethod("Sdk", method, {}, "()V") end
      local function call(object) return object:whisper() end
      xpcall(function()
        java("start")
        call(cc.Director:getInstance())
        call(Chat:create())
        if onlyOnPhones then print(1) end
        onlyOnPhones()
        assert(verifySignature())
        assert(channelName():match("."))
        unpackAssets("a.zip", function(code) require(code == 1 and "home") end)
      end, print)`,
    'src/home.lua': SCENE,
  });
  expect(await port(cwd)).toContain('shows a scene with no error');
  expect(statements(cwd)).toEqual([
    'standIn.func("channelName", "1")',
    'standIn.func("onlyOnPhones")',
    'standIn.func("unpackAssets", standIn.callBack(1))',
    'standIn.func("verifySignature", true)',
    'standIn.func("Chat:create", standIn.instance("Chat"))',
    'standIn.func("Chat:whisper")',
    'standIn.func("cc.Director:whisper")',
    'standIn.bridge("Sdk:start")',
  ]);
});

test('it finds the design size, the functions that read files, and the methods of an object in a field', async () => {
  const cwd = folder({
    'frameworks/cocos2d-x/socket.c':
      'static luaL_Reg all[] = { { "connect", c } }; int open(lua_State *L) { return 0; }',
    'frameworks/Classes/own.cpp': `static luaL_Reg all[] = { { "connect", c }, { NULL, NULL } };
      int schema(lua_State *L) { Data data = files->getDataFromFile(name); lua_pushlstring(L, data); return 1; }
      int luaopen_rpc(lua_State *L) { lua_register(L, "schema", schema); return 1; }`,
    'src/config.lua': 'CC_DESIGN_RESOLUTION = { width = 720, height = 1280, autoscale = "EXACT_FIT" }',
    'src/link.lua': 'return { open = function(self) if self.native:dial() then self:retry() end end, retry = print }',
    'src/main.lua': `${SCENE} require("link").native = Socket:create() connect = require("rpc").connect
      print(schema("a.txt"), readDecryptFile("a.txt"), cc.Director:getInstance():getWinSize().height)`,
    'res/a.txt': 'text',
  });
  expect(await port(cwd)).toContain('that scene draws nothing');
  expect(statements(cwd)).toEqual(
    expect.arrayContaining(['standIn.func("Socket:dial", false)', `standIn.func("require('rpc').connect")`]),
  );
  expect((await moonstage(['run', '.', '--frames', '1'], { cwd })).stdout).toBe('text\ttext\t1280\n');
});

test('it writes no stand-in for what the engine or the game has, reaches no server, and tells of an error', async () => {
  const { url, requests } = await httpServer();
  const cwd = folder({
    'src/main.lua': `${SCENE}
      _G["Made" .. "Later"] = { open = print }
      MadeLater.open(require("cjson").encode({}), cc.Sprite:create(), struct.pack("B", 1), pcall(require, "ffi"))
      local request = cc.XMLHttpRequest:new() request:open("GET", "${url}") request:send()
      scene:runAction(cc.Sequence:create(cc.DelayTime:create(5), cc.CallFunc:create(function() error("a bug") end)))`,
  });
  const report = await port(cwd);
  expect([statements(cwd), requests]).toEqual([['require("struct")'], []]);
  expect(report).toMatch(/no native code is left[^]*shows a scene, but has an error[^]*src\/main\.lua:5: a bug/);
});

test('it requires a library that the C++ opens and the scripts name, even if they only test for it', async () => {
  const cwd = folder({
    'Classes/AppDelegate.cpp': 'luaopen_pack(L); luaopen_lsqlite3(L); luaL_requiref(L, "z", luaopen_zlib, 1);',
    'src/main.lua': `${SCENE} if string.pack and zlib then print(string.pack("b", 65)) end`,
  });
  await port(cwd);
  expect(new Set(statements(cwd))).toEqual(new Set(['require("pack")', 'require("zlib")']));
});

test("it requires lpack for a script that calls a string's unpack", async () => {
  const cwd = folder({ 'src/main.lua': `${SCENE} function later(data) return data:unpack(">H") end` });
  await port(cwd);
  expect(statements(cwd)).toEqual(['require("pack")']);
});

const [STOCK_CJSON, COCOS_CJSON] = ['json_cfg_decode_max_depth', 'json_cfg_decode_max_depth decode_lua_nil'];
const DROPS_NULL = ['require("cjson").decode_lua_nil(true)'];
const IN_COCOS = { 'frameworks/cocos2d-x/external/lua/cjson/lua_cjson.c': COCOS_CJSON };

test.for([
  { copy: "Cocos's copy", files: IN_COCOS, expected: DROPS_NULL },
  { copy: 'a copy that is not there', files: { 'Classes/lua.cpp': 'luaopen_cjson(L);' }, expected: DROPS_NULL },
  {
    copy: "the game's own stock copy",
    files: { ...IN_COCOS, 'Classes/a.h': 'luaopen_cjson', 'Classes/json.c': STOCK_CJSON },
    expected: [],
  },
])('cjson decodes null as $copy did', async ({ files, expected }) => {
  const check = `assert((require("cjson").decode("[null]")[1] == nil) == ${expected.length > 0})`;
  const cwd = folder({ ...files, 'src/main.lua': `${SCENE} ${check}` });
  expect(await port(cwd)).toContain('shows a scene with no error');
  expect(statements(cwd)).toEqual(expected);
});

test.for([
  [{ 'src/main.luac': '' }, 'compiled scripts cannot be ported'],
  [{ 'src/main.lua': '', 'port/natives.lua': 'function (' }, 'port/natives.lua:1: '],
  [{ 'src/main.lua': '', 'moonstage.json': '{"entyr": 1}' }, 'there is no key "entyr"'],
])('port refuses %j, and writes nothing', async ([files, message]) => {
  const cwd = folder(files);
  const before = readdirSync(cwd, { recursive: true });
  expect(await moonstage(['port', '.'], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});
