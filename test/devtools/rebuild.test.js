import { expect, onTestFinished, test } from 'vitest';
import { observerOf } from '../../devtools/observer.ts';
import { Rebuilder } from '../../devtools/rebuilder.ts';
import { Recorder } from '../../devtools/recorder.ts';
import { startRuntime } from '../../host/boot.ts';
import { nodeEnvironment } from '../../host/node/environment.ts';
import { playModules } from '../host/reload/support.js';
import { STAGE } from '../support/game.js';
import { VM } from '../support/vm.js';

/** A headless game that is observed as `dev` observes it. */
async function develop(sources, main) {
  const [rebuilder, errors] = [new Rebuilder(), []];
  const files = Object.entries(sources).map(([name, source]) => [`src/${name}.lua`, source]);
  const onError = (message) => {
    errors.push(message);
    rebuilder.noteError(message);
  };
  const runtime = await startRuntime(
    { project: { 'src/main.lua': STAGE + main, ...Object.fromEntries(files) }, vm: VM, onError },
    { ...nodeEnvironment, observer: observerOf(new Recorder(), rebuilder) },
  );
  rebuilder.watch(runtime.lua);
  onTestFinished(() => {
    runtime.dispose();
    expect(errors).toEqual([]);
  });
  const running = { ...sources };
  const step = (frames = 3) => Array.from({ length: frames }, () => runtime.step());
  step();
  return {
    runtime,
    errors,
    step,
    get: (expression) => runtime.evaluate(`return ${expression}`),
    edit(name, from, to) {
      expect(running[name]).toContain(from);
      const { report, message } = runtime.reload(name, (running[name] = running[name].replace(from, to)));
      expect(message).toBeUndefined();
      step();
      return report;
    },
  };
}

const PANELS = {
  words: 'return { title = "Mail" }',
  mail: `local words, Mail = require("words"), class("Mail", require("moonstage.ui_manager").Panel)
    function Mail:ctor(owner)
      self.page, self.title = 1, words.title .. " of " .. owner
      self:subscribe("ping", function() pings = (pings or 0) + 1 end)
    end
    function Mail:onOpen(tab) self.tab = tab end
    function Mail:describe() return self.title .. ", " .. self.tab .. ", " .. self.page end
    function Mail:saveState() return self.page end
    function Mail:restoreState(page) self.page = page end
    return Mail`,
  bag: `return function() local bag = require("moonstage.ui_manager").Panel.new() bag.size = 10 return bag end`,
};
const OPEN = `ui = require("moonstage.ui_manager").getInstance():register("mail", "mail"):register("bag", require("bag"))
  ui:attachTo(scene) mail = ui:showToScene(ui:getOrCreatePanel("mail", "Ann"), "inbox") mail.page = 4 bag = ui:showToScene("bag")`;

test('an open panel whose strings changed is built again, with its arguments, its state and its place', async () => {
  const game = await develop(PANELS, OPEN);
  const before = game.runtime.stats();
  game.edit('words', 'Mail', 'Post');
  expect(game.get('{ ui:getPanel("mail"):describe(), ui:getTopPanel() == bag }')).toEqual([
    'Post of Ann, inbox, 4',
    true,
  ]);
  game.runtime.evaluate('director:getEventDispatcher():dispatchCustomEvent("ping")');
  expect([game.get('pings'), game.runtime.stats()]).toEqual([1, before]);
});

test('a panel that the game kept stands for the new one, and a maker may be a function', async () => {
  const game = await develop(PANELS, OPEN);
  game.edit('mail', '" of "', '" for "');
  game.edit('mail', '" for "', '" to "');
  game.edit('bag', '10', '20');
  game.runtime.evaluate('mail.page = 5 mail:setTag(3)');
  expect(game.get('{ mail:describe(), ui:getPanel("mail"):getTag(), bag.size }')).toEqual([
    'Mail to Ann, inbox, 5',
    3,
    20,
  ]);
  game.runtime.evaluate('mail:close()');
  expect(game.get('ui:getPanel("mail")')).toBeUndefined();
});

