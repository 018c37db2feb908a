import { expect, test } from 'vitest';
import { defineNamespace, t } from '../../../host/node/index.ts';
import { reloadProject } from '../../../host/reload/reload.ts';
import { folder } from '../../support/files.js';
import { VM } from '../../support/vm.js';
import { serveFolder } from '../update/support.js';
import { playModules } from './support.js';

const METHOD = 'function Hero:power() return self.hp end return Hero';

/** Ways to write a class. The comment marks where a constructor gains a statement, and names the object there. */
const CLASSES = {
  'class()': 'local Hero = class("Hero") function Hero:ctor(n) self.hp = 10 --[[self]] end',
  'a node': 'local Hero = class("Hero", cc.Node) function Hero:ctor(n) self:retain() self.hp = 10 --[[self]] end',
  'a helper of the constructor': `local Hero = class("Hero")
    function Hero:ctor(n) self:fill(n) end function Hero:fill(n) self.hp = 10 --[[self]] end`,
  setmetatable: `local Hero = {} Hero.__index = Hero
    function Hero.new(n) local o = setmetatable({}, Hero) o.hp = 10 --[[o]] return o end`,
  'a metatable for each object': `local Hero = {}
    function Hero.new(n) local self = { hp = 10 } --[[self]] return setmetatable(self, { __index = Hero }) end`,
  'a module that is its own object': `local Hero = {}
    function Hero:init(n) self.hp = 10 --[[self]] end function Hero.new(n) Hero:init(n) return Hero end`,
};

async function playClass(source, main = 'hero = require("hero").new(3)', others = {}) {
  const game = await playModules({ hero: `${source} ${METHOD}`, ...others }, main);
  const [mark, object] = /--\[\[(\w+)\]\]/.exec(source);
  const gain = (statement, use = 'self.hp + self.mana') =>
    game.edit('hero', mark, statement.replaceAll('@', object), 'return self.hp', `return ${use}`);
  return { ...game, gain };
}

test.each(Object.keys(CLASSES))('with %s, running objects get a new field that is a constant', async (style) => {
  const game = await playClass(CLASSES[style]);
  const report = game.gain('@.mana = 5');
  expect([game.get('hero:power()'), report.added, report.needsRestart]).toEqual([
    15,
    ["hero: 'mana' of 1 running object"],
    [],
  ]);
});

test.each(Object.keys(CLASSES))('with %s, a new field that is computed needs a restart', async (style) => {
  const game = await playClass(CLASSES[style]);
  expect(game.gain('@.mana = n * 2').needsRestart).toEqual([
    expect.stringMatching(/^hero: Hero\.\w+ now sets 'mana', and the old code has set up 1 running object$/),
  ]);
});

test('each object gets a table of its own, also those of a subclass and those that only a callback holds', async () => {
  const main = `local Hero = require("hero") a, b = Hero.new(), require("knight").new() local c = Hero.new()
    director:getScheduler():scheduleScriptFunc(function() third = c:power() end, 0, false)`;
  const game = await playClass(CLASSES['class()'], main, { knight: 'return class("Knight", require("hero"))' });
  game.gain('@.bag = { gold = 2 }', 'self.bag.gold');
  game.step(2);
  expect(game.get('{ a:power(), b:power(), third, a.bag ~= b.bag, require("knight").bag == nil }')).toEqual([
    2,
    2,
    2,
    true,
    true,
  ]);
});

test.each([
  ['is filled further', '@.mana = {} table.insert(@.mana, 1)', 'self.mana[1]'],
  ['is set only sometimes', 'if n then @.mana = 1 end', 'self.mana'],
  [
    'changes its type',
    '@.hp = nil',
    undefined,
    ['self.hp = 10', 'self.hp = { now = 10 }', 'return self.hp', 'return self.hp.now'],
  ],
  ['is renamed', '', undefined, ['self.hp = 10', 'self.life = 10', 'return self.hp', 'return self.life']],
  [
    'is set as it is opened',
    '',
    undefined,
    ['return self.hp end', 'return self.tab + 1 end function Hero:open() self.tab = 1 end'],
  ],
])('a field that %s needs a restart', async (_, statement, use, edits) => {
  const game = await playClass(CLASSES['class()']);
  const report = edits ? game.edit('hero', ...edits) : game.gain(statement, use);
  expect(report.needsRestart).toHaveLength(1);
});

test('a field of a table inside the object, of a plain record, and of the module count too', async () => {
  const m = `local M = {} M.__index = M local cache
    function M.new() return setmetatable({ stats = { hp = 1 } }, M) end
    function M.newItem(n) return { kind = "item", count = n } end
    function M.init() end
    function M:use(item) return 0 end return M`;
  const game = await playModules({ m }, 'M = require("m") M.init() unit, item = M.new(), M.newItem(1)');
  const report = game.edit(
    'm',
    'hp = 1',
    'hp = 1, mp = 2',
    'count = n',
    'count = n, weight = n',
    'M.init()',
    'M.init() cache = os.time()',
    'return 0',
    'return self.stats.mp + item.weight + cache',
  );
  expect([game.get('unit.stats.mp'), report.needsRestart]).toEqual([
    2,
    [
      "m: M.newItem now sets 'weight', and the old code has set up 1 running object",
      "m: M.init now sets 'cache', and has not run since",
    ],
  ]);
});

