import { expect, test } from 'vitest';
import { defineBridge, defineModule, t } from '../../../host/node/index.ts';
import { play } from '../../support/game.js';

const BRIDGE = `bridge = require("moonstage.bridge")
  java, objc = LuaJavaBridge.callStaticMethod, LuaObjcBridge.callStaticMethod `;

test('a Java call converts its arguments and its result by the signature', async () => {
  const game = await play(`${BRIDGE}
    bridge.register("com.studio.Sdk", { show = function(...) print(...) return "7.9" end, none = function() end })
    print(java("com/studio/Sdk", "show", { 2.9, "1.5", 0, 12, nil }, "(IFZLjava/lang/String;Z)I"))
    print(java("com/studio/Sdk", "show", {}, "()V"))
    for _, type in ipairs({ "Z", "F", "Ljava/lang/String;" }) do print(java("com/studio/Sdk", "none", {}, "()" .. type)) end
    print(java("com/studio/Sdk", "show", {}, "(Ljava/lang/String)V"))`);
  expect(game.printed).toEqual([
    '2\t1.5\ttrue\t12\tfalse',
    'true\t7',
    '',
    'true\tnil',
    'true\tfalse',
    'true\t0',
    'true\t',
    'false\t-2',
  ]);
});

test('a Lua handler gets callbacks as functions, and the latest handler of a method wins', async () => {
  const game = await play(`${BRIDGE}
    bridge.register("Sdk", { pay = error, login = function(user, done) done(user .. "!") end })
    bridge.register("Sdk", { pay = function(args) args.done(args.price) return { id = 1 } end })
    java("Sdk", "login", { "ada", print }, "(Ljava/lang/String;I)V")
    print(select(2, objc("Sdk", "pay", { price = 6, done = print })).id, bridge.has("Sdk", "pay"), bridge.has("Sdk", "x"))`);
  expect(game.printed).toEqual(['ada!', '6', '1\ttrue\tfalse']);
});

test('a call with no handler fails with a code and one warning, and an error in a handler is reported', async () => {
  const game = await play(`${BRIDGE}
    bridge.register("Sdk", { crash = function() error("no store") end })
    for _ = 1, 2 do print(java("Other", "open", {}, "()V")) end
    print(objc("Other", "open")) print(objc("Sdk", "open")) print(objc("Sdk", "crash"))`);
  expect(game.printed).toEqual(['false\t-3', 'false\t-3', 'false\t-2', 'false\t-3', 'false\t-4']);
  expect(game.warnings).toEqual([
    expect.stringContaining('src/main.lua:4: the native method Other:open has no handler'),
    expect.stringContaining('Sdk:open has no handler'),
  ]);
  expect(game.takeErrors()).toEqual([expect.stringContaining('src/main.lua:3: no store')]);
});

test('a TypeScript handler keeps several callbacks, and each call of one runs in the next frame', async () => {
  const replies = [];
  const done = t.callback([t.string]);
  const sdk = defineBridge('Sdk', 'An SDK.')
    .func('login', 'For Java.', [done], t.none, (_, callback) => void replies.push(callback.queued()))
    .func('pay', 'For Objective-C.', [t.record('table', { done })], t.integer, (_, args) =>
      replies.push(args.done.queued()),
    );
  const main = `LuaJavaBridge.callStaticMethod("Sdk", "login", { print }, "(I)V")
    print(LuaObjcBridge.callStaticMethod("Sdk", "pay", { done = error }))
    print(Sdk, require("sdk.core").VERSION)`;
  const bindings = [sdk, defineModule('sdk.core', 'A C module.').constants({ VERSION: 3 })];
  const game = await play(main, {}, { bindings, lean: true });
  for (const [reply, word] of [
    [0, 'a'],
    [1, 'refused'],
    [0, 'b'],
  ])
    replies[reply](word);
  expect(game.printed).toEqual(['true\t2', 'nil\t3']);
  game.step();
  expect([game.printed.slice(2), game.takeErrors()]).toEqual([['a', 'b'], [expect.stringContaining('refused')]]);
});