test('what a rebuilt panel leaves behind asks for no restart, unless it has asked to be left alone', async () => {
  const game = await develop(PANELS, OPEN);
  expect(game.edit('mail', 'pings = (pings or 0) + 1', 'pings = owner').needsRestart).toEqual([]);
  game.runtime.evaluate('mail.rebuilds = false');
  expect(game.edit('mail', 'pings = owner', 'pings = self').stale).toHaveLength(1);
});

test('a panel whose new constructor fails comes back with its state when that is fixed', async () => {
  const game = await develop(PANELS, OPEN);
  game.edit('mail', 'words.title', 'wrods.title');
  expect([game.errors.splice(0), game.get('ui:getPanel("mail")')]).toEqual([
    [expect.stringContaining('wrods')],
    undefined,
  ]);
  game.edit('mail', 'wrods', 'words');
  expect(game.get('mail:describe()')).toBe('Mail of Ann, inbox, 4');
});

test('outside dev no panel is built again', async () => {
  const game = await playModules(PANELS, OPEN);
  game.edit('words', 'Mail', 'Post');
  expect(game.get('{ ui:getPanel("mail") == mail, mail.title }')).toEqual([true, 'Mail of Ann']);
});

const later = (code) => `scene:runAction(cc.CallFunc:create(function() ${code} end))`;
const BUILD = 'self:addChild(cc.Node:create()) self:setName(naem .. "!") self:addChild(cc.Node:create())';

test.each([
  ['its constructor', `function S:ctor() ${BUILD} end`, 'director:replaceScene(require("battle").new())'],
  [
    'its onEnter',
    `function S:ctor() self:enableNodeEvents() end function S:onEnter() ${BUILD} end`,
    'director:replaceScene(require("battle").new())',
  ],
  [
    "a call under the game's own handler",
    `function S:ctor() ${BUILD} end`,
    'xpcall(function() director:replaceScene(require("battle").new()) end, __G__TRACKBACK__)',
  ],
])('a scene that failed in %s is built again, once, when that is fixed', async (_, methods, go) => {
  const game = await develop(
    { battle: `local S, name = class("S", cc.Scene), "battle" ${methods} return S` },
    later(go),
  );
  game.edit('battle', 'naem', 'nmae');
  expect(game.errors.splice(0)).toEqual([expect.stringContaining('naem'), expect.stringContaining('nmae')]);
  game.edit('battle', 'nmae', 'name');
  game.runtime.evaluate('built = director:getRunningScene()');
  game.edit('battle', '"!"', '"?"');
  expect(game.get('{ built:getName(), built:getChildrenCount(), built == director:getRunningScene() }')).toEqual([
    'battle!',
    2,
    true,
  ]);
});

test.each([
  ['has a syntax error', 'return = function() return cc.Scene:create() end', '= f', 'f'],
  ['raises as it loads', 'oops() return function() return cc.Scene:create() end', 'oops()', ''],
])('a scene whose module %s is built when that is fixed', async (_, source, from, to) => {
  const game = await develop({ BattleScene: source }, later('director:replaceScene(require("BattleScene")())'));
  expect(game.errors.splice(0)).toHaveLength(1);
  game.edit('BattleScene', from, to);
  expect(game.get('director:getRunningScene() ~= scene')).toBe(true);
});

test('a callback that failed for another reason, or before the game moved on, is not called again', async () => {
  const m =
    'return { pay = function() paid = (paid or 0) + 1 oops() end, go = function() cc.Scene:create() went = (went or 0) + 1 oops() end }';
  const game = await develop({ m }, `${later('require("m").go()')}`);
  game.runtime.evaluate('scene = cc.Scene:create() director:replaceScene(scene)');
  game.step();
  game.runtime.evaluate(later('require("m").pay()'));
  game.step();
  expect(game.errors.splice(0)).toHaveLength(2);
  game.edit('m', 'return', 'function oops() end return');
  expect(game.get('{ paid, went }')).toEqual([1, 1]);
});
