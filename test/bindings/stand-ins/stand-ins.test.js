import { expect, test } from 'vitest';
import { play } from '../../support/game.js';

const withStandIns = (source) => play(`standIn = require("moonstage.stand_in")\n${source}`);
const warnedOf = ({ warnings }) => warnings.map((warning) => /(\S+) is a stand-in/.exec(warning)[1]);

test('each stand-in gives its result, and warns once, where it is first used', async () => {
  const game = await withStandIns(`
    standIn.func("sdk.Pay:list", { count = 2 }) standIn.func("sdk.Pay:list():first", "gems")
    standIn.func("decrypt", standIn.firstString) standIn.func("unused")
    standIn.value("sdk.Pay.FAILED", 7) standIn.bridge("com/studio/Sdk:id", "5")
    standIn.module("rpc.core") standIn.func("require('rpc.core').send", true) standIn.module("version", "1.2")`);
  expect(game.warnings).toEqual([]);
  game.lua(`sdk.Pay:list().count = 3
    print(sdk.Pay:list().count, sdk.Pay:list():first(), decrypt(1, "text"), sdk.Pay.FAILED, sdk.Pay.OTHER)
    print(require("rpc.core").send(), require("version"), LuaJavaBridge.callStaticMethod("com/studio/Sdk", "id", {}, "()I"))`);
  expect(game.printed).toEqual(['2\tgems\ttext\t7\tnil', 'true\t1.2\ttrue\t5']);
  expect(game.warnings[0]).toBe('evaluate:1: sdk.Pay:list is a stand-in for native code that is not ported yet');
  expect(warnedOf(game)).toEqual([
    'sdk.Pay:list',
    'sdk.Pay:list():first',
    'decrypt',
    'sdk.Pay.FAILED',
    "require('rpc.core')",
    "require('rpc.core').send",
    "require('version')",
    'com/studio/Sdk:id',
  ]);
});

test('a stand-in class is a real node or action, which Lua can extend', async () => {
  const game = await withStandIns(`
    standIn.class("cc.Sprite3D", "cc.Layer") standIn.func("cc.Sprite3D:create", standIn.instance("cc.Sprite3D"))
    standIn.func("cc.Sprite3D:setModel", standIn.receiver) standIn.func("cc.Sprite3D:getInstance", standIn.shared("cc.Sprite3D"))
    standIn.class("CircleBy", "cc.ActionInterval") standIn.func("CircleBy:create", standIn.instance("CircleBy"))
    hero = class("Hero", function() return cc.Sprite3D:create("a.c3b") end).new():setModel("b"):setPosition(3, 4)
    scene:addChild(hero)
    hero:runAction(cc.Sequence:create(CircleBy:create(0.5, cc.p(0, 0)), cc.RemoveSelf:create()))
    one = cc.Sprite3D:getInstance()`);
  game.step(25);
  expect(game.get('{ tolua.type(hero), hero:getPositionX(), hero:getParent() == scene }')).toEqual([
    'cc.Sprite3D',
    3,
    true,
  ]);
  game.step(10);
  expect(game.get('{ tolua.isnull(hero), tolua.isnull(one), one == cc.Sprite3D:getInstance() }')).toEqual([
    true,
    false,
    true,
  ]);
});

test('a stand-in does not replace what is there', async () => {
  const game = await withStandIns(`require("moonstage.bridge").register("Sdk", { id = function() return "real" end })
    standIn.bridge("Sdk:id", "") standIn.module("cjson") standIn.value("cc.PLATFORM_OS_MAC", 0)
    standIn.class("cc.Sprite", "cc.Node") standIn.func("cc.Sprite:getPositionX", 9)
    print(cc.Sprite:create():getPositionX(), require("cjson").encode(1), cc.PLATFORM_OS_MAC, LuaObjcBridge.callStaticMethod("Sdk", "id"))`);
  expect([game.printed, game.warnings]).toEqual([['0\t1\t2\ttrue\treal'], []]);
});