test("a field that only another module's method uses counts", async () => {
  const knight = 'local K = class("K", require("hero")) function K:cast() return self.mana end return K';
  const game = await playClass(CLASSES['class()'], 'k = require("knight").new(1)', { knight });
  expect(game.gain('@.mana = n', 'self.hp').needsRestart).toHaveLength(1);
});

test.each([
  ['no object is alive', '@.mana = n', undefined, 'require("hero").new(1)'],
  ['nothing uses the field', '@.mana = n', 'self.hp'],
  ['a method sets it for itself', '', '0 end function Hero:hit() self.mana = (self.mana or 0) + 1'],
  [
    'a hook gives it to them',
    '@.mana = n',
    'self.mana end require("moonstage.reload").onReload(function() hero.mana = 1 end) function Hero:x()',
  ],
])('no restart is needed when %s', async (_, statement, use, main) => {
  const game = await playClass(CLASSES['class()'], main);
  expect(game.gain(statement, use).needsRestart).toEqual([]);
});

test('an object that only a paused coroutine holds is given the field, or the report says that it may lack it', async () => {
  const main =
    'go = coroutine.wrap(function() local h = require("hero").new() coroutine.yield() return h:power() end) go()';
  const game = await playClass(CLASSES['class()'], main);
  const { needsRestart } = game.gain('@.mana = 5');
  if (VM === 'fengari') expect([needsRestart, game.get('go()')]).toEqual([[], 15]);
  else expect(needsRestart).toEqual([expect.stringContaining('a call in progress may hold an object')]);
});

test('where class() copies its fields into instances and subclasses, as in quick, the copies follow', async () => {
  const copying = `function copying(base)
    local cls = { __ctype = 1 } for key, value in pairs(base or {}) do cls[key] = value end cls.super = base
    function cls.new()
      local node = cc.Node:create():retain() for key, value in pairs(cls) do node[key] = value end
      node.class = cls node:ctor() return node
    end return cls end`;
  const source = 'local Hero = copying() Hero.BONUS = 1 function Hero:ctor() self.hp = 10 --[[self]] end';
  const main = `${copying} hero, knight = require("hero").new(), copying(require("hero")).new() knight.BONUS = 7`;
  const game = await playClass(source, main);
  game.edit('hero', 'BONUS = 1', 'BONUS = 2');
  game.gain('@.mana = 5', 'self:total() end function Hero:total() return self.hp + self.mana + self.BONUS');
  expect(game.get('{ hero:power(), knight:power(), knight.class.new():power() }')).toEqual([17, 22, 17]);
});

test('a swap that must be whole is refused with its reasons, and changes nothing', async () => {
  const game = await playClass(CLASSES['class()']);
  const { project } = game.runtime.engine.files;
  const swap = (statements) => {
    const source = `${CLASSES['class()'].replace('--[[self]]', statements)} ${METHOD.replace('self.hp', 'self.mana + self.rage')}`;
    const read = (path) => (path === 'src/hero.lua' ? new TextEncoder().encode(source) : project.read(path));
    return reloadProject(game.runtime.lua, Object.assign(Object.create(project), { read }), ['src/hero.lua'], true);
  };
  expect(swap('self.mana = 1 self.rage = n')).toEqual({
    ok: false,
    restart: true,
    message: "it needs a restart: hero: Hero.ctor now sets 'rage', and the old code has set up 1 running object",
  });
  expect(game.get('{ hero:power(), hero.mana == nil }')).toEqual([10, true]);
  expect([swap('self.mana = 1 self.rage = 2').ok, game.get('hero:power()')]).toEqual([true, 3]);
});

test.each([
  [
    'the value of a weak key',
    'private = setmetatable({ [scene] = Hero.new() }, { __mode = "k" })',
    'private[scene]:power()',
  ],
  [
    "a table view's spare cell",
    `view = cc.TableView:create(cc.size(10, 10)) scene:addChild(view) rows = 1
    view:registerScriptHandler(function() return rows end, cc.NUMBER_OF_CELLS_IN_TABLEVIEW)
    view:registerScriptHandler(function() return 10, 10 end, cc.TABLECELL_SIZE_FOR_INDEX)
    view:registerScriptHandler(function()
      local cell = cc.TableViewCell:new() cell.hero = Hero.new() return cell
    end, cc.TABLECELL_SIZE_AT_INDEX)
    view:reloadData() rows = 0 view:reloadData()`,
    'view:dequeueCell().hero:power()',
  ],
  [
    "a stencil's action that the game's own manager runs",
    `local hero, stencil, manager = Hero.new(), cc.Node:create(), cc.ActionManager:new() pending = true
    stencil:setActionManager(manager)
    stencil:runAction(cc.CallFunc:create(function() pending = false result = hero:power() end))
    scene:addChild(cc.ClippingNode:create(stencil))
    scene:scheduleUpdateWithPriorityLua(function(seconds) manager:update(seconds) end, 0)`,
    'result',
  ],
  [
    "an action of a clipping node's stencil",
    `local hero, stencil = Hero.new(), cc.Node:create() pending = true
    stencil:runAction(cc.CallFunc:create(function() pending = false result = hero:power() end))
    scene:addChild(cc.ClippingNode:create(stencil))`,
    'result',
  ],
  [
    'the callback of a request in flight',
    `local hero, request = Hero.new(), cc.XMLHttpRequest:new() request:open("GET", ...)
    request:registerScriptHandler(function() pending = false result = hero:power() end) request:send() pending = true`,
    'result',
  ],
  [
    "the callback of an SDK's request",
    'local hero = Hero.new() sdk.ask(function() result = hero:power() end)',
    'result',
  ],
])('an object that only %s holds gets a new field too', async (_, hold, read) => {
  const replies = [];
  const sdk = defineNamespace('sdk', 'An SDK.').func('ask', 'Asks.', [t.callback([])], t.none, (_, done) => {
    replies.push(done.queued());
  });
  const hero = `${CLASSES['class()']} ${METHOD}`;
  const game = await playModules({ hero }, '', { bindings: [sdk] });
  game.lua(`local Hero = require("hero") ${hold}`, `${(await serveFolder(folder())).url}a`);
  game.edit('hero', '--[[self]]', 'self.mana = 5', 'return self.hp', 'return self.hp + self.mana');
  for (const reply of replies) reply();
  await game.drive('repeat driver.wait() until not pending');
  expect(game.get(read)).toBe(15);
});

const INDIRECT = {
  hero: `local Hero, DEFAULTS = class("Hero", cc.Node), { hp = 10 }
    function Hero:ctor() self:retain()
      for key, value in pairs(DEFAULTS) do self[key] = value end
      for key, value in pairs(require("stats")) do self[key] = value end --[[more]]
    end
    function Hero:rest() self.rested = 1 end
    ${METHOD}`,
  stats: 'return { speed = 1 }',
  magic: 'return function(unit) unit.spells, unit.LIMIT = 1, unit.setTag end',
};

test.each([
  ['a table of defaults', 'mana', ['hp = 10', 'hp = 10, mana = 1']],
  ["another module's function", 'spells', ['--[[more]]', 'require("magic")(self)']],
  ['a method that it did not call before', 'rested', ['--[[more]]', 'self:rest()']],
])('a field that a constructor gains through %s needs a restart', async (_, field, edits) => {
  const game = await playModules(INDIRECT, 'require("magic") hero = require("hero").new()');
  expect(game.edit('hero', ...edits, 'return self.hp', `return self.hp + self.${field}`).needsRestart).toEqual([
    expect.stringMatching(`'${field}'.* 1 running object`),
  ]);
});

test('a method may start to read what objects have or inherit, and a misspelt name', async () => {
  const game = await playModules(INDIRECT, 'require("magic") hero = require("hero").new()');
  const read =
    'return { self.speed, self.LIMIT, self.setTag, self.spells or 0, self.sepls } end Hero.LIMIT = 1 function Hero:x()';
  expect(game.edit('hero', 'return self.hp', read).needsRestart).toEqual([]);
});

test("a module's state that the new code starts with another type needs a restart", async () => {
  const m = `local M, score, owner = { seen = 0 }, 0, false
    function M.play() score, owner, M.seen = score + 1, "me", 1 end return M`;
  const game = await playModules({ m }, 'require("m").play()');
  const { needsRestart } = game.edit('m', '{ seen = 0 }, 0, false', '{ seen = {} }, { best = 0 }, {}');
  expect(needsRestart.toSorted()).toEqual([
    'm: M.seen now starts as a table, and the game has a number there',
    'm: score now starts as a table, and the game has a number there',
  ]);
});

test.each([
  ['onEnter', 'function Hero:onEnter() --[[self]] end'],
  ['a method with a name like a constructor', 'function Hero:enterBattle() --[[self]] end'],
  ['a method that the constructor calls only sometimes', 'function Hero:fight() --[[self]] end'],
  ["the module's init", 'function Hero.init() --[[Hero]] end'],
])('no object is given a flag that %s sets, since that may not have run', async (_, method) => {
  const game = await playClass(
    `local Hero = class("Hero") function Hero:ctor(n) if n > 9 then self:fight() end end ${method}`,
  );
  const { needsRestart } = game.gain('@.fighting = true', 'self.fighting');
  expect([game.get('hero:power()'), needsRestart]).toEqual([undefined, [expect.stringContaining('fighting')]]);
});

test.each(['n', '10'])('a computed field that becomes a table of %s needs a restart', async (value) => {
  const game = await playClass('local Hero = class("Hero") function Hero:ctor(n) self.hp = n --[[self]] end');
  const report = game.edit(
    'hero',
    'self.hp = n',
    `self.hp = { now = ${value} }`,
    'return self.hp',
    'return self.hp.now',
  );
  expect([game.get('hero.hp'), report.needsRestart]).toEqual([3, [expect.stringContaining("'hp.now'")]]);
});
